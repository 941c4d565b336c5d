#!/usr/bin/env bash
# The headless run: its options, its files and its failures.
# shellcheck source=tests/support/program.sh
source "$(dirname "$0")/../support/program.sh"

cat >walk.lua <<'LUA'
x = 0
function _update() if btn(1) then x = x + 1 end printh("x " .. x) end
function _draw() cls(1) pset(x, 0, 8) end
LUA
printf '# frame, buttons\n2 right\n5\n' >walk.input

colour_at() {
    [[ $(convert "$1" -crop "1x1+$2+$3" -depth 8 rgb:- | od -An -tx1 | tr -d ' \n') == "$4" ]]
}
lines_printed() {
    [[ $(wc -l <"$scratch/out") == "$1" ]]
}

# Input, frames and what is written at the end
expect_status 0 walk.lua --headless --frames 9 --input walk.input --screenshot a.png --gif a.gif \
    --wav a.wav --record a.input
check lines_printed 9
check printed "x 3"
check test "$(identify -format %wx%h a.png)" = 128x128
check colour_at a.png 3 0 ff004d
check test "$(identify -format '%T ' a.gif)" = "3 3 4 20 "
convert a.gif -coalesce -delete 0--2 last.png
check same_picture last.png a.png
check test "$(wc -c <a.wav)" -eq $((44 + 9 * 735 * 2))
expect_status 0 run --headless --input=a.input --scale 3 --screenshot b.png walk.lua
check lines_printed 9
check colour_at b.png 11 2 ff004d
check colour_at b.png 12 2 1d2b53

# Two processes agree, in pairs() order too, and the seed matters
cat >random.lua <<'LUA'
things = {}
for i = 1, 30 do things["k" .. i], things[{}] = i, i end
poke(0x3200, 33, 14) poke(0x3241, 4)
function _draw() if rnd() < 0.3 then sfx(0) end for _, c in pairs(things) do circfill(rnd(128), rnd(128), 9, c) end end
LUA
for run in 7 7again 8; do
    expect_status 0 random.lua --headless --frames 20 --seed "${run:0:1}" --gif $run.gif --wav $run.wav
done
check cmp -s 7.gif 7again.gif
check cmp -s 7.wav 7again.wav
cmp -s 7.gif 8.gif && fail "the seed made no difference"

# A cart that ends runs out its frames; one that shuts down stops; with no count, there is a limit
echo 'printh("done")' >once.lua
expect_status 0 once.lua --headless --frames 4 --wav a.wav
check test "$(wc -c <a.wav)" -eq $((44 + 4 * 735 * 2))
echo 'function _update() printh(1) extcmd("shutdown") end' >quit.lua
expect_status 0 quit.lua --headless --frames 4
check lines_printed 1
expect_status 0 walk.lua --headless
check told "stopped after 300 frames"

# A recording from the first release replays with its seed and saved data, and leaves ours alone
expect_status 0 "$project/tests/cli/fixtures/everything.lua" --headless \
    --input "$project/tests/cli/fixtures/version1.input" --record again.input
check diff "$project/tests/cli/fixtures/version1.printed" "$scratch/out"
check diff "$project/tests/cli/fixtures/version1.input" again.input
check test ! -e "$XDG_DATA_HOME/kabe/cartdata"
sed '/^2 /s/$/\x00/' again.input >padded.input
expect_status 0 "$project/tests/cli/fixtures/everything.lua" --headless --input padded.input
check diff "$project/tests/cli/fixtures/version1.printed" "$scratch/out"
echo 'cartdata("count") dset(0, dget(0) + 1) printh(dget(0))' >count.lua
expect_status 0 count.lua --headless
expect_status 0 count.lua --headless --record second.input
expect_status 0 count.lua --headless --input second.input
check printed 2
expect_status 0 count.lua --headless
check printed 3

# Nothing from a cart controls the terminal
printf 'printh("a\\27[2Jb\\r\\u{9b}")\nerror("\\27]0;x\\7") -- \033[1m\n' >$'esc\e.lua'
expect_status 1 $'esc\e.lua' --headless
check printed 'a\x1b[2Jb\x0d\x9b'
grep -q $'[\e\a]' "$scratch/out" "$scratch/err" && fail "a control character got out"

