#!/usr/bin/env bash
# From the launcher, a game is made and its code typed in the real window, through a crash.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"

accent=ffb340

has_draft() {
    grep -qs -- "$1" "$XDG_DATA_HOME"/kabe/drafts/*.code
}

open_window
eventually pixel_is 30 160 $accent # New
xdotool key n
eventually pixel_is 560 430 $accent # Make it
xdotool type rocket
xdotool key Return
eventually pixel_is 24 20 $accent # the Code tab
cp rocket/main.lua starter.lua

# A German keyboard has its braces and square brackets on AltGr.
setxkbmap de
xdotool key ctrl+a
xdotool type 't = {[1] = 8} -- ö'
xdotool key ctrl+k
eventually pixel_is 640 210 21263d # the box of glyphs
xdotool key x
eventually has_draft ❎
kill -9 "$kabe_pid"
expect_end 137
check cmp rocket/main.lua starter.lua

open_window edit rocket
eventually pixel_is 660 390 $accent # Restore
xdotool key Return ctrl+End
eventually pixel_is 24 20 $accent
xdotool key Return
xdotool type 'cls(t[1])'
xdotool key ctrl+s
eventually pixel_is 1070 270 ff004d # the game beside the code
check cmp rocket/main.lua <(printf 't = {[1] = 8} -- ö❎\ncls(t[1])')
close_window 0
