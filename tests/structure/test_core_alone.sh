#!/usr/bin/env bash
# libkabe can be built where there is no SDL and no giflib, and asks nothing of the system.
# shellcheck source=tests/support/program.sh
source "$(dirname "$0")/../support/program.sh"

hidden=(-DCMAKE_DISABLE_FIND_PACKAGE_SDL2=ON -DCMAKE_DISABLE_FIND_PACKAGE_GIF=ON)
cmake -S "$project" -B core -DKABE_STUDIO=OFF -DCMAKE_BUILD_TYPE=None "${hidden[@]}" >"$scratch/out"
cmake --build core --parallel 2 >"$scratch/out"
nm -D --undefined-only core/libkabe.so >wanted.txt
check grep -qw lua_resume wanted.txt
if grep -E ' (SDL_|[DE]?Gif|(f?open|sigaction|signal|setitimer|clock_gettime|time|getenv|exit)(64)?@)' wanted.txt; then
    fail "the core calls these"
fi
