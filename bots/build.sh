#!/usr/bin/env bash
# Rebuilds the committed .wasm files, and the list of hashes by which a test notices stale ones.
# It leaves released/ alone: see keep-released.sh.
# Needs: rustup target add wasm32-unknown-unknown
set -euo pipefail
cd "$(dirname "$0")/.."

target=wasm32-unknown-unknown
export CARGO_TARGET_DIR="$PWD/target/bots" CARGO_BUILD_BUILD_DIR="$PWD/target/bots"

# With rust-src installed, panic messages would name this machine's copy of the standard library.
sysroot=$(rustc --print sysroot)
commit=$(rustc -vV | sed -n 's/^commit-hash: //p')
export CARGO_ENCODED_RUSTFLAGS="--remap-path-prefix=$sysroot/lib/rustlib/src/rust=/rustc/$commit"

# Calls its argument with each bot's built file and committed file.
each_bot() {
    for source in bots/examples/*/*; do
        game=$(basename "$(dirname "$source")")
        name=$(basename "$source" .rs)
        folder=bots/$game
        if [ "$game" = tank ]; then folder=bots; fi
        mkdir -p "$folder"
        "$1" "$CARGO_TARGET_DIR/$target/bot/examples/${game}_$name.wasm" "$folder/$name.wasm"
    done
}
# Cargo builds the library first, and that embeds every .wasm, even a new bot's.
reserve() { [ -e "$2" ] || : >"$2"; }
refresh() { cmp -s "$1" "$2" || install -m 644 "$1" "$2"; }

each_bot reserve
cargo build --locked --package tank-bots --examples --profile bot --target "$target"
each_bot refresh

sha256() { if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi | cut -d' ' -f1; }

# Sources are hashed without carriage returns, so that a CRLF checkout agrees.
find bots sdk/src \( -name '*.wasm' -o -name '*.rs' \) \
    ! -path 'bots/src/*' ! -path 'bots/released/*' ! -path 'sdk/src/source*' |
    LC_ALL=C sort | while read -r file; do
    case $file in
        *.wasm) hash=$(sha256 <"$file") ;;
        *) hash=$(tr -d '\r' <"$file" | sha256) ;;
    esac
    echo "$hash  $file"
done >bots/hashes.txt
