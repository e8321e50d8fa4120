#!/usr/bin/env bash
# Builds the harness with Python, Java and the editor, and installs it for this user. It needs no root.
#
#   ./install.sh            builds everything, on x86-64 Linux
#   ./install.sh RELEASE    takes the runtimes from an unpacked release of any platform, in that folder
set -euo pipefail
fail() {
    echo "error: $1" >&2
    exit 2
}
runtimes=${1:+$(cd "$1" && pwd)}
cd "$(dirname "$0")"
step() { printf '\n== Step %s of 3: %s\n' "$1" "$2" >&2; }
scripts/need.sh cargo

step 1 "the runtimes, which take about ten minutes the first time"
if [ -z "$runtimes" ]; then
    [ "$(uname -sm)" = "Linux x86_64" ] ||
        fail "only x86-64 Linux can build the runtimes; unpack a release, and give its folder: ./install.sh FOLDER"
    runtime/build.sh
    runtimes=$PWD/target/runtimes
fi
files=("$runtimes"/{python-runtime,java-runtime}{.wasm,-licences.txt} "$runtimes"/workbench-editor{.js,-licences.txt})
for file in "${files[@]}"; do
    [ -f "$file" ] || fail "$file is missing; give the folder of an unpacked release of this version"
done

step 2 "the program, which takes about as long"
root=${CARGO_INSTALL_ROOT:-${CARGO_HOME:-$HOME/.cargo}}
cargo install --locked --force --root "$root" --path harness
case $(uname -s) in
    MINGW* | MSYS* | CYGWIN*) data=$APPDATA ;;
    *) data=${XDG_DATA_HOME:-$HOME/.local/share} ;;
esac
mkdir -p "$data/tank-harness"
cp "${files[@]}" "$data/tank-harness/"

step 3 "a first match in each language, so that yours starts at once"
"$root/bin/harness" match harness/core/src/languages/{python/starters/tank.py,java/starters/tank/Bot.java} --seed 1 >/dev/null

printf '\nInstalled %s. Try: harness tournament bots/\n' "$root/bin/harness"
command -v harness >/dev/null || echo "First add $root/bin to your PATH."
