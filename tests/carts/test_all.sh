#!/usr/bin/env bash
# Each cart in this folder checks itself with assert(). It must run for 60 frames without failing,
# and reach the end of its code, as a cart that stops early ends with status 0 too.
# shellcheck source=tests/support/program.sh
source "$(dirname "$0")/../support/program.sh"

# passes CART: runs a copy that prints a mark after the last line of its code.
passes() {
    local copy mark='reached the end'
    copy=$scratch/$(basename "$1")
    awk -v last="printh('$mark')" '
        /^__[a-z]+__$/ && !/^__lua__$/ && !marked { print last; marked = 1 }
        { print }
        END { if (!marked) print last }' "$1" >"$copy"
    "$KABE" run "$copy" --headless --frames 60 --seed 1 --timeout 60 \
        >"$scratch/out" 2>"$scratch/err" && printed "$mark"
}

for cart in "$project"/tests/carts/*.p8; do
    check passes "$cart"
done

# cart_of CODE: writes a cart with that code and a line of sprites.
cart_of() {
    printf 'pico-8 cartridge\nversion 42\n__lua__\n%s\n__gfx__\n07\n' "$1" >trial.p8
}

cart_of 'assert(sget(1,0)==7)'
check passes trial.p8
for code in 'assert(false)' 'stop() assert(false)' 'do return end assert(false)' \
    'for i=1,100 do flip() end assert(false)' 'function _draw() assert(false) end'; do
    cart_of "$code"
    if passes trial.p8; then
        fail "this cart passed: $code"
    fi
done
