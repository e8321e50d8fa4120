#!/usr/bin/env bash
# Installs the C and AssemblyScript compilers for the tests.
set -euo pipefail

.ci/apt-install clang lld wasi-libc
.ci/apt-install "libclang-rt-$(clang -dumpversion | cut -d. -f1)-dev-wasm32"
command -v npm >/dev/null || .ci/apt-install npm
npm ci --prefix tests/toolchains --ignore-scripts --no-audit --no-fund
