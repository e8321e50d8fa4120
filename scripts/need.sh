#!/usr/bin/env bash
# need.sh PROGRAM...: fails, and names all that are missing at once. It installs nothing.
set -euo pipefail
missing=()
for program in "$@"; do
    command -v "$program" >/dev/null || missing+=("$program")
done
if [ ${#missing[@]} -gt 0 ]; then
    echo "error: these programs are missing: ${missing[*]}" >&2
    echo "Install them, and run this again. docs/install.md names the packages." >&2
    exit 2
fi
