#!/usr/bin/env bash
# kabe run --profile, with the real clock. The dear function does a thousand times the work of the
# cheap one, so no timing decides their order.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/../support/program.sh"

cat >work.lua <<'CART'
world = {}
function cheap() return 1 end
function world:dear()
  local sum = 0
  for i = 1, 20000 do sum += i % 7 end
  return sum
end
function _update() cheap() printh(world:dear()) end
CART
{ printf 'pico-8 cartridge\nversion 42\n__lua__\n' && cat work.lua; } >work.p8

for cart in work.lua:3 work.p8:6; do
    expect_status 0 run "${cart%:*}" --headless --frames 30
    cp "$scratch/out" plain.txt
    expect_status 0 run "${cart%:*}" --headless --frames 30 --profile
    check cmp -s plain.txt "$scratch/out"
    check grep -qE "^ .* 30  world:dear +$cart, most on line $((${cart#*:} + 2))$" <(sed -n 2p "$scratch/err")
    check grep -qE ' 30  cheap ' "$scratch/err"
    check told 'Frames: 30.'
done

expect_status 2 run work.lua --profile
check told '--profile needs --headless'
