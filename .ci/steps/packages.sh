#!/usr/bin/env bash
# Builds each crate from its package alone, which fails if it embeds a file from outside.
set -euo pipefail

# Cargo takes two packages of one version for the same, so it would build against those of an earlier run.
# It unpacks them for a registry that has no host, whose folder's name starts with a dash.
rm -rf "${CARGO_HOME:-$HOME/.cargo}"/registry/src/-*/tank-*
cargo clean --locked --profile dev --workspace

# A package has no profiles. With the workspace's, the dependencies that the tests need serve here too.
cargo package --locked --workspace --exclude java-vm --exclude java-runtime --allow-dirty \
    --config 'profile.dev.debug=false' \
    --config 'profile.dev.package."*".opt-level=2' \
    --config 'profile.dev.package."*".debug-assertions=false' \
    --config 'profile.dev.package."*".overflow-checks=false' \
    --config 'profile.dev.package."*".codegen-units=16'
