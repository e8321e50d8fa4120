#!/usr/bin/env bash
# A package can embed only its own files, so the workbench's lessons are copies of the tutorials.
set -euo pipefail
cd "$(dirname "$0")/.."
cp docs/students/tutorial{,-beacons,-snark,-atlas}.md harness/core/src/languages/python/lessons/
cp docs/students/tutorial-java.md harness/core/src/languages/java/lessons/
