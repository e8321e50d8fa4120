#!/usr/bin/env bash
# Lints and type-checks the dictionary's script, and checks that the committed list is what it makes.
set -euo pipefail

command -v npm >/dev/null || .ci/apt-install npm
python3 -c 'import ensurepip' 2>/dev/null || .ci/apt-install python3-venv

tools=$(mktemp -d)
trap 'rm -rf "$tools"' EXIT
python3 -m venv "$tools"
"$tools/bin/pip" install --quiet --disable-pip-version-check ruff==0.17.8 mypy==2.5.0

script=scripts/make_dictionary.py
"$tools/bin/ruff" format --no-cache --line-length 100 --check "$script"
"$tools/bin/ruff" check --no-cache --line-length 100 --select E,F,I,B,UP,SIM "$script"
"$tools/bin/mypy" --strict --cache-dir "$tools/cache" "$script"
python3 "$script" --check
