#!/usr/bin/env bash
# library.sh FOLDER: fetches OpenJDK and the Eclipse compiler, and makes FOLDER/library from the parts
# of them that the runtime has, with our own classes. The JDK's tools are used for that alone.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
export LC_ALL=C

JDK=https://conda.anaconda.org/conda-forge/linux-64/openjdk-17.0.18-ha668962_0.conda
JDK_SHA256=0462c2a4ada21b2428410d8a27cb125b0bbeb29cccc07e69f66ba41587f88ee9
ECJ=http://deb.debian.org/debian/pool/main/e/eclipse-jdt-core/libeclipse-jdt-core-java_3.32.0+eclipse4.26-2_all.deb
ECJ_SHA256=525d3ce8e2201b427e8f2342dbe4e15b0b18ff560a95b2b471eec8342eb0d8b2

mkdir -p "$1"
cd "$1"
fetch() {
    echo "$2  $3" | sha256sum --check --status 2>/dev/null && return
    echo "Fetching $1" >&2
    # Debian moves the packages of an old release to its archive.
    curl -fL --progress-bar -o "$3" "$1" || curl -fL --progress-bar -o "$3" "${1/deb.debian/archive.debian}"
    echo "$2  $3" | sha256sum --check --quiet
    rm -rf unpacked
}
fetch $JDK $JDK_SHA256 jdk.conda
fetch $ECJ $ECJ_SHA256 ecj.deb

tools=$PWD/jdk/lib/jvm/bin
if [ ! -e unpacked ]; then
    rm -rf jdk ecj all
    mkdir jdk ecj
    if ! command -v zstd >/dev/null; then
        "$here/../../.ci/conda-install" "$here/../../target/tools" "$PWD/zstd" zstd=1.5.7
        PATH=$PWD/zstd/bin:$PATH
    fi
    python3 -m zipfile --extract jdk.conda jdk/package
    zstd -dc jdk/package/pkg-* | tar -x -C jdk
    rm -r jdk/package
    "$tools/jimage" extract --dir all --include 'regex:/java.base/.*' jdk/lib/jvm/lib/modules
    ar p ecj.deb data.tar.xz | tar -xJ -C ecj
    python3 -m zipfile --extract ecj/usr/share/java/eclipse-jdt-core-3.32.0.jar ecj/classes
    touch unpacked
fi

rm -rf library
mkdir library
take() { (cd "$1" && find . -type f | cut -c3- | grep -E -x -f <(grep -v '^#' "$here/classes.txt") | xargs -d '\n' cp --parents -t "$OLDPWD/library"); }
take all/java.base
take ecj/classes

compile() { "$tools/javac" -J-XX:TieredStopAtLevel=1 -g -encoding UTF-8 -d library "$@"; }
mapfile -t own < <(find "$here/library" -name '*.java' | sort)
compile --patch-module java.base="$here/library" "${own[@]}"
compile -cp ecj/classes "$here"/compiler/*.java "$here"/../../sdk/java/tankharness/*.java
# A bot can name only these. A folder above a package counts as one.
(cd library && find java tankharness -type d | sort) >packages
mv packages library/

{
    printf '==== In the Java runtime: classes of OpenJDK 17.0.18, under the GPL 2 with the Classpath Exception.\n'
    printf 'They are from %s, which holds their source as lib/jvm/lib/src.zip.\n' $JDK
    printf 'The whole source is at https://github.com/openjdk/jdk17u, with the tag jdk-17.0.18-ga.\n\n'
    cat jdk/lib/jvm/legal/java.base/{LICENSE,ASSEMBLY_EXCEPTION,ADDITIONAL_LICENSE_INFO,unicode.md}
    printf '\n==== In the Java runtime: the Eclipse compiler, under the Eclipse Public License 2.0.\n'
    printf 'It is from %s.\n' $ECJ
    printf 'Its source is https://snapshot.debian.org/package/eclipse-jdt-core/3.32.0%%2Beclipse4.26-2/.\n\n'
    cat ecj/usr/share/doc/libeclipse-jdt-core-java/copyright
} >java-runtime-licences.txt
