#!/usr/bin/env bash
# Windows' forms of a path: all serve the user, and none lets a cart out of its folder.
# shellcheck disable=SC2016,SC2028 # $ and \ are parts of these paths
# shellcheck source=tests/support/program.sh
source "$(dirname "$0")/../support/program.sh"

game="class/mí ゲーム"
mkdir -p "$game/Parts" "$game/AppData" class/lib outside
for file in "$game/Parts/Own.lua" "$game/AppData/a.lua" class/lib/a.lua outside/a.lua; do
    echo "printh('read $file')" >"$file"
done
# To Wine, these links are the drive K: and the share \\school\pupils.
devices=$WINEPREFIX/dosdevices
mkdir -p "$devices/unc/school"
ln -sfn "$PWD" "$devices/k:"
ln -sfn "$PWD" "$devices/unc/school/pupils"
trap 'rm -rf "$scratch" "$devices/k:" "$devices/unc"' EXIT

echo '#include parts\own.LUA' >"$game/main.lua"
# shellcheck disable=SC1003 # a terminal completes a folder's name with a backslash
for path in '.\class\mí ゲーム\' 'K:\class\mí ゲーム\main.lua' 'k:/CLASS/MÍ ゲーム' \
    '\\school\pupils\class\mí ゲーム' '\\?\K:\class\mí ゲーム'; do
    rm -f "$game/絵.png"
    expect_status 0 run "$path" --headless --frames 1 --screenshot "${path%main.lua}\\絵.png"
    check printed "read $game/Parts/Own.lua"
    check test -s "$game/絵.png"
done
deep=$(printf 'a long name of a folder/%.0s' {1..12})game
expect_status 0 new "$deep"
expect_status 0 run "$deep" --headless --frames 1

# try STATUS CODE [OPTION...]
try() {
    echo "$2" >"$game/main.lua"
    expect_status "$1" run "K:\\$game" --headless --frames 1 "${@:3}"
}
try 0 '#include ..\LIB\a.lua'
try 0 '#include K:\outside\a.lua' --allow 'k:\OUTSIDE'
for name in '..\..\outside\a.lua' 'K:\outside\a.lua' 'k:outside\a.lua' 'K:..\outside\a.lua' \
    '\outside\a.lua' '\\school\pupils\outside\a.lua' '\\?\K:\outside\a.lua' '\\.\K:\outside\a.lua' \
    '.. \.. \outside\a.lua' 'Parts\Own.lua::$DATA' 'Parts\Own.lua:stream' 'Parts.\Own.lua' \
    CON 'nul.lua' 'Parts\com1.lua' 'CONIN$'; do
    try 1 "#include $name"
    check test ! -s "$scratch/out"
    try 1 "load([[$name]]) require([[$name]])"
    check test ! -s "$scratch/out"
done
try 1 'load([[..\LIB\a.lua]])'
check told "it lies outside the cart's folder"

# A cart in the current folder has no folder's name to stand before a drive's.
echo '#include K:..\..\outside\a.lua' >"$game/main.lua"
(cd "$game" && expect_status 1 run main.lua --headless --frames 1)
check test ! -s "$scratch/out"

"$KABE_WINE" attrib +h "K:\\$game\\AppData"
try 1 'require("appdata.a")'
check told "it is hidden"

# Saves go to %APPDATA%, also under a name that Windows keeps for a device.
export XDG_DATA_HOME="$scratch/données 保存"
for id in best aux; do
    try 0 "cartdata('$id') dset(0, dget(0) + 1)"
    try 0 "cartdata('$id') printh(dget(0))"
    check printed 1
done
check test "$(ls -A "$XDG_DATA_HOME/kabe/cartdata")" == $'best.txt\n~aux.txt~'
for name in 'K:\log' 'K:log' '..\..\log' 'log:stream' '\\school\pupils\log'; do
    echo "printh('x', [[$name]])" >"$game/main.lua"
    "$KABE" run "$game" --headless --frames 1 >/dev/null 2>&1 || true
    check test -z "$(find "$scratch" \( -name 'log' -o -name 'log.*' -o -name '*:*' \) -not -path '*/kabe/logs/*')"
done
try 1 'cls()' --screenshot con.png
check told "Windows keeps that name for a device"
