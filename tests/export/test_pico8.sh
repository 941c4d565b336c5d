#!/usr/bin/env bash
# Exporting to PICO-8, and what check and convert say of the calls that it lacks.
# shellcheck source=tests/support/program.sh
source "$(dirname "$0")/../support/program.sh"

p8() { printf 'pico-8 cartridge // http://www.pico-8.com\nversion 42\n__lua__\n%s\n' "$2" >"$1"; }
says() { grep -qF -- "$1" "$scratch/out"; }

# exported CART OUT: the result must need nothing of Kabe's.
exported() {
    expect_status 0 export "$1" "$2"
    cp "$scratch/out" report
    expect_status 0 check "$2"
    ! says lacks || fail "$2 still needs Kabe"
}

p8 needy.p8 'function boxhit() end
function _update() boxhit() boxmove({x=0,y=0}) if (x) ballmove(x) end'
expect_status 0 check needy.p8
check printed "needy.p8: PICO-8 lacks these calls: boxmove, ballmove"
expect_status 0 convert needy.p8 needy.p8.png
check told "needy.p8.png: PICO-8 lacks these calls: boxmove, ballmove"
expect_status 1 export needy.p8 out.p8
check told "needy.p8:5: PICO-8 lacks ballmove, and Kabe has no version of it to add"
check grep -qE '^ +[0-9]+ tokens  boxmove$' "$scratch/out"
check test "$(grep -c 'function boxhit' out.p8)" = 1
expect_status 1 export needy.p8 needy.p8
check told "this is the cart itself"

# A cart that needs nothing is left as it is.
p8 plain.p8 '-- a title
?"hi" // a comment'
exported plain.p8 out.p8
check diff <(tail -n 2 plain.p8) <(sed -n 4,5p out.p8)

# The added calls work when the cart takes a built-in's name, or wraps one of them.
p8 taken.p8 'max,add=3,4 local move=boxmove function boxmove(o) move(o,{x=20,y=0}) end
b={x=0,y=0,dx=50} boxmove(b) printh(b.x)'
exported taken.p8 out.p8
expect_status 0 out.p8 --headless --frames 1
check printed 12

# Lua's language, its modules and libraries, and a map's objects.
mkdir -p game/parts
cat >game/map.tmx <<'END'
<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
 <objectgroup id="1" name="things">
  <object id="1" name="say &quot;hi&quot;" type="sign" x="4.5" y="8" width="8" height="8">
   <properties><property name="end" type="int" value="3"/></properties>
  </object>
  <object id="2" type="coin" x="1" y="2"/>
 </objectgroup>
</map>
END
echo 'return { twice = function(n) return n * 2 end } -- é' >game/parts/sums.lua
cat >game/main.lua <<'END'
local limit <const> = 1e3
local list, bits = { 3, 1, 2 }, 13
table.sort(list)
table.insert(list, 1, math.max(4, 9, 5))
bits >>= 1
bits //= 2
printh(table.concat(list, ",") .. " " .. flr(limit // 7) .. " " .. (5 >> 1) .. " " .. (~5 ~ 1) .. " " .. bits)
printh(require("parts.sums").twice(math.floor(2.5)) .. " " .. flr(math.atan(1, -1) * 10))
local sign = mapobjects("sign")[1]
printh(#mapobjects() .. " " .. sign.name .. " " .. sign.x .. " " .. sign["end"])
END
expect_status 0 game --headless --frames 1
cp "$scratch/out" wanted
for out in game.p8 game.p8.png; do
    exported game "$out"
    expect_status 0 "$out" --headless --frames 1
    check diff wanted "$scratch/out"
done

cat >hard.lua <<'END'
score = 100000
print(("%d"):format(score) .. "日")
wallset { trigger = 2 }
string.gsub(require(name), "a", "b")
END
expect_status 1 export hard.lua out.p8
for part in "hard.lua:1: PICO-8's numbers" "hard.lua:2: PICO-8 lacks :format" \
    "hard.lua:2: PICO-8 lacks some characters" "hard.lua:3: PICO-8 lacks wallset{trigger}" \
    "hard.lua:4: PICO-8 lacks string.gsub" "hard.lua:4: only a module that is named in quotes"; do
    check told "$part"
done

# The limits.
for _ in {1..2800}; do echo "x=1"; done >long.lua
expect_status 1 export long.lua out.p8
check says "8400/8192 tokens"
check told "too large for PICO-8"
for i in {1..2000}; do echo "x=$i -- a long remark, of a kind that PICO-8 has no room for"; done >wordy.lua
exported wordy.lua out.p8
check grep -q "Comments were left out" report

# Exported games end their recorded play on the same picture.
for name in climb hopper maze; do
    exported "$name" "$name.p8.png"
    check says "no errors, no hints"
    for cart in "$name" "$name.p8.png"; do
        expect_status 0 "$cart" --headless --input "$project/tests/games/$name.input" --frames 500 \
            --screenshot "$cart.shot.png"
    done
    check same_picture "$name.shot.png" "$name.p8.png.shot.png"
done

# Seeded scenes agree to within a pixel. A box that starts inside something may, rarely, take
# another way out.
exported "$project/tests/export/agreement.lua" agreement.p8
expect_status 0 "$project/tests/export/agreement.lua" --headless --frames 1 --timeout 0
cp "$scratch/out" wanted
expect_status 0 agreement.p8 --headless --frames 1 --timeout 0
check printed "done"
paste -d '|' wanted "$scratch/out" | awk -F '|' '{
    count = split($1, native, " ")
    differs = count != split($2, added, " ")
    for (i = 3; i <= count; i++) differs = differs || native[i] - added[i] > 1 || added[i] - native[i] > 1
    is_stuck = /^stuck/
    stuck += is_stuck
    if (differs && is_stuck) strays++
    else if (differs) { print; wrong++ }
} END { exit wrong > 0 || NR < 3000 || strays > stuck / 100 }' || fail "the added calls disagree"
