#!/usr/bin/env bash
# Lints the SDK and the example bots as they are really compiled, and the SDK's documentation.
set -euo pipefail

for target in wasm32-unknown-unknown wasm32-wasip1; do
    cargo clippy --locked -p tank-sdk -p tank-bots --lib --examples --target "$target" -- -D warnings
done
RUSTDOCFLAGS="-D warnings" cargo doc --locked -p tank-sdk --all-features --no-deps
