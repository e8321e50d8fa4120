#!/usr/bin/env bash
# Lints all Java that is not a sample program, with the compiler's own checks, and holds it to one layout.
set -euo pipefail

mapfile -t own < <(git ls-files '*.java' ':!runtime/java/vm/tests' ':!tests/fixtures' ':!scripts/robocode')
clang-format --style=file:runtime/java/.clang-format --dry-run --Werror "${own[@]}"

out=$(mktemp -d)
trap 'rm -rf "$out"' EXIT
lint() { target/java/jdk/lib/jvm/bin/javac -J-XX:TieredStopAtLevel=1 -Werror -encoding UTF-8 -d "$out" "$@"; }
lint -Xlint:all -Xdoclint:all,-missing sdk/java/*/*.java tests/student_tools/bots/*.java
for bot in harness/core/src/languages/java/{starters/*,examples}/Bot.java; do lint -Xlint:all -cp "$out" "$bot"; done
lint -Xlint:all -cp target/java/ecj/classes runtime/java/compiler/*.java
# A patch declares only what it uses of its class, and is never made.
mapfile -t patches < <(git ls-files 'runtime/java/library/*.java')
lint -Xlint:all,-serial,-exports --patch-module java.base=runtime/java/library "${patches[@]}"
