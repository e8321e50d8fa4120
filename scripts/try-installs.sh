#!/usr/bin/env bash
# Installs the harness in each way that the manual names, and runs a tournament with each, outside the checkout.
# It builds the harness three times. Only the install from git leaves out what is not committed.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

scripts/release.sh "$@" | grep ^dist/ >"$work/released"
mapfile -t released <"$work/released"
python3 scripts/try_release.py "${released[@]}"

# They share the dependencies that are built already.
install() { cargo install --quiet --locked --target-dir "$PWD/target" "$@"; }
install --root "$work/git" --git "file://$PWD"
python3 scripts/try_release.py --program "$work/git/bin/harness"

scripts/unpack-packages.sh "$work/packages"
# Alone, a crate has no features that another one asks for. The check of `cargo package` would not
# do, since it keeps the crates of its first run for as long as their version stays the same.
for package in "$work"/packages/tank-*; do
    cargo check --quiet --manifest-path "$package/Cargo.toml" --target-dir "$PWD/target"
done
install --root "$work/packaged" --path "$work"/packages/tank-harness-*
python3 scripts/try_release.py --program "$work/packaged/bin/harness"
