#!/usr/bin/env bash
# The zip holds a program that opens the launcher when it is double-clicked, and no console.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"

check grep -q 'Windows GUI' <(x86_64-w64-mingw32-objdump -p "$KABE_PACKAGE/kabe.exe")
for name in Kabe Lua zlib libpng giflib SDL; do
    check grep -q "^======== $name " "$KABE_PACKAGE/licences.txt"
done

echo 'function _draw() cls(btn(4) and 8 or 3) end' >"私の game.lua"
# shellcheck disable=SC2119 # a double click gives no arguments
open_window
xdotool key End Return
eventually title_has "私の_game - Kabe"
eventually pixel_is 640 360 008751
xdotool keydown z
eventually pixel_is 640 360 ff004d
xdotool keyup z key F10
eventually test -s "私の_game_0.png"
close_window 0

# `kabe studio` gives its page to the program that opens .html files, which here copies it.
export XDG_DATA_HOME="$scratch/élève 1"
"$KABE_WINE" reg add 'HKCR\.html' /ve /d page /f
"$KABE_WINE" reg add 'HKCR\page\shell\open\command' /ve /d 'cmd /c copy "%1" shown.html' /f
KABE=$KABE_LINUX expect_status 0 studio linux.html
expect_status 0 studio
eventually cmp -s shown.html linux.html
