#!/usr/bin/env bash
# Checks that the committed list of places is what its script makes.
set -euo pipefail

python3 scripts/make_dictionary.py --check
