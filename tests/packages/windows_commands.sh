#!/usr/bin/env bash
# On Windows every command prints, writes and ends as it does on Linux.
# shellcheck source=tests/support/program.sh
source "$(dirname "$0")/../support/program.sh"

mkdir linux
cat >linux/numbers.lua <<'LUA'
printh(string.format("%d %5.2f %g %a %q", math.maxinteger, 2.675, 1e300, 0.1, 1 / 3))
printh(1e15 .. " " .. 2 ^ 63 .. " " .. 1 / 0 .. " " .. tonumber("0x1.8p1") .. " é 日本 \27[2J")
function _draw() cls(rnd(16)) print("é あ", 2, 2, 7) end
LUA
printf 'function _update()\r\n  circfil(1, 2, 3)\r\nend\r\n' >linux/crash.lua
echo 'printh("café 𝄞")' | iconv -t UTF-16 >linux/notepad.lua
echo 'while true do end' >linux/endless.lua
cp -r linux windows

# outcome SYSTEM PROGRAM ARGUMENT...
outcome() {
    local status=0
    (cd "$1" && XDG_DATA_HOME=$scratch/data/$1 "${@:2}") >"$1.out" 2>"$1.err" || status=$?
    echo "status $status" >>"$1.out"
}

while read -ra words; do
    outcome linux "$KABE_LINUX" "${words[@]}"
    outcome windows "$KABE" "${words[@]}"
    check diff linux.out windows.out
    check diff linux.err windows.err
done <<'END'
--version
--help
nonsense
demos
help boxmove
help \
new game
new copy --from hopper
check game crash.lua
convert copy copy.p8.png
convert copy.p8.png again
run numbers.lua --headless --frames 3 --screenshot a.png --gif a.gif --wav a.wav --record a.input
run notepad.lua --headless --frames 1
run crash.lua --headless
run missing.p8 --headless
run endless.lua --headless --timeout 0.2
run game --frames 0
learn course --headless
learn --check course
export copy copy.exe --title a\b
export copy copy.bin
export copy copy.html
export copy copy.zip
export crash.lua
language ja
check crash.lua
studio studio.html
END
check diff -r linux windows

# A terminal runs kabe.com, which waits for kabe.exe and passes on its output and its status.
WINEPATH=Z:$KABE_PACKAGE KABE=$KABE_WINE expect_status 1 cmd /c 'kabe run windows\cr*.lua --headless'
check told 'windows/crash.lua:2:'

# The timer stops even a frame that never leaves Lua's own code.
cat >stuck.lua <<'LUA'
collectgarbage("stop")
chain, first = setmetatable({}, {__mode = "k"}), {}
local key = first
for _ = 1, 2e5 do chain[key] = {} key = chain[key] end
flip()
collectgarbage()
LUA
expect_status 1 stuck.lua --headless --frames 2 --timeout 1
check told "stuck inside Lua itself"
