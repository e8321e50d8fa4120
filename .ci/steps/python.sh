#!/usr/bin/env bash
# Lints and type-checks every Python script.
set -euo pipefail

mapfile -t scripts < <(git ls-files '*.py')
ruff format --no-cache --line-length 100 --check "${scripts[@]}"
ruff check --no-cache --line-length 100 --select E,F,I,B,UP,SIM "${scripts[@]}"
mypy --config-file .ci/mypy.ini --cache-dir target/mypy "${scripts[@]}"
