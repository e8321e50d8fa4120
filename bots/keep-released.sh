#!/usr/bin/env bash
# Every release must run this, and commit the result, before it is tagged.
#
# A replay names its bots by hash, and any change to the SDK gives the built-in bots new hashes. So
# this copies the current ones into released/, which the harness embeds as well. Nothing there may
# ever be changed or removed. The copies end in .bin, so that a tournament of bots/ does not enter them.
set -euo pipefail
cd "$(dirname "$0")/.."

version=$(sed -n 's/^version = "\(.*\)"/\1/p' Cargo.toml)
list=bots/released/hashes.txt

grep '\.wasm$' bots/hashes.txt | while read -r hash file; do
    if ! grep -q "^$hash " "$list"; then
        cp "$file" "bots/released/$hash.bin"
        echo "$hash  $version  $file" >>"$list"
    fi
done

{
    echo "// Written by keep-released.sh."
    echo "&["
    sed 's|^\([0-9a-f]*\) .*|    include_bytes!("\1.bin"),|' "$list"
    echo "]"
} >bots/released/embedded.rs
