#!/usr/bin/env bash
# `kabe studio`, with a stand-in for the built page and for the browser. web/tests has the real ones.
# shellcheck source=tests/support/program.sh
source "$(dirname "$0")/../support/program.sh"

mkdir -p bin/players
cp "$KABE" bin/kabe
KABE=$PWD/bin/kabe

expect_status 1 studio out.html
check told "scripts/run studio builds it"

echo '<p><script type="application/octet-stream" id="course"></script></p>' >bin/players/studio.html
expect_status 0 studio "for class/out.html"
check cmp -s bin/players/studio.html "for class/out.html"
expect_status 2 studio main.lua
expect_status 2 studio a.html b.html
expect_status 1 studio a.html --course missing
check test ! -e a.html

expect_status 0 learn --new mine
expect_status 0 studio a.html --course mine/
check grep -qE 'id="course">bWluZQ== UEsD[A-Za-z0-9+/=]+</script></p>$' a.html

if [[ $(uname) == Linux ]]; then
    # shellcheck disable=SC2016 # for the stand-in to expand
    printf '#!/bin/sh\necho "$1" >"%s/opened"\n' "$PWD" >bin/xdg-open
    chmod +x bin/xdg-open
    XDG_DATA_HOME="$scratch/my #data" PATH=$PWD/bin:$PATH expect_status 0 studio
    eventually grep -qsxF "file://$scratch/my%20%23data/kabe/studio.html" opened
    check cmp -s bin/players/studio.html "$scratch/my #data/kabe/studio.html"
fi
