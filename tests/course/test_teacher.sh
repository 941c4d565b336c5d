#!/usr/bin/env bash
# Handing in, marking whatever arrives, and a teacher's own course.
# shellcheck source=tests/support/program.sh
source "$(dirname "$0")/../support/program.sh"

said() {
    grep -qF -- "$1" "$scratch/out"
}

# marks PUPIL LESSON=MARK...: in the CSV, the pupil has these marks, and all other lessons are missing.
marks() {
    python3 - "$scratch/out" "$@" <<'END'
import csv, sys
rows = [row for row in csv.DictReader(open(sys.argv[1], encoding="utf-8-sig")) if row["Pupil"] == sys.argv[2]]
found = [f"{key}={value}" for row in rows for key, value in row.items() if key[0].isdigit() and value != "missing"]
sys.exit(len(rows) != 1 or found != sys.argv[3:])
END
}

# make_zip ZIP NAME=FILE...
make_zip() {
    python3 - "$@" <<'END'
import sys, zipfile
with zipfile.ZipFile(sys.argv[1], "w", zipfile.ZIP_DEFLATED) as out:
    for name, path in (word.split("=") for word in sys.argv[2:]):
        out.writestr(name, open(path, "rb").read())
END
}

expect_status 0 learn --answers answers
sprites=answers/03-sprites/main.lua
gravity=answers/10-gravity/main.lua

# A pupil hands in one file, which has the name in it whatever it is called later.
expect_status 1 learn --hand-in Ada
expect_status 0 learn --headless
cp -r answers/01-draw answers/02g-paint kabe-course
echo 'cls(' >kabe-course/01a-words/main.lua
echo 'function _update() while true do end end' >kabe-course/02-move/main.lua
rm -r kabe-course/0[3-9]* kabe-course/1*
mkdir class
for name in "山田 太郎" "=1+1" "김민준" "Zoë/../Z"; do
    expect_status 0 learn --hand-in "$name"
    rm -f kabe-course/02-move/main.lua
