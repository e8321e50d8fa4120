#!/usr/bin/env bash
# Checks the licence and the source of every crate and npm package.
set -euo pipefail

cargo deny --locked check bans licenses sources

# Each .npmrc leaves the registry's addresses out, so a package that has one comes from elsewhere.
git ls-files '*package-lock.json' | while read -r lockfile; do
    problems=$(jq -r '.packages | del(.[""]) | to_entries[] | .key as $name | .value |
        (select(.license | IN("MIT", "Apache-2.0", "MIT OR Apache-2.0") | not)
            # These only check pages in the tests, and are in no release.
            | select(.dev and (.license | IN("MPL-2.0", "ISC", "(MIT AND Zlib)", "(MIT OR GPL-3.0-or-later)")) | not)
            | "\($name) has the licence \(.license)"),
        (select(.resolved or (.integrity | not))
            | "\($name) must come from the registry, with a checksum")' "$lockfile")
    if [ -n "$problems" ]; then
        printf '%s:\n%s\n' "$lockfile" "$problems" >&2
        exit 1
    fi
done
