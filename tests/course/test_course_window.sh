#!/usr/bin/env bash
# The course in the real window: a save is judged, a pass is kept, and the keys change lesson.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"

open_window learn
eventually title_has 01-draw
check test ! -e kabe-course/progress.txt
cp "$project/lessons/01-draw/solution/main.lua" kabe-course/01-draw/main.lua
eventually grep -qsx "passed 01-draw" kabe-course/progress.txt
xdotool key ctrl+n
eventually title_has 01a-words
xdotool key ctrl+b
eventually title_has 01-draw
# The list of lessons takes a name, hands in, and opens any lesson.
xdotool key ctrl+l
eventually pixel_is 2 2 161929
eventually pixel_is 2 710 21263d
xdotool key Tab
eventually pixel_is 164 660 ffb340
xdotool type Ada
xdotool key Return
eventually test -s Ada.kabe.zip
xdotool key Tab Right Return
eventually title_has 01d-update
close_window 0

open_window learn
eventually title_has 01a-words
close_window 0
