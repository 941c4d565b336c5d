#!/usr/bin/env bash
# What the commands say about the files that Tiled leaves beside a cart.
# shellcheck source=tests/support/program.sh
source "$(dirname "$0")/../support/program.sh"

mkdir game
echo 'printh(mget(0, 0) .. " " .. #mapobjects())' >game/main.lua
cat >level.tmx <<'END'
<map tilewidth="8" tileheight="8">
 <tileset firstgid="1" tilewidth="8" tileheight="8" columns="16"><image source="sprites.png"/></tileset>
 <layer width="1" height="1"><data encoding="csv">6</data></layer>
 <objectgroup><object id="1" x="0" y="0"/></objectgroup>
</map>
END

# stray NAME ADVICE: the file comes from stdin.
stray() {
    cat >"game/$1"
    expect_status 0 run game --headless --frames 1
    check told "game/$1"
    check told "$2"
    expect_status 0 check game/main.lua
    check told "$2"
    rm "game/$1"
}
stray cave.tmx "rename it to map.tmx" <level.tmx
stray map.tmj "in Tiled, save it as map.tmx" <<<'{"tilewidth":8}'
stray map_walls.csv "save the whole map as map.tmx" <<<'1,-1,2'

cp level.tmx game/map.tmx
expect_status 0 run game --headless --frames 1
check printed "5 1"
check test ! -s "$scratch/err"

expect_status 1 convert game/map.tmx out
check told "a file of the Tiled map editor"
check test ! -e out
expect_status 1 convert game out
check told "objects of this cart's map.tmx would be left behind"

printf 'pico-8 cartridge\nversion 42\n__lua__\ncls()\n' >level.p8
expect_status 0 run level.p8 --headless --frames 1
check told "level.tmx"
check cmp level.tmx game/map.tmx
