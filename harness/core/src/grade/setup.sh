#!/bin/sh
# Nothing is installed. Running the harness here shows a wrong binary when the autograder is built.
set -eu
folder=$(dirname "$0")
[ -f "$folder/harness" ] || folder=/autograder/source
chmod +x "$folder/harness"
"$folder/harness" --version

# Each runtime is compiled now, so that no submission waits for that.
cd "$folder"
prepare() {
    [ -f "$1-runtime.wasm" ] || return 0
    echo "$4" >"$3"
    HARNESS_CACHE_DIR=${HARNESS_CACHE_DIR:-cache} ./harness match "$3" --contest contest.toml --game tank || {
        echo "This autograder cannot grade $2 bots. Fix the error above, and make it again." >&2
        exit 1
    }
    rm "$3"
}
prepare python Python first.py "import tank"
prepare java Java First.java "class First extends Tank { public void maneuver() {} }"
