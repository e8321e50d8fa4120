#!/usr/bin/env bash
# Builds the manual's site, and checks that it can be searched.
set -euo pipefail

site=$(mktemp -d)
trap 'rm -rf "$site"' EXIT
scripts/manual.sh "$site"
grep -q maneuver "$site"/searchindex*.js
