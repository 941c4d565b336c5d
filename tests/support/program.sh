# For tests that use the program as a person would. Sourcing it moves to an empty folder, with saved
# data of its own, which is removed at the end.
# shellcheck shell=bash
set -eo pipefail

# shellcheck disable=SC2034 # for the tests
project=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
export XDG_DATA_HOME=$scratch/data
export LANG=C.UTF-8
unset LANGUAGE LC_ALL LC_MESSAGES DISPLAY WAYLAND_DISPLAY SDL_VIDEODRIVER
mkdir "$scratch/work"
cd "$scratch/work"
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "${BASH_SOURCE[-1]}:${BASH_LINENO[-2]}: $*" >&2
    tail -n 20 "$scratch/out" "$scratch/err" >&2 || true
    exit 1
}

# expect_status STATUS ARGUMENT...: runs kabe, for printed and told to look at.
expect_status() {
    local wanted=$1 status=0
    shift
    "$KABE" "$@" >"$scratch/out" 2>"$scratch/err" || status=$?
    [[ $status == "$wanted" ]] || fail "kabe $* gave status $status, not $wanted"
}

# Whether stdout has exactly this line, and whether stderr has this text.
printed() {
    grep -qxF -- "$1" "$scratch/out"
}
told() {
    grep -qF -- "$1" "$scratch/err"
}

# check COMMAND...
check() {
    "$@" || fail "not so: $*"
}

# eventually COMMAND...: waits until it succeeds.
eventually() {
    local deadline=$((SECONDS + 60))
    until "$@"; do
        ((SECONDS < deadline)) || fail "never came true: $*"
        sleep 0.05
    done
}

same_picture() {
    compare -metric AE "$1" "$2" null: 2>/dev/null
}
