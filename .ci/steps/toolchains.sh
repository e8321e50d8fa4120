#!/usr/bin/env bash
# Lints the C, C++ and AssemblyScript SDKs and starters, and the shell scripts.
set -euo pipefail

templates=harness/src/project/templates

c_files=(sdk/c/*.c "$templates"/c/*.c tests/student_tools/bots/*.c)
spoilers=harness/benches/ladder/spoilers.c
clang-format --style=file:sdk/c/.clang-format --dry-run --Werror sdk/c/*.h "$spoilers" "${c_files[@]}"
for target in wasm32 wasm32-wasi; do
    clang --target="$target" -std=c11 -fsyntax-only -Isdk/c \
        -Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Werror -DSTYLE=CAMPER "$spoilers" "${c_files[@]}"
done

cpp_files=("$templates"/cpp/*.cpp)
clang-format --style=file:sdk/c/.clang-format --dry-run --Werror "${cpp_files[@]}"
clang++ --target=wasm32-wasi -std=c++20 -fno-exceptions -fsyntax-only -Isdk/c -Wall -Wextra -Wshadow -Werror "${cpp_files[@]}"

# The starters import the SDK from where a project has it.
project=$(mktemp -d)
trap 'rm -rf "$project"' EXIT
cp -R sdk/assemblyscript "$project/sdk"
cp -R "$templates/assemblyscript" "$project/src"
# asc checks only what is called, and the tests' bots call the whole SDK.
cp tests/student_tools/bots/*.ts "$project/src"
for source in "$project"/src/*.ts; do
    # asc has no flag that makes a warning fail.
    if ! report=$(tests/toolchains/node_modules/.bin/asc "$source" --noEmit 2>&1) || [ -n "$report" ]; then
        echo "$report" >&2
        exit 1
    fi
done

git ls-files -z '*.sh' .ci/{run,install,env,apt-install,conda-install} | xargs -0 shellcheck
