#!/usr/bin/env bash
# Shortcuts work in keyboard layouts without Latin letters, and follow the letters in the others.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"

# These are X11's numbers for the places of Q, R and A on a US keyboard.
at_q=24 at_r=27 at_a=38

started() {
    [[ $(grep -c start "$scratch/out") == "$1" ]]
}

echo 'printh("start") function _draw() cls(1) end' >still.lua
for layout in ru gr il; do
    setxkbmap $layout
    open_window still.lua
    eventually started 1
    xdotool key ctrl+$at_r
    eventually started 2
    xdotool key ctrl+$at_q
    expect_end 0
done

setxkbmap fr
open_window still.lua
eventually started 1
xdotool key ctrl+$at_q ctrl+$at_r
eventually started 2
xdotool key ctrl+$at_a
expect_end 0
