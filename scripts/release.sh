#!/usr/bin/env bash
# Builds dist/harness-VERSION-TARGET.tar.gz (.zip for Windows) and its checksum.
# Usage: scripts/release.sh [TARGET]. On Linux the default is the static musl target.
set -euo pipefail
cd "$(dirname "$0")/.."

host=$(rustc -vV | sed -n 's/^host: //p')
target=${1:-${host/-linux-gnu/-linux-musl}}
version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
name=harness-$version-$target
program=harness
[[ $target != *windows* ]] || program=harness.exe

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
    cat "${runtime%.wasm}-licences.txt"
    if [[ $target == *musl* ]]; then
        printf '\n==== musl: MIT\n\n'
        [ ! -f /usr/share/doc/musl/copyright ] || cat /usr/share/doc/musl/copyright
    fi
}

[ -d "$(rustc --print target-libdir --target "$target")" ] ||
    fail "the target is not installed; run: rustup target add $target"
[[ $target != *musl* ]] || command -v musl-gcc >/dev/null ||
    fail "musl-gcc is not installed; run: sudo apt install musl-tools"

# The runtime is the same for every platform, and only Debian and Ubuntu can build it.
[ -n "${HARNESS_PYTHON_RUNTIME-}" ] || runtime/build.sh --no-install
runtime=${HARNESS_PYTHON_RUNTIME:-$PWD/target/python/python-runtime.wasm}
[[ -f $runtime && -f ${runtime%.wasm}-licences.txt ]] ||
    fail "HARNESS_PYTHON_RUNTIME must be the whole path of a runtime, with its licences beside it"

editor=$(dirname "$runtime")/workbench-editor.js
[ -f "$editor" ] || fail "$editor is missing; runtime/build.sh makes it"

HARNESS_PYTHON_RUNTIME=$runtime HARNESS_EDITOR=$editor \
    cargo build --locked --release -p tank-harness --target "$target" --features built-in-python
binary=${CARGO_TARGET_DIR:-target}/$target/release/$program

if [[ $target == *musl* ]]; then
    headers=$(readelf --program-headers --dynamic "$binary")
    [[ $headers != *INTERP* && $headers != *NEEDED* ]] || fail "$binary is not static"
fi
if [ "${target/-musl/-gnu}" = "$host" ]; then
    HARNESS_CACHE_DIR='' "$binary" match hunter random --seed release >/dev/null
    env -u HARNESS_PYTHON_RUNTIME HARNESS_CACHE_DIR='' "$binary" check harness/core/src/languages/python/starters/tank.py >/dev/null
fi

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
mkdir -p "$stage/$name" dist
atlas=harness/games/src/atlas
cp -R "$binary" docs LICENSE-MIT LICENSE-APACHE $atlas/{LICENSE-UNICODE,places.txt} "$stage/$name"
# Here `harness` is the program, so links into that folder are bent to the copies beside it.
for page in README.md CHANGELOG.md CONTRIBUTING.md SECURITY.md docs/*/*.md; do
    sed "/](/s|$atlas/||g" "$page" >"$stage/$name/$page"
done
# The example bots, and every other file outside docs/ that a page links to.
{
    find bots tournaments -name '*.wasm'
    grep -ohE '\]\(\.\./\.\./[^)#]+' docs/*/*.md | cut -c9- | grep -vE "^($atlas/|[A-Z]+\.md$)"
} | sort -u | tar -cf - -T - | tar -xf - -C "$stage/$name"
# Students get this archive, and other pages link here.
cat >"$stage/$name/docs/instructors/solution.md" <<'PAGE'
# The solution

It is left out of this archive. Instructors will find it in the project's source, as `docs/instructors/solution.md`.
PAGE
third_party_licences >"$stage/$name/LICENSE-THIRD-PARTY"

if [[ $target == *windows* ]]; then
    archive=$name.zip
    (cd "$stage" && if command -v zip >/dev/null; then zip -qr "$archive" "$name"; else 7z a "$archive" "$name"; fi)
else
    archive=$name.tar.gz
    tar -czf "$stage/$archive" -C "$stage" "$name"
fi
mv "$stage/$archive" dist/
cd dist
if command -v sha256sum >/dev/null; then sha256sum "$archive"; else shasum -a 256 "$archive"; fi >"$archive.sha256"
echo "dist/$archive"
