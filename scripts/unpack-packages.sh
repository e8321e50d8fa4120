#!/usr/bin/env bash
# unpack-packages.sh FOLDER: makes the crates' packages, and unpacks them there as a workspace of their own.
set -euo pipefail
out=${1:?give a folder}
mkdir -p "$out"
out=$(cd "$out" && pwd)
cd "$(dirname "$0")/.."

rm -f target/package/*.crate
cargo package --quiet --locked --workspace --exclude java-vm --exclude java-runtime --allow-dirty --no-verify
{
    printf '[workspace]\nresolver = "3"\nmembers = ["tank-*"]\n\n[patch.crates-io]\n'
    for package in target/package/*.crate; do
        # A package gives every file one old date, and cargo would take that for no change.
        tar -xzmf "$package" -C "$out"
        folder=$(basename "$package" .crate)
        echo "${folder%-*} = { path = \"$folder\" }"
    done
    # With the same profiles and versions, the dependencies that are built already serve here too.
    sed -n '/^\[profile\.dev\]/,$p' Cargo.toml | sed '/java-vm/,+1d'
} >"$out/Cargo.toml"
cp Cargo.lock "$out"
