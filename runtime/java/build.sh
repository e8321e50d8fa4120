#!/usr/bin/env bash
# build.sh FOLDER: builds FOLDER/java-runtime.wasm. With the same Rust, every build gives the same bytes.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
out=$1
"$here/library.sh" "$out"

cd "$here/../.."
[ -d "$(rustc --print target-libdir --target wasm32-unknown-unknown)" ] || rustup target add wasm32-unknown-unknown
target=${CARGO_TARGET_DIR:-target}
# The machine's memory starts at 1 MiB, and Rust's stack and data must lie below that.
RUSTFLAGS="--remap-path-prefix=${CARGO_HOME:-$HOME/.cargo}/registry/src=/registry" \
    cargo rustc --quiet --locked -p java-runtime --lib --crate-type cdylib --profile bot --target wasm32-unknown-unknown \
    -- -C strip=symbols -C link-arg=-zstack-size=524288
cargo build --quiet --locked -p java-runtime --example pack --profile bot
"$target/bot/examples/pack" "$out/library" "$here/library/jdk/internal/misc/WarmUp.java" \
    "$target/wasm32-unknown-unknown/bot/java_runtime.wasm" "$out/packed.wasm"
mv "$out/packed.wasm" "$out/java-runtime.wasm"
sha256sum "$out/java-runtime.wasm"
