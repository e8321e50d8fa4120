#!/bin/sh
# Nothing is installed. Running the harness here shows a wrong binary when the autograder is built.
set -eu
folder=$(dirname "$0")
[ -f "$folder/harness" ] || folder=/autograder/source
chmod +x "$folder/harness"
"$folder/harness" --version

# Python is compiled now, so that no submission waits for that.
if [ -f "$folder/python-runtime.wasm" ]; then
    cd "$folder"
    echo "import tank" >first.py
    HARNESS_CACHE_DIR=${HARNESS_CACHE_DIR:-cache} ./harness match first.py --contest contest.toml --game tank || {
        echo "This autograder cannot grade Python bots. Fix the error above, and make it again." >&2
        exit 1
    }
    rm first.py
fi
