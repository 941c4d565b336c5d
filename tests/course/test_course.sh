#!/usr/bin/env bash
# `kabe learn` in the terminal, as a learner uses it. release/ holds answers to the lessons of 0.1.0,
# written in that release's starters, and other/ ones that share no names or structure with them.
# shellcheck source=tests/support/program.sh
source "$(dirname "$0")/../support/program.sh"
here=$project/tests/course

said() {
    grep -qF -- "$1" "$scratch/out"
}

# With no display, it makes the folder and shows the first lesson in the terminal.
expect_status 0 learn
check printed "Lesson 1 (1 of 38): Draw"
check printed "Edit kabe-course/01-draw/main.lua"
check printed "  circfill(30, 72, 13, 11)"
check said "Not yet: There is no sun yet."
check test -z "$(find kabe-course -name 'judg*' -o -name solution -o -name lesson.md)"
check test "$(grep -c '(100, 24, 10, 10)' "$scratch/out")" = 0
expect_status 0 learn --hint
check printed "Hint 3:"
check printed "  circfill(100, 24, 10, 10)"

# The numbers of the release open the same lessons.
for answer in "$here"/release/*.lua; do
    name=$(basename "$answer" .lua)
    expect_status 0 learn --headless --lesson $((10#${name%%-*}))
    check printed "Edit kabe-course/$name/main.lua"
done
expect_status 0 learn --headless --lesson 4B
check said "Functions"
expect_status 0 learn --headless --lesson=02c-score
check said "The score"
expect_status 2 learn --lesson 99

# Every starter fails and every solution passes. So do the answers of the release, with no pictures
# or maps beside them.
expect_status 0 learn --verify "$project/lessons"
expect_status 0 learn --check "$here/release" "$here/other"
check test "$(grep -c ' 12/38$' "$scratch/out")" = 2

# Progress of the first version opens. Lessons solved meanwhile are added, and no work is replaced.
expect_status 0 learn --answers answers
cp "$here/progress-version1.txt" kabe-course/progress.txt
cp -r answers/01[a-e]-* answers/02[a-g]-* kabe-course
expect_status 0 learn --headless
check printed "Lesson 3 (15 of 38): True and false"
cp "$here/other/03-sprites.lua" kabe-course/03-sprites/main.lua
cp -r answers/03[ab]-* kabe-course
rm kabe-course/04a-loops/main.lua
cd kabe-course
expect_status 0 learn --headless
check printed "Lesson 4a (19 of 38): Loops"
check grep -qx "passed 03-sprites" progress.txt
check cmp 03-sprites/main.lua "$here/other/03-sprites.lua"

printf '\xef\xbb\xbfKabe course 1\r\n\r\npassed 01-DRAW \r\npassed 02-move' >progress.txt
expect_status 0 learn --headless
check printed "Lesson 4 (18 of 38): Change the map"
echo "kabe course 2" >progress.txt
expect_status 1 learn --headless
check told "progress.txt:1: this is of version 2, from a newer Kabe"
rm progress.txt

# The last lesson wants a page that Kabe exported. The page's template stands in for a built player.
echo "<html>my game</html>" >14-share/game.html
expect_status 0 learn --headless --lesson 14
check said "game.html is not a game that Kabe exported."
mkdir -p ../bin/players
cp "$KABE" ../bin/kabe
cp "$project/web/player/index.html" ../bin/players/web.html
KABE=../bin/kabe expect_status 0 export 13-your-game 14-share/game.html
expect_status 0 learn --headless --lesson 14
check said "Well done!"
cd ..

# It does not spill lessons into a folder that holds other things.
mkdir papers
touch papers/essay.txt
expect_status 1 learn papers
check test ! -e papers/01-draw
