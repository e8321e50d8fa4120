#!/usr/bin/env bash
# Lints all Python and the runtime's C, and type-checks the Python that is not a test.
set -euo pipefail

# The samples of stored formats must stay as the harness wrote them.
mapfile -t scripts < <(git ls-files '*.py' '*.pyi' \
    ':!tests/fixtures/run-*' ':!tests/fixtures/server-*' ':!tests/fixtures/several-files-*')
ruff format --no-cache --check "${scripts[@]}"
ruff check --no-cache "${scripts[@]}"

check() { mypy --config-file .ci/mypy.ini --cache-dir target/mypy "$@"; }
check scripts/*.py scripts/wheel/*.py .ci/*.py tests/fixtures/contest/reference.py runtime/pack.py

export MYPYPATH=sdk/python
check --python-version 3.13 runtime/src/*.py runtime/src/*.pyi
check sdk/python/{tank,snark,atlas,examples} harness/benches/*/*.py
# Beside its stub, a module is checked only when it is named alone.
for stand_in in sdk/python/*/_abi.py; do check "$stand_in"; done

project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT
for starter in harness/core/src/languages/python/starters/*.py; do
    cp "$starter" "$project/bot.py"
    cp "harness/src/project/templates/python/${starter##*/}" "$project/test_bot.py"
    check --no-incremental "$project"/*.py
done

clang-format --style=file:sdk/c/.clang-format --dry-run --Werror runtime/src/*.[ch]
