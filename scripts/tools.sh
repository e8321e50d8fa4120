#!/usr/bin/env bash
# tools.sh: makes target/tools, a Python environment through which the builds fetch their pinned tools.
set -euo pipefail
cd "$(dirname "$0")/.."
scripts/need.sh python3
[ -x target/tools/bin/pip ] || python3 -m venv target/tools || {
    echo "error: this Python cannot make a virtual environment; install its venv package, and run this again" >&2
    exit 2
}