done
check printed "Give this file to your teacher: Zoë_.._Z.kabe.zip"
mv ./*.kabe.zip class
mv "class/山田 太郎.kabe.zip" "class/homework (3).zip"
expect_status 0 learn --check class
check grep -q '^山田 太郎 *ok err   -   -   -   - err .* 2/38$' "$scratch/out"
check said "山田 太郎, 01a-words: main.lua:"
check python3 - "$scratch/out" <<'END'
import sys, unicodedata
lines = open(sys.argv[1], encoding="utf-8").read().split("\n\n")[0].split("\n")
widths = {sum(1 + (unicodedata.east_asian_width(c) in "WF") for c in line) for line in lines}
sys.exit(len(lines) != 5 or len(widths) != 1)
END
rm class/homework*
expect_status 0 learn --csv --check class
check said "\"'=1+1\",ok,err,not yet,"
check test "$(grep -c '"=' "$scratch/out")" = 0

# So does a zip of the class, and the unpacked file is a course again.
make_zip all.zip "week 1/a.zip=class/김민준.kabe.zip" "__MACOSX/week 1/._a.zip=$sprites"
expect_status 0 learn --check all.zip
check grep -q '^김민준 .* 2/38$' "$scratch/out"
python3 -m zipfile -e class/김민준.kabe.zip unpacked
expect_status 0 learn unpacked --headless
check printed "Edit unpacked/01a-words/main.lua"

# Whatever else arrives.
mkdir -p in/{ada/03-sprites,bo/work/kabe-course/10-gravity,cy/03-sprites,"cy/lesson ten","di 03-Sprites",ed,fi/03-sprites}
cp $sprites in/ada/03-sprites/main.lua
cp $gravity in/bo/work/kabe-course/10-gravity/main.lua.txt
cp $sprites in/cy/03-sprites
cp $gravity "in/cy/lesson ten"
cp $sprites "in/di 03-Sprites"
grep -v '^--' $gravity | sed 's/$/\r/' >in/ed/MAIN.LUA
cp "$project/lessons/03-sprites/main.lua" in/fi/03-sprites
iconv -t UTF-16 $sprites >in/fi/03-sprites/main.lua.txt
cp $gravity in/gus.lua
mkdir -p "in/io/Lesson 3" in/io/lesson10
cp $sprites "in/io/Lesson 3"
cp $gravity in/io/lesson10
make_zip in/hal.zip "my work\\03-sprites\\main.lua=$sprites"
expect_status 0 learn --check in/ --csv
check marks in/ada 03-sprites=ok
check marks in/bo/work 10-gravity=ok
check marks in/cy 03-sprites=ok 10-gravity=ok
check marks "in/di 03-Sprites" 03-sprites=ok
check marks in/ed 10-gravity=ok
check marks in/fi 03-sprites=ok
check marks in/io 03-sprites=ok 10-gravity=ok
check marks in/gus.lua 10-gravity=ok
check marks "in/hal.zip/my work" 03-sprites=ok
expect_status 0 learn --check --csv in/ada/03-sprites/main.lua in/ada/03-sprites answers/02g-paint/main.lua
check marks in/ada/03-sprites/main.lua 03-sprites=ok
check marks in/ada/03-sprites 03-sprites=ok
check marks answers/02g-paint/main.lua 02g-paint=ok
echo 'cls(12) circfill(20, 20, 9, 10)' >sun.lua
expect_status 1 learn --check sun.lua
check told "sun.lua: its lesson is not known: add --lesson N"
expect_status 0 learn --check sun.lua --lesson 1 --csv
check marks sun.lua 01-draw=ok

# What is refused costs no other pupil a mark.
mkdir bad
make_zip bad/climbs.zip "03-sprites/main.lua=$sprites" "a/../../main.lua=$sprites"
make_zip bad/rooted.zip "/03-sprites/main.lua=$sprites"
truncate -s 129M zeros
make_zip bad/large.zip 03-sprites/main.lua=zeros
head -c 300 all.zip >bad/cut.zip
cp $gravity bad/good.lua
expect_status 1 learn --check bad nobody --csv
check told "bad/climbs.zip: a name in this zip climbs out of its folder"
check told "bad/rooted.zip: a name in this zip climbs out of its folder"
check told "bad/large.zip: this zip is too large"
check told "bad/cut.zip: this zip is damaged"
check told "nobody: there is no folder of this name"
check marks bad/good.lua 10-gravity=ok
check test "$(wc -l <"$scratch/out")" = 2

# A teacher's course starts from the template, which passes the self-check.
expect_status 0 learn --new mine
expect_status 0 learn --new mine
mv mine/02-lesson mine/02-again
mkdir mine/02-again/wrong
sed 's/69, 99/99, 99/' mine/01-lesson/solution/main.lua >mine/02-again/wrong/wide.lua
echo "Ada needs help" >mine/notes.txt
expect_status 0 learn --verify mine
check printed "ok    02-again: wrong/wide.lua fails: The door is 42 pixels wide, and only 22 high."
expect_status 0 learn --verify mine/02-again

# Pupils get it without the answers, and it is marked by the teacher's own judges.
expect_status 0 learn --give-out handout --course mine
check test "$(python3 -m zipfile -l handout/kabe-lessons.zip | grep -c 'solution\|wrong\|notes')" = 0
cp mine/01-lesson/solution/main.lua handout/01-lesson
expect_status 0 learn handout --headless
check printed "Lesson 2 (2 of 2): A door"
expect_status 0 learn handout --hand-in Ada
expect_status 0 learn --check Ada.kabe.zip --course mine --csv
check marks Ada 01-lesson=ok "02-again=not yet"
expect_status 1 learn --check Ada.kabe.zip
check told "add --course FOLDER"
expect_status 0 learn mine --headless
check test -e mine-work/01-lesson/main.lua

# The self-check names an author's mistakes.
cp mine/01-lesson/solution/main.lua mine/01-lesson
sed -i 's/judge.first(/judge.frist(/' mine/02-again/judge.lua
expect_status 1 learn --verify mine
check printed "WRONG 01-lesson: the starter passes, and should not"
check said "WRONG 02-again: the solution fails: judge.lua:17:"
sed -i 's/## Task/## Tusk/' mine/01-lesson/lesson.md
expect_status 1 learn --verify mine
check told "mine/01-lesson/lesson.md:11: the headings are Task, Hint, Answer and Afterwards"
