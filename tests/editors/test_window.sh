#!/usr/bin/env bash
# A game is made in the real window, by mouse and keys alone, and survives a crash on the way.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"

# Places are on the editors' canvas of 640 by 360, which is shown at twice that size.
colour_is() {
    pixel_is $(($1 * 2)) $(($2 * 2)) "$3"
}

point() {
    xdotool mousemove --window "$window" $(($1 * 2)) $(($2 * 2))
}

click() {
    point "$1" "$2"
    xdotool click 1
}

drag() {
    point "$1" "$2"
    xdotool mousedown 1
    point "$3" "$4"
    xdotool mouseup 1
}

draft_count_is() {
    [[ $(find "$XDG_DATA_HOME" -name '*.draft' 2>/dev/null | wc -l) == "$1" ]]
}

game_shows() {
    photograph window.ppm && convert window.ppm -trim +repage -sample 128x128 seen.png &&
        same_picture seen.png "$1"
}

walk_right() {
    "$KABE" run "$1" --headless --frames 60 --input right.input --screenshot "$2"
}

expect_status 2 edit
expect_status 1 edit nothing.p8
check told nothing.p8

accent=ffb340
echo '1 right' >right.input
expect_status 0 new game
cp -r game before

# Sprite 4 becomes a red square; then Kabe is killed.
open_window edit game
eventually colour_is 65 10 $accent
click 448 48
xdotool key shift+0 f
click 210 110
eventually draft_count_is 1
kill -9 "$kabe_pid"
expect_end 137
check diff -r game before

open_window edit game
eventually colour_is 330 195 $accent # the Restore button
xdotool key Return
click 448 48
eventually colour_is 210 110 ff004d
click 160 331 # its wall flag
click 141 10  # the map: a wall down column 10
drag 265 100 265 200
click 193 10 # sound 1 becomes a jump
click 33 52
click 40 198
xdotool key ctrl+s
eventually grep -q '^0001000014350' game/assets.p8
eventually draft_count_is 0
check cmp game/main.lua before/main.lua

# The player used to walk on to the edge of the room; now it ends against the new wall.
walk_right before before.png
walk_right game after.png
check same_picture 'after.png[8x8+72+60]' 'before.png[8x8+112+60]'
xdotool key F2 keydown Right
eventually game_shows after.png
xdotool keyup Right

# An unsaved change is in place when F2 returns to the game, and quitting asks about it.
xdotool key F2
eventually colour_is 173 10 $accent
click 141 10
xdotool key 0
drag 265 100 265 200
xdotool key F2 keydown Right
eventually game_shows before.png
xdotool keyup Right key ctrl+q
eventually colour_is 270 195 $accent # the Save button
xdotool key d
expect_end 0
check draft_count_is 0
walk_right game again.png
check same_picture again.png after.png
