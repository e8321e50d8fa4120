#!/usr/bin/env bash
# Lints the fuzz targets, which lie outside the workspace.
set -euo pipefail

rustfmt --edition 2024 --check fuzz/*.rs

work=$PWD/target/fuzz
mkdir -p "$work"
cp fuzz/manifest.toml "$work/Cargo.toml"
# So that what they share with the harness has the harness's versions.
cp Cargo.lock "$work"
# Nothing is linked, so naming a libFuzzer that is not there saves compiling one.
CUSTOM_LIBFUZZER_PATH=$work/libunused.a CARGO_BUILD_BUILD_DIR=$work/target \
    cargo clippy --manifest-path "$work/Cargo.toml" -- -D warnings
