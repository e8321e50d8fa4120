#!/bin/sh
# Gradescope copies this to /autograder and runs it there, beside source/ and submission/.
set -eu
[ -f source/harness ] || cd "$(dirname "$0")"

# This stands if the harness cannot start, or is stopped.
mkdir -p results
cp source/not-graded.json results/results.json

[ -x source/harness ] || chmod +x source/harness
export HARNESS_CACHE_DIR="${HARNESS_CACHE_DIR:-source/cache}"
# The container sees all of its host's cores, but has the use of less than one.
source/harness grade ./submission --contest source/contest.toml --jobs 1 MORE_ARGUMENTS \
    --gradescope results/results.json || echo "harness exited with $?" >&2
