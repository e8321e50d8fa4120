#!/usr/bin/env bash
# Builds the harness with Python, Java, the editor and the manual, and installs it for this user. It needs no root.
#
#   ./install.sh            builds everything, on x86-64 Linux
#   ./install.sh RELEASE    builds only the program, and takes the rest from an unpacked release of any platform
set -euo pipefail
fail() {
    echo "error: $1" >&2
    exit 2
}
runtimes=${1:+$(cd "$1" && pwd)}
cd "$(dirname "$0")"
step() { printf '\n== Step %s of 3: %s\n' "$1" "$2" >&2; }
scripts/need.sh cargo

step 1 "the runtimes and the manual, which take some minutes the first time"
if [ -z "$runtimes" ]; then
    [ "$(uname -sm)" = "Linux x86_64" ] ||
        fail "only x86-64 Linux can build the runtimes; unpack a release, and give its folder: ./install.sh FOLDER"
    runtime/build.sh
    runtimes=$PWD/target/runtimes
    scripts/manual.sh "$runtimes/manual"
fi
files=("$runtimes"/{python-runtime,java-runtime}{.wasm,-licences.txt} "$runtimes"/workbench-editor{.js,-licences.txt})
for file in "${files[@]}" "$runtimes/manual/index.html"; do
    [ -f "$file" ] || fail "$file is missing; give the folder of an unpacked release of this version"
done

step 2 "the program, which takes about ten minutes on two cores"
root=${CARGO_INSTALL_ROOT:-${CARGO_HOME:-$HOME/.cargo}}
cargo install --locked --force --root "$root" --path harness
case $(uname -s) in
    MINGW* | MSYS* | CYGWIN*) data=$APPDATA ;;
    *) data=${XDG_DATA_HOME:-$HOME/.local/share} ;;
esac
mkdir -p "$data/tank-harness"
cp "${files[@]}" "$data/tank-harness/"
rm -rf "$data/tank-harness/manual"
cp -R "$runtimes/manual" "$data/tank-harness/"

step 3 "a first match in each language, so that yours starts at once"
"$root/bin/harness" match harness/core/src/languages/{python/starters/tank.py,java/starters/tank/Bot.java} --seed 1 >/dev/null

printf '\nInstalled %s. Try these:\n  harness tournament bots/\n  harness manual\n' "$root/bin/harness"
command -v harness >/dev/null || echo "First add $root/bin to your PATH."
