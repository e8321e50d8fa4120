#!/usr/bin/env bash
# Builds the runtimes of Python and Java and the workbench's editor, on any x86-64 Linux, and gathers
# them in target/runtimes. A harness under target/ finds them, and install.sh installs them.
set -euo pipefail
cd "$(dirname "$0")/.."
# The order of the sources shapes the bytes.
export LC_ALL=C

scripts/need.sh ar cargo curl make patch python3 sha256sum tar xz
scripts/tools.sh

echo "Building Python's runtime" >&2
out=$PWD/target/python
cpython=$out/cpython
runtime/cpython.sh "$cpython"

source=$cpython/source
# The call-depth limit lets frames take 4 MiB of it. The rest is for reporting that they did.
stack_bytes=$(((4096 + 256) << 10))
"$cpython/bin/wasm-cc" -std=c11 -DNDEBUG -fwrapv -Wall -Wextra -Werror \
    -isystem "$source" -isystem "$source/Include" -isystem "$source/Include/internal" \
    runtime/src/*.c \
    "$source/libpython3.13.a" "$source/Modules/_hacl/libHacl_Hash_SHA2.a" \
    -lwasi-emulated-signal -lwasi-emulated-getpid -lwasi-emulated-process-clocks \
    -mexec-model=reactor -Wl,-z,stack-size=$stack_bytes -o "$out/linked.wasm"
env -i PYTHONHASHSEED=0 "$cpython/native/bin/python3.13" -B -s -P \
    runtime/pack.py "$out/linked.wasm" "$source/Lib" "$out/packed.wasm"
mv "$out/packed.wasm" "$out/python-runtime.wasm"
# For whoever passes the runtime on.
for licence in "$source"/{LICENSE,Doc/license.rst} "$cpython"/zig/ziglang/{LICENSE,lib/libc/{musl/COPYRIGHT,wasi/LICENSE*}}; do
    printf '\n==== In the Python runtime: %s\n\n' "${licence#"$cpython"/}"
    cat "$licence"
done >"$out/python-runtime-licences.txt"
sha256sum "$out/python-runtime.wasm"

echo "Building Java's runtime" >&2
runtime/java/build.sh "$PWD/target/java"
echo "Building the editor" >&2
runtime/editor/build.sh "$PWD/target/editor"

mkdir -p target/runtimes
cp target/python/python-runtime* target/java/java-runtime* target/editor/workbench-editor* target/runtimes/
