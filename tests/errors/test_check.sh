#!/usr/bin/env bash
# kabe check: what it reports, where, and its exit status.
set -eu
project=$(cd "$(dirname "$0")/../.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
export XDG_DATA_HOME=$work

check() { # the status wanted, then the arguments
    local wanted=$1 status=0
    shift
    "$KABE" check "$@" >out.txt 2>err.txt || status=$?
    cat out.txt err.txt
    [ $status = "$wanted" ]
}
has() { grep -qF -- "$2" "$1.txt"; }
p8() { printf 'pico-8 cartridge\nversion 42\n__lua__\n%s\n' "$1"; }

echo 'printh("ran") while true do end' >clean.lua
echo 'function _Update() end' >hint.lua
printf 'if x then\n  cls()\n' >broken.lua
check 0 clean.lua
[ "$(cat out.txt)" = "clean.lua: no errors, no hints" ] && [ ! -s err.txt ] || exit 1
check 0 hint.lua clean.lua
has err "hint.lua:1: hint: nothing ever calls '_Update'"
has out "hint.lua: no errors, 1 hint"
check 1 broken.lua missing.p8 hint.lua
has err "broken.lua:1: this 'if' has no 'end'"
has out "missing.p8: 1 error"
has out "hint.lua: no errors, 1 hint"
check 2
check 2 --fast clean.lua

# What would fail, or be hinted at, only once it was reached.
cat >reached.lua <<'END'
map, obj, n = 3, {}, 1
function obj:move() self.x = 1 end
function _update()
  music(0)
  sprr(1)
  map()
  obj.move()
  print("score" + n)
  if 0 < n < 2 and btn("left") then cls() end
end
END
p8 '#include reached.lua' >reached.p8
for cart in reached.lua reached.p8; do
    check 0 $cart
    has out "8 hints"
    has err ":4: hint: this restarts the music"
    has err "did you mean 'spr'?"
    has err ":6: hint: line 1 replaced the built-in 'map'"
    has err "obj:move()"
    has err '"score" .. n'
    has err "0 < n and n < 2"
    has err ":9: hint: a button is a number"
done

mkdir game
printf 'require "part"\nrequire "jump"\nif btn(0) then require "lost" end\n' >game/main.lua
echo 'x = {1 2}' >game/part.lua
echo 'break' >game/jump.lua
check 1 game
has err "game/part.lua:1: a comma is missing"
has err "game/jump.lua:1: this 'break' is not inside a loop"
has err "game/main.lua:3: cannot require 'lost'"
has out "game: 3 errors"

# These eleven count: x = -1 { 2 - 3 a b ( "★"
p8 'local x = -1, {2 - 3, a.b}, ("★") -- note' >sized.p8
check 0 sized.p8
has out "; 11/8192 tokens; 41/65535 characters; "
p8 "$(for _ in $(seq 3000); do echo 'x=1'; done)" >large.p8
check 0 large.p8
has out "9000/8192 tokens (too many for PICO-8, fine for Kabe)"

# shellcheck disable=SC2046 # one argument for each name
check 0 $("$KABE" demos | cut -d' ' -f1)
[ ! -s err.txt ]

# The bundled games get no hint, and nor does a solution to a lesson, beside that lesson's art.
"$KABE" learn --answers solved >/dev/null
for solution in "$project"/tests/course/{release,other}/*.lua; do
    lesson=$(basename "$solution" .lua)
    folder=solved/$(basename "$(dirname "$solution")")-$lesson
    cp -r "solved/$lesson" "$folder"
    cp "$solution" "$folder/main.lua"
done
check 0 "$project"/carts/* solved/*
[ ! -s err.txt ]
