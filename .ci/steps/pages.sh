#!/usr/bin/env bash
# Lints and type-checks the viewer and the site, and installs what their browser tests need.
set -euo pipefail

.ci/apt-install chromium
command -v npm >/dev/null || .ci/apt-install nodejs npm

cd tests/pages
npm ci --no-audit --no-fund
npm run lint
npm run types
