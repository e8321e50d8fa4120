#!/usr/bin/env bash
# Rebuilds the committed .wasm files, and the list of hashes by which a test notices stale ones.
# It leaves released/ alone: see keep-released.sh.
# Replays and runs name a bot by its hash, so a released build stays until its own source changes.
# After a change to the SDK that the examples should have, give --all.
# Needs: rustup target add wasm32-unknown-unknown
set -euo pipefail
cd "$(dirname "$0")/.."

target=wasm32-unknown-unknown
export CARGO_TARGET_DIR="$PWD/target/bots" CARGO_BUILD_BUILD_DIR="$PWD/target/bots"

# With rust-src installed, panic messages would name this machine's copy of the standard library.
sysroot=$(rustc --print sysroot)
commit=$(rustc -vV | sed -n 's/^commit-hash: //p')
export CARGO_ENCODED_RUSTFLAGS="--remap-path-prefix=$sysroot/lib/rustlib/src/rust=/rustc/$commit"

# Calls its argument with each bot's built file, committed file and source.
each_bot() {
    for source in bots/examples/*/*.rs; do
        group=$(basename "$(dirname "$source")")
        name=$(basename "$source" .rs)
        case $group in
            tank) folder=bots ;;
            beacons) folder=tournaments/beacons ;;
            *) folder=bots/$group ;;
        esac
        mkdir -p "$folder"
        "$1" "$CARGO_TARGET_DIR/$target/bot/examples/${group}_$name.wasm" "$folder/$name.wasm" "$source"
    done
}
# Cargo builds the library first, and that embeds every .wasm, even a new bot's.
reserve() { [ -e "$2" ] || : >"$2"; }
# The library embeds these copies, since the files themselves lie outside its package.
copy_beacons() {
    for file in tournaments/beacons/*.wasm; do
        copy=bots/src/beacons/$(basename "$file" .wasm).bin
        cmp -s "$file" "$copy" || cp "$file" "$copy"
    done
}
sha256() { if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi | cut -d' ' -f1; }
# Sources are hashed without carriage returns, so that a CRLF checkout agrees.
source_hash() { tr -d '\r' <"$1" | sha256; }
is_as_released() {
    local file
    grep -q "^$(sha256 <"$1") " bots/released/hashes.txt || return
    for file in "$2" "$(dirname "$2")"/parts/*.rs; do
        [ ! -e "$file" ] || grep -qxF "$(source_hash "$file")  $file" bots/hashes.txt || return
    done
}
option=${1-}
refresh() {
    if [ "$option" != --all ] && is_as_released "$2" "$3"; then return; fi
    cmp -s "$1" "$2" || install -m 644 "$1" "$2"
}

each_bot reserve
copy_beacons
cargo build --locked --package tank-bots --examples --profile bot --target "$target"
each_bot refresh
copy_beacons

find bots tournaments/beacons sdk/src \( -name '*.wasm' -o -name '*.rs' \) \
    ! -path 'bots/src/*' ! -path 'bots/released/*' ! -path 'sdk/src/source*' |
    LC_ALL=C sort | while read -r file; do
    case $file in
        *.wasm) hash=$(sha256 <"$file") ;;
        *) hash=$(source_hash "$file") ;;
    esac
    echo "$hash  $file"
done >bots/hashes.txt
