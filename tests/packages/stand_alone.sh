#!/usr/bin/env bash
# Games that the Linux package exports as one program, for Windows and for Linux.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"

tar -xf "$KABE_DIST/kabe-$KABE_VERSION"-Linux-*.tar.gz --strip-components=1 --one-top-level=installed
KABE=$PWD/installed/bin/kabe

mkdir game
echo 'return 3' >game/look.lua
cat >game/main.lua <<'LUA'
local colour = require("look")
cartdata("runs") dset(0, dget(0) + 1) printh("run " .. dget(0))
function _update() if btn(4) then colour = 8 end end
function _draw() cls(colour) circfill(rnd(20), 8, 4, 7) end
LUA
echo '3 o' >press.input
expect_status 0 run game --headless --frames 5 --seed 4 --input press.input --screenshot wanted.png
for ending in exe bin; do
    expect_status 0 export game "out/jeu é.$ending" --title "Kabe の game" --id "first-$ending"
    expect_status 0 export game "out/other.$ending" --id "second-$ending"
    expect_status 0 export hopper "out/hopper.$ending"
done
rm -r game installed

check test "$(wc -c <out/hopper.exe)" -le 5000000
check test -z "$(x86_64-w64-mingw32-objdump -p out/hopper.exe | sed -n 's/.*DLL Name: //p' |
    grep -viE '^(advapi32|gdi32|imm32|kernel32|msvcrt|ole32|oleaut32|setupapi|shell32|user32|version|winmm)\.dll$')"
check test -z "$(objdump -p out/hopper.bin | grep NEEDED | grep -vE ' (lib(c|m|dl|pthread)\.so|ld-linux)')"

# try_games ENDING RUNNER
try_games() {
    local game="out/jeu é.$1" KABE=$2
    expect_status 0 "$game" --headless --frames 5 --seed 4 --input press.input --screenshot "$1.png"
    check same_picture wanted.png "$1.png"
    check printed "run 1"
    expect_status 0 "out/other.$1" --headless --frames 1
    check printed "run 1"
    expect_status 0 "$game" --licences
    check printed "======== Lua ========"
    expect_status 2 "$game" another.p8

    open_window "$game" --scale 3
    eventually printed "run 2"
    eventually pixel_is 200 200 008751
    check test "$(xdotool getwindowname "$window")" == "Kabe の game"
    # The keys of the editors, the prompt and the rest do nothing, so the game goes on.
    xdotool key F1 F2 F3 F4 F5 F7 z
    eventually pixel_is 200 200 ff004d
    check test "$(grep -c run "$scratch/out")" == 1
    close_window 0

    truncate -s -30 "$game"
    expect_status 1 "$game" --headless
    check told "missing or damaged"
}
try_games exe "$KABE_WINE"
try_games bin env
