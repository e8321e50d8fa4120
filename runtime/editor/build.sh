#!/usr/bin/env bash
# build.sh FOLDER: bundles CodeMirror, from the lockfile, as FOLDER/workbench-editor.js.
set -euo pipefail
cd "$(dirname "$0")"

NODE=24.16.0
out=$1
mkdir -p "$out"
# The bundle's bytes must not depend on the machine's own Node.
if [ "$(node --version 2>/dev/null)" != "v$NODE" ]; then
    [ -x "$out/node/bin/node" ] || ../../.ci/conda-install ../../target/tools "$out/node" "nodejs=$NODE"
    PATH=$out/node/bin:$PATH
fi
npm ci --ignore-scripts --no-audit --no-fund --silent
node_modules/.bin/esbuild main.js --bundle --format=esm --minify --log-level=warning --outfile="$out/workbench-editor.js"
for licence in node_modules/{@codemirror,@lezer,@marijn}/*/LICENSE node_modules/{crelt,style-mod,w3c-keyname}/LICENSE; do
    printf '\n==== In the editor: %s\n\n' "${licence#node_modules/}"
    cat "$licence"
done >"$out/workbench-editor-licences.txt"
