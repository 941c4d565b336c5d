#!/usr/bin/env bash
# What is left of saved data and progress after kills, and when several Kabes run at once.
# shellcheck source=tests/support/program.sh
source "$(dirname "$0")/../support/program.sh"

echo 'cartdata("best") dset(0, dget(0) + 1)' >best.lua
saves=$XDG_DATA_HOME/kabe/cartdata
mkdir -p "$saves"
true &
dead=$!
wait $dead
touch "$saves/.kabe-$dead-0.tmp" "$saves/.kabe-$$-0.tmp" "$saves/.kabe-notes.tmp"
touch -t 202001010000 "$saves/.kabe-$$-1.tmp" "$saves/.kabe-notes.tmp"
expect_status 0 run best.lua --headless --frames 1
check test ! -e "$saves/.kabe-$dead-0.tmp"
check test ! -e "$saves/.kabe-$$-1.tmp" # Its writer's number has been given to another process.
check test -e "$saves/.kabe-$$-0.tmp"
check test -e "$saves/.kabe-notes.tmp"

mkdir "$scratch/home"
HOME=$scratch/home XDG_DATA_HOME=relative expect_status 0 run best.lua --headless --frames 1
check test ! -e relative
check test -n "$(find "$scratch/home" -name best.txt)"
