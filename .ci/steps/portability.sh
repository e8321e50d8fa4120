#!/usr/bin/env bash
# Checks that the harness compiles for Windows, and lints the release workflow.
set -euo pipefail

.ci/apt-install gcc-mingw-w64-x86-64 shellcheck
rustup target add x86_64-pc-windows-gnu
cargo check --locked -p tank-harness --target x86_64-pc-windows-gnu

if ! command -v actionlint >/dev/null; then
    tools=$(mktemp -d)
    trap 'rm -rf "$tools"' EXIT
    micromamba create --yes --quiet --prefix "$tools/env" --channel conda-forge actionlint=1.7.12
    PATH=$tools/env/bin:$PATH
fi
actionlint .github/workflows/*.yml
