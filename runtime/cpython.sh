#!/usr/bin/env bash
# cpython.sh FOLDER: fetches the pinned tools and CPython's source, and builds it as a wasm library.
# Every tool that shapes the bytes is pinned, so the result does not depend on the distribution.
set -euo pipefail

VERSION=3.13.5
SHA256=93e583f243454e6e9e4588ca2c2662206ad961659863277afcdb96801647d640
# Zig is a clang with a C library for wasm, in one package.
ZIG=0.17.1

here=$(cd "$(dirname "$0")" && pwd)
work=$1
stamp=$(cat "$here/cpython.sh" "$here/Setup.local" "$here/cpython.patch" | sha256sum)
[ "$(cat "$work/stamp" 2>/dev/null)" != "$stamp" ] || exit 0
mkdir -p "$work"
cd "$work"
rm -rf stamp source

tools=$here/../target/tools
"$tools/bin/pip" install --quiet --disable-pip-version-check --upgrade --target zig "ziglang==$ZIG"
# The build runs a Python of its own version.
"$here/../.ci/conda-install" "$tools" "$work/native" "python=$VERSION"

is_fetched() { echo "$SHA256  source.tar.xz" | sha256sum --check --status 2>/dev/null; }
if ! is_fetched; then
    fetch() { curl -fsL --connect-timeout 10 -o source.tar.xz "$1"; }
    # Debian keeps the same file.
    fetch "https://www.python.org/ftp/python/$VERSION/Python-$VERSION.tar.xz" ||
        fetch "http://deb.debian.org/debian/pool/main/p/python3.13/python3.13_$VERSION.orig.tar.xz" || true
    is_fetched || { echo "$work/source.tar.xz is not CPython $VERSION; check the network, and run this again" >&2 && exit 1; }
fi
mkdir source
tar -xf source.tar.xz -C source --strip-components=1
cp "$here/Setup.local" source/Modules/
patch --quiet --directory source --strip 1 <"$here/cpython.patch"

zig=$work/zig/ziglang/zig
mkdir -p bin
# The features are those of WebAssembly 2.0 that help.
cat >bin/wasm-cc <<END
#!/bin/sh
export ZIG_GLOBAL_CACHE_DIR="$work/zig-cache" ZIG_LOCAL_CACHE_DIR="$work/zig-cache"
exec "$zig" cc --target=wasm32-wasi -mcpu=mvp+bulk_memory+sign_ext+nontrapping_fptoint+mutable_globals \\
    -O2 -g0 -s -fno-stack-protector "\$@"
END
printf '#!/bin/sh\nexec "%s" ar "$@"\n' "$zig" >bin/wasm-ar
chmod +x bin/*

echo "Building CPython $VERSION for wasm, which takes some minutes. The log is $work/build.log" >&2
cd source
# The C library declares these, and WASI has none of them.
lacking=(ac_cv_func_{mmap,setgroups,timerfd_create}"=no" ac_cv_header_{sys_mman,sys_timerfd,libintl}"_h=no")
# None of the caller's settings may reach the build.
clean() { env -i HOME="$work" PATH="$work/bin:$work/native/bin:$PATH" LC_ALL=C "$@"; }
{
    clean CONFIG_SITE=Tools/wasm/config.site-wasm32-wasi CC=wasm-cc AR=wasm-ar PKG_CONFIG=false \
        "${lacking[@]}" \
        OPT="-DNDEBUG -fwrapv" ./configure --host=wasm32-unknown-wasi --build="$(uname -m)-linux-gnu" \
        --with-build-python=python3.13 --prefix=/ --disable-test-modules --disable-ipv6 \
        --without-doc-strings --with-pymalloc --without-mimalloc &&
        clean make -j"$(nproc)" EXTRA_CFLAGS="-DDATE='\"Jan 01 2000\"' -DTIME='\"00:00:00\"'" \
            libpython3.13.a Modules/_hacl/libHacl_Hash_SHA2.a
} >"$work/build.log" 2>&1 || { tail -n 30 "$work/build.log" | cut -c -300 >&2 && exit 1; }
echo "$stamp" >"$work/stamp"
