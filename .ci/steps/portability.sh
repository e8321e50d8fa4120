#!/usr/bin/env bash
# Checks that the harness compiles for Windows, and lints the workflows.
set -euo pipefail

cargo check --locked -p tank-harness --target x86_64-pc-windows-gnu
actionlint .github/workflows/*.yml
