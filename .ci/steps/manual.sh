#!/usr/bin/env bash
# Builds the manual's site, and checks that it can be searched and has every file that it links to.
set -euo pipefail

site=$(mktemp -d)
trap 'rm -rf "$site"' EXIT
scripts/manual.sh "$site"
grep -q maneuver "$site"/searchindex*.js

find "$site" -name '*.html' ! -name 404.html -exec grep -oHE '(href|src)="[^":#]+["#]' {} + |
    sed -E 's/[^/]*:(href|src)="//; s/["#]$//' | sort -u |
    while read -r file; do
        [ -e "$file" ] || { echo "a page links to ${file#"$site"/}, which the site lacks" >&2 && exit 1; }
    done
