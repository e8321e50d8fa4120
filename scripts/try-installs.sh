#!/usr/bin/env bash
# Installs the harness in each way that the manual names, and runs a tournament with each, outside the checkout.
# It builds what is committed, three times, which takes about half an hour on two cores.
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

cargo package --quiet --locked --workspace --exclude java-vm --exclude java-runtime --no-verify
version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
patches=()
for package in target/package/tank-*-"$version".crate target/package/tank-sdk-*.crate; do
    tar -xzf "$package" -C "$work"
    folder=$(basename "$package" .crate)
    [ "${folder%-*}" = tank-harness ] || patches+=(--config "patch.crates-io.${folder%-*}.path='$work/$folder'")
done
# Its lock file names the packages as a registry would have them, so those lines must change.
(cd "$work/tank-harness-$version" && cargo build --quiet --release --target-dir "$OLDPWD/target" "${patches[@]}")
cp target/release/harness "$work/packaged"
python3 scripts/try_release.py --program "$work/packaged"
