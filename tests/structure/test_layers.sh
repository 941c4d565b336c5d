#!/usr/bin/env bash
# The engine keeps to its layers, and the check that says so notices each kind of breach.
# shellcheck source=tests/support/program.sh
source "$(dirname "$0")/../support/program.sh"

build=$(dirname "$KABE")
check "$project/scripts/check-layers" "$build"

cp -r "$project"/{CMakeLists.txt,engine,include,scripts} .
cat >engine/play/breaches.h <<'C'
#include <unistd.h>
#include <SDL.h>
#include "studio/studio.h"
#include "console/console.h"
#define FRAME kabe->state.frame
C
scripts/check-layers "$build" 2>"$scratch/err" && fail "it passed"
for line in 1 2 3 4 5; do
    check told "engine/play/breaches.h:$line: "
done
