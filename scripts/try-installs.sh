#!/usr/bin/env bash
# Installs the harness in each way that the manual names, and runs a tournament with each, outside the checkout.
# It builds the harness four times. Only the install from git leaves out what is not committed.
set -euo pipefail
cd "$(dirname "$0")/.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

mapfile -t released < <(scripts/release.sh "$@" | grep ^dist/)
python3 scripts/try_release.py "${released[@]}"

# They share the dependencies that are built already.
install() { cargo install --quiet --locked --target-dir "$PWD/target" "$@"; }
install --root "$work/git" --git "file://$PWD"
python3 scripts/try_release.py --program "$work/git/bin/harness"

# Only this builds each crate alone, with no features that another one asks for.
cargo package --quiet --locked --workspace --exclude java-vm --exclude java-runtime --allow-dirty
scripts/unpack-packages.sh "$work/packages"
install --root "$work/packaged" --path "$work"/packages/tank-harness-*
python3 scripts/try_release.py --program "$work/packaged/bin/harness"
