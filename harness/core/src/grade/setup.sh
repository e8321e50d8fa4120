#!/bin/sh
# Nothing is installed. Running the harness here shows a wrong binary when the autograder is built.
set -eu
folder=$(dirname "$0")
[ -f "$folder/harness" ] || folder=/autograder/source
chmod +x "$folder/harness"
"$folder/harness" --version
