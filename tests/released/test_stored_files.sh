#!/usr/bin/env bash
# Each folder here holds files that a release stored while its games lay in /home/pupil/games.
# They are never changed, and every later release must open them whole.
# shellcheck source=tests/support/window.sh
source "$(dirname "$0")/../support/window.sh"

# fnv BITS TEXT: the FNV-1a hash by which stored files are tied to a cart's path.
fnv() {
    local hash=0x811c9dc5 prime=0x01000193 mask=0xffffffff byte
    [[ $1 == 32 ]] || hash=0xcbf29ce484222325 prime=0x100000001b3 mask=-1
    for byte in $(printf %s "$2" | od -An -v -tu1); do
        hash=$(((hash ^ byte) * prime & mask))
    done
    printf "%0$(($1 / 4))x" "$hash"
}

release=$project/tests/released/0.1.0
cp -r "$release/games/." .
cp -r "$release/data" "$XDG_DATA_HOME"
old=/home/pupil/games/keeper new=$(pwd -P)/keeper data=$XDG_DATA_HOME/kabe
mv "$data/cstore/keeper-$(fnv 32 $old)" "$data/cstore/keeper-$(fnv 32 "$new")"
mv "$data/drafts/$(fnv 64 $old/main.lua).draft" "$data/drafts/$(fnv 64 "$new/main.lua").draft"

expect_status 0 keeper --headless --frames 1
check printed "found true"
check printed "score 120.5 -7 cell 9 pixel 0"

XDG_DATA_HOME=$scratch/empty expect_status 0 keeper --headless --input keeper.input
check printed "score 120.5 -7 cell 9 pixel 0"
check printed "stored 241 roll 142"

mv course/progress.txt .
expect_status 0 learn course --headless
mv progress.txt course/
expect_status 0 learn course --headless
check grep -q '^Lesson 1a ' "$scratch/out"
check grep -qx 'passed 02-move' course/progress.txt
expect_status 0 learn course --headless --lesson 3
check printed "Edit course/03-sprites/main.lua"

# The draft holds a red sprite 4.
open_window edit keeper
eventually pixel_is 660 390 ffb340 # the Restore button
xdotool key Return ctrl+s
eventually test -e keeper/assets.p8
close_window 0
XDG_DATA_HOME=$scratch/empty expect_status 0 keeper --headless --frames 1
check printed "score 0 0 cell 0 pixel 8"
