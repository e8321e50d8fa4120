#!/usr/bin/env bash
# Usage: fuzz/run.sh module|replay [SECONDS]
# Needs a nightly toolchain and cargo-fuzz. Findings land in target/fuzz/artifacts/.
set -euo pipefail
cd "$(dirname "$0")/.."
target=${1:?module or replay}
work=$PWD/target/fuzz
corpus=$work/corpus/$target
mkdir -p "$corpus"
cp fuzz/manifest.toml "$work/Cargo.toml"

case $target in
  module) find bots/sitter.wasm tests/fixtures -name '*.wasm' -exec cp {} "$corpus" \; ;;
  replay) grep -rl tank-harness-replay tests/fixtures | while read -r file; do cp "$file" "$corpus/$(cksum <"$file" | cut -d' ' -f1)"; done ;;
esac

# The readers have no unsafe code, so overflow checks and assertions find more than a sanitizer would.
CARGO_BUILD_BUILD_DIR=$work/target cargo +nightly fuzz run --fuzz-dir "$work" --sanitizer none --debug-assertions -O \
  "$target" -- -max_total_time="${2:-600}" -max_len=32768 -timeout=10 -rss_limit_mb=512
