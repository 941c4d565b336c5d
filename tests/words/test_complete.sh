#!/usr/bin/env bash
# Every language translates every original, with the same placeholders.
# shellcheck source=tests/support/program.sh
source "$(dirname "$0")/../support/program.sh"

check "$project/scripts/words" --check
