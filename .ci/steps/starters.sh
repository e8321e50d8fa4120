#!/usr/bin/env bash
# Lints each Rust starter in a project like the one that `harness new` makes of it.
set -euo pipefail

templates=harness/src/project/templates/rust
rustfmt --edition 2021 --check "$templates"/*.rs

project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT
mkdir "$project/src"
# Clippy must not ask for more than the oldest Rust that a student may have.
sed -n 's/^rust-version/msrv/p' sdk/Cargo.toml >"$project/clippy.toml"
export CARGO_TARGET_DIR=$project/target CARGO_BUILD_BUILD_DIR=$project/target
for starter in "$templates"/*.rs; do
    sed "s|{{package}}|$(basename "$starter" .rs)-starter|; s|path = \"sdk\"|path = \"$PWD/sdk\"|" \
        "$templates/manifest.toml" >"$project/Cargo.toml"
    cp "$starter" "$project/src/lib.rs"
    cargo clippy --manifest-path "$project/Cargo.toml" --all-targets -- -D warnings
    cargo clippy --manifest-path "$project/Cargo.toml" --target wasm32-unknown-unknown -- -D warnings
done
