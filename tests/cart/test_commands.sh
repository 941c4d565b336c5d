#!/usr/bin/env bash
# kabe new, kabe convert and kabe help.
# shellcheck source-path=SCRIPTDIR
source "$(dirname "$0")/commands.bash"

# The new game runs, and its player stops at the wall.
expect 0 "kabe run \"my game\"" new "my game"
echo 'local draw = _draw function _draw() draw() printh("x=" .. player.x) end' >>"my game/main.lua"
echo "1 left" >left.input
expect_run 0 "x=8" "my game" --frames 40 --input left.input
expect 1 "exists already" new "my game"
grep -q printh "my game/main.lua" || fail "kabe new overwrote a game"
expect 2 "Usage" new
expect 2 "no bundled game is called \"nothing\"" new other --from nothing
[[ ! -e other ]] || fail "a refused command left a folder"
for demo in $("$KABE" demos | cut -d' ' -f1); do
    expect 0 "Made a game" new "my-$demo" --from "$demo"
    expect_run 0 "" "my-$demo" --frames 3 --screenshot copy.png
    expect_run 0 "" "$demo" --frames 3 --screenshot demo.png
    cmp copy.png demo.png || fail "the copy of $demo plays differently"
done

expect 0 "Made a game" new fresh
grep -q '^function wallcheck(x, y, dx, dy, w, h) end' fresh/.kabe/kabe.lua || fail "no definition"
grep -q '^---@param w? number' fresh/.kabe/kabe.lua || fail "no types"
expect_run 0 "" fresh/.kabe/kabe.lua
if command -v luacheck >/dev/null; then
    (cd fresh && luacheck -q .) || fail "luacheck objects to a new game"
    echo 'sprr(1, 0, 0)' >>fresh/main.lua
    (cd fresh && ! luacheck -q . >/dev/null) || fail "luacheck misses a misspelt call"
fi

# Through every form and back, a cart is the same to the byte.
{
    printf 'pico-8 cartridge\nversion 41\n__lua__\n-- ★ game\n#include half.lua\n'
    sed -n '/__gfx__/,$p' fresh/assets.p8
    printf '__label__\n0123456789abcdefghijklmnopqrstuv\n__meta:title__\nMy game\n'
} >source.p8
echo 'printh(32767 + 1.5)' >half.lua
expect 0 "" convert source.p8 first.p8
previous=first.p8
for form in new.p8.png folder packed.p8.rom "old.png --compression old" \
    "plain.png --compression none" last.p8; do
    read -ra words <<<"$form"
    expect 0 "" convert "$previous" "${words[@]}"
    previous=${words[0]}
    expect_run 0 "-32767.5" "$previous"
done
cmp first.p8 last.p8 || fail "converting lost something"
grep -q '^0123456789abcdefghijklmnopqrstuv0' last.p8 || fail "the label is lost"
grep -q '^My game$' last.p8 || fail "the title is lost"

expect 1 "would become PICO-8's 16.16" convert fresh fresh.p8
printf -- '-- kabe: pico-8\nx = [[\n__gfx__\n]]\n' >heading.lua
expect 1 "heading.lua" convert heading.lua heading.p8
[[ ! -e fresh.p8 && ! -e heading.p8 ]] || fail "a refused conversion left a file"
expect 1 "exists already" convert first.p8 fresh
expect 1 "the cart itself" convert source.p8 ./source.p8
expect 1 "no such file" convert gone.p8 other.p8
expect 2 "OUT ends in" convert first.p8 other.zip
echo "my only copy" >precious.p8
expect 0 "is now precious.p8.bak" convert first.p8 precious.p8
grep -q "my only copy" precious.p8.bak || fail "the replaced file is lost"

expect 0 "wallcheck(x, y, dx, dy, [w], [h]) -> dx, dy" help wallcheck
expect 0 "Example:" help "SPR()"
expect 0 "boxmove" help
expect 0 "elseif lives == 1 then" help if
expect 0 "for i = 1, 4 do" help FOR
expect 0 "player.lives = 3" help tables
expect 0 "Two dots join" help ..
expect 0 "count the frames" help wait
expect 0 "Rounds down." help math.floor
for word in "" colours colors color yellow; do
    expect 0 "10 yellow" help ${word:+"$word"}
done
"$KABE" help colours | grep -q $'\e' && fail "a pipe gets control sequences"
expect 2 "Did you mean tables?" help tabels
expect 2 "Did you mean circfill?" help cirfcill
expect 2 "These mention it: spr" help sprite
"$KABE" help --reference | cmp -s - "$project/docs/reference.md" ||
    fail "docs/reference.md is out of date; run: build/kabe help --reference > docs/reference.md"
