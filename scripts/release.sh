#!/usr/bin/env bash
# Builds dist/harness-VERSION-TARGET.tar.gz (.zip for Windows) and the wheel, each with its checksum.
# Usage: scripts/release.sh [TARGET]. On Linux the default is the static musl target.
#
# PORTABLE may name a folder with what is the same for every platform: the files of target/runtimes,
# and the folder `manual`. RUNNER may name a program, such as wine, that runs this target's programs.
set -euo pipefail
cd "$(dirname "$0")/.."
# Otherwise the tar of macOS adds a file of attributes beside each file.
export COPYFILE_DISABLE=1

host=$(rustc -vV | sed -n 's/^host: //p')
target=${1:-${host/-linux-gnu/-linux-musl}}
version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
name=harness-$version-$target
program=harness
[[ $target != *windows* ]] || program=harness.exe

python=$(command -v python3 || command -v python)

fail() {
    echo "error: $1" >&2
    exit 2
}

# Each library that is linked in, with the licence files that it ships.
third_party_licences() {
    cargo tree --locked -p tank-harness --target "$target" -e normal,no-proc-macro \
        --prefix none --format '{p} {l}' | tr -d '\r' | sed 's/ (\*)$//' | grep -v '^tank-' | sort -u |
        while read -r crate release licence; do
            printf '\n==== %s %s: %s\n\n' "$crate" "$release" "$licence"
            find "${CARGO_HOME:-$HOME/.cargo}"/registry/src/*/"$crate-${release#v}" -maxdepth 1 -type f \
                \( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' \) -exec cat {} +
        done
    printf '\n==== The Rust standard library: MIT OR Apache-2.0\n'
    if [[ $target == *musl* ]]; then
        printf '\n==== musl: MIT\n\n'
        [ ! -f /usr/share/doc/musl/copyright ] || cat /usr/share/doc/musl/copyright
    fi
}

[ -d "$(rustc --print target-libdir --target "$target")" ] ||
    fail "the target is not installed; run: rustup target add $target"
[[ $target != *musl* ]] || command -v musl-gcc >/dev/null ||
    fail "musl-gcc is not installed; run: sudo apt install musl-tools"

if [ -z "${PORTABLE-}" ]; then
    runtime/build.sh
    PORTABLE=target/runtimes
    scripts/manual.sh $PORTABLE/manual
fi

# Cargo keeps a build for this machine in a folder without the target's name.
if [ "$target" = "$host" ]; then flags=() built=release; else flags=(--target "$target") built=$target/release; fi
cargo build --locked --release -p tank-harness ${flags[@]+"${flags[@]}"}
binary=${CARGO_TARGET_DIR:-target}/$built/$program
if [[ $target == *musl* ]]; then
    headers=$(readelf --program-headers --dynamic "$binary")
    [[ $headers != *INTERP* && $headers != *NEEDED* ]] || fail "$binary is not static"
fi

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
top=$stage/$name
mkdir -p "$top" dist
cp -R "$binary" "$PORTABLE"/* LICENSE-MIT LICENSE-APACHE harness/games/src/atlas/{LICENSE-UNICODE,places.txt} "$top"
find bots tournaments -name '*.wasm' -o -path 'tournaments/*.toml' | tar -cf - -T - | tar -xf - -C "$top"
third_party_licences >"$top/LICENSE-THIRD-PARTY"

# Playing a bot in each language leaves the runtimes' native code in the cache that is named here.
cp harness/core/src/languages/{python/starters/tank.py,java/starters/tank/Bot.java} "$stage"
(cd "$stage" && env -u HARNESS_PYTHON_RUNTIME -u HARNESS_JAVA_RUNTIME HARNESS_CACHE_DIR=cache \
    ${RUNNER:+"$RUNNER"} "$name/$program" match tank.py Bot.java --seed release >/dev/null)
mkdir "$top/compiled"
cp "$stage"/cache/*runtime.native "$top/compiled"
chmod -R a+rX,go-w "$top"

if [[ $target == *windows* ]]; then
    archive=$name.zip
    (cd "$stage" && "$python" -m zipfile --create "$archive" "$name")
else
    archive=$name.tar.gz
    tar -czf "$stage/$archive" -C "$stage" "$name"
fi
mv "$stage/$archive" dist/

"$python" -m venv "$stage/tools"
for folder in bin Scripts; do [ ! -d "$stage/tools/$folder" ] || packer=$stage/tools/$folder/python; done
"$packer" -m pip install --quiet --disable-pip-version-check wheel==0.45.1
wheel=$("$packer" scripts/wheel/build.py "$top" "$version" "$target" dist)

cd dist
for file in "$archive" "$wheel"; do
    if command -v sha256sum >/dev/null; then sha256sum "$file"; else shasum -a 256 "$file"; fi >"$file.sha256"
    echo "dist/$file"
done
