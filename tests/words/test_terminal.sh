#!/usr/bin/env bash
# LANG changes what a person reads in the terminal, and nothing that a cart or a program reads.
# shellcheck source=tests/support/program.sh
source "$(dirname "$0")/../support/program.sh"

# translation ENGLISH: from this language's file, so that correcting one breaks no test.
translation() {
    grep -A1 -xF "msgid \"$1\"" "$project/po/${LANG%%_*}.po" | sed -n 's/^msgstr "\(..*\)"$/\1/p' | grep . ||
        fail "$LANG has no translation of: $1"
}
# Lines break at other places in each language.
shows() {
    local wanted
    wanted=$(translation "$1")
    [[ $(cat "$scratch/out" "$scratch/err" | tr -d ' \n') == *"${wanted// /}"* ]]
}

echo 'if x = 1 then end' >wrong.lua
echo 'function _draw() cls() circfill(300, 300, 4, 7) end' >unseen.lua
cat >results.lua <<'LUA'
function _draw()
  cls()
  local _, why = pcall(function() return nothing.x end)
  print(why)
  print("Save", 0, 20, rnd(16))
  printh("Save")
  printh(why)
end
LUA
expect_status 0 run results.lua --headless --frames 2 --seed 1 --screenshot english.png
cp "$scratch/out" english.txt
check printed Save

for LANG in es_MX.UTF-8 ja_JP.UTF-8 ko_KR.UTF-8; do
    expect_status 1 run wrong.lua --headless --frames 1
    check told wrong.lua:1:
    check shows "one '=' gives a value, which cannot be done here"
    check shows "To ask whether two values are equal, write '=='."
    expect_status 0 check unseen.lua
    check shows "this is drawn off the screen, where nobody can see it"
    expect_status 0 demos
    check shows "Bounce the ball until every brick is broken."

    expect_status 0 learn --headless --hint --lesson 1 "$LANG"
    check shows "Add a yellow sun to the sky. Yellow is colour 10."
    check shows "It is high in the sky"
    check shows "There is no sun yet. Add a \`circfill\` line, and save."
    check grep -q '^  circfill(' "$scratch/out"
    cp wrong.lua "$LANG/01-draw/main.lua"
    expect_status 0 learn --check "$LANG/01-draw"
    check shows "Passed"
    check shows "one '=' gives a value, which cannot be done here"
    expect_status 0 learn --csv "$LANG/01-draw"
    check grep -qF ',err,missing,' "$scratch/out"

    expect_status 0 run results.lua --headless --frames 2 --seed 1 --screenshot other.png
    check cmp -s english.txt "$scratch/out"
    check cmp -s english.png other.png
done

LANG=ja_JP.UTF-8
expect_status 0 language en
expect_status 1 run wrong.lua --headless --frames 1
check told "one '=' gives a value"
expect_status 0 language auto
check printed "* ja  日本語"
