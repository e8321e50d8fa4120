#!/usr/bin/env bash
# Compiles the crates from their packages alone, which fails if one embeds a file from outside.
set -euo pipefail

packages=$(mktemp -d)
trap 'rm -rf "$packages"' EXIT
scripts/unpack-packages.sh "$packages"
# Naming the examples turns on the features that the lints had, so no dependency is checked twice.
cargo check --manifest-path "$packages/Cargo.toml" --target-dir target --workspace --lib --bins --examples