# A line reaches a pipe before the cart ends
echo 'printh("early") while true do end' >busy.lua
"$KABE" busy.lua --headless --timeout 60 > >(cat >piped) &
eventually grep -qs early piped
kill $!

# extcmd() writes in the data folder alone
cat >film.lua <<'LUA'
extcmd("set_filename", "../../out") extcmd("rec") extcmd("audio_rec")
for i = 1, 3 do cls(i) flip() end
extcmd("screen", 2) extcmd("video") extcmd("audio_end")
LUA
expect_status 0 film.lua --headless
captured=$XDG_DATA_HOME/kabe/captures/kabe_0
check test "$(identify -format %w "$captured.png")" = 256
check test "$(identify "$captured.gif" | wc -l)" -eq 3
check test "$(wc -c <"$captured.wav")" -eq $((44 + 3 * 735 * 2))
check test "$(identify -format %w "${captured}.gif[0]")" = 512
sed -i 's/extcmd("video")/extcmd("video", 2)/' film.lua
expect_status 0 film.lua --headless
check test "$(identify -format '%w ' "${captured%0}1.gif")" = "256 256 256 "

# --date sets the date, which is otherwise fixed in a headless run
echo 'printh(stat(80) .. " " .. stat(83) .. " " .. stat(93))' >date.lua
check test "$("$KABE" date.lua --headless --date 2031-01-01T01:00+02:00)" = "2030 23 1"
check test "$("$KABE" date.lua --headless)" = "2025 0 0"
expect_status 2 date.lua --headless --date tomorrow

# A cart that fails: one message, and status 1
: >empty.p8
head -c 300 /dev/zero >zeros.p8
printf 'x = 1\nif x then\n' >syntax.lua
printf 'function _update()\n  nothing()\nend\n' >crash.lua
for cart in missing.p8: empty.p8: zeros.p8: syntax.lua: crash.lua:2: busy.lua:1:; do
    expect_status 1 "${cart%%:*}" --headless --frames 2 --timeout 0.2
    check test "$(grep -c "^$cart" "$scratch/err")" = 1
done
check told "more than 0.2 seconds"
check test "$(grep -c "stuck inside Lua itself" "$scratch/err")" = 0
echo "error('the frame was stopped from the window', 0)" >imitation.lua
expect_status 1 imitation.lua --headless --frames 1
check told "the frame was stopped from the window"
cat >stuck.lua <<'LUA'
collectgarbage("stop")
chain, first = setmetatable({}, {__mode = "k"}), {}
local key = first
for _ = 1, 2e5 do chain[key] = {} key = chain[key] end
flip()
collectgarbage()
LUA
expect_status 1 stuck.lua --headless --frames 2 --timeout 1
check told "more than 1 second"
check told "stuck inside Lua itself"
printf '1 right\n3 jump\n' >bad.input
expect_status 1 walk.lua --headless --input bad.input
check told 'bad.input:2: there is no button called "jump"'
expect_status 1 walk.lua --headless --gif nowhere/a.gif
check told "nowhere/a.gif: cannot write it"
check lines_printed 0
expect_status 1 walk.lua --headless --record ./walk.lua
check told "it is the cart itself"

# A wrong command: status 2
for wrong in "run" "nonsense" "walk.lua --frames" "walk.lua --frames 0" "walk.lua --frames 1x" \
    "walk.lua --scale 99" "walk.lua --timeout nan" "walk.lua --fast" "walk.lua once.lua" \
    "walk.lua --gif --headless" "walk.lua --allow nowhere" "demos all"; do
    read -ra words <<<"$wrong"
    expect_status 2 "${words[@]}"
    check told "kabe: "
done
expect_status 0 demos
check test "$(awk '{ printf "%s ", $1 }' "$scratch/out")" = "bricks climb hopper house lantern maze walls "
mkdir maze # a folder that is no cart does not hide the game
expect_status 0 maze --headless --frames 1
expect_status 0 --help
check grep -q -- --screenshot "$scratch/out"

# With no display, nothing runs unseen
export ASAN_OPTIONS=detect_leaks=0 # the system's display libraries keep some memory
if [[ $(uname) != Darwin ]]; then
    XDG_RUNTIME_DIR=$scratch expect_status 1 walk.lua --frames 1
    check told "kabe run walk.lua --headless"
    check lines_printed 0
fi
