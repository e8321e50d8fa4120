#!/usr/bin/env bash
# Lints and type-checks the viewer, the site and the server's pages.
set -euo pipefail

cd tests/pages
npm run lint
npm run types
