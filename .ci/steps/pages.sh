#!/usr/bin/env bash
# Lints and type-checks the viewer and the site.
set -euo pipefail

cd tests/pages
npm run lint
npm run types
