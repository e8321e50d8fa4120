#!/usr/bin/env bash
# Builds the release for Windows, and tries it under Wine against the one for this machine.
# It needs Wine and MinGW (on Debian: wine, wine64 and gcc-mingw-w64-x86-64).
set -euo pipefail
cd "$(dirname "$0")/../.."
root=$PWD target=x86_64-pc-windows-gnu
scripts/need.sh curl jq python3 wine x86_64-w64-mingw32-gcc
rustup target add $target
work=$(mktemp -d)
export WINEPREFIX=$work/wine WINEDEBUG=-all
trap 'wineserver -k || true; rm -rf "$work"' EXIT
wineboot --init 2>/dev/null
system=$WINEPREFIX/drive_c/windows/system32
[ -f "$system/bcryptprimitives.dll" ] ||
    x86_64-w64-mingw32-gcc -shared -Wall -Werror -o "$system/bcryptprimitives.dll" scripts/wine/random.c -ladvapi32

archive=$(RUNNER=wine scripts/release.sh $target | grep '\.zip$')
cargo build --quiet --locked --release -p tank-harness
python3 -m zipfile --extract "$archive" "$work"
cd "$work"
program=$(echo "$work"/harness-*/harness.exe)
windows() { wine "$program" "$@"; }
linux() { "$root/target/release/harness" "$@"; }

mkdir class
starters=$root/harness/core/src/languages
cp "$root/tests/python/bots/chase.py" class/python.py
cp "$starters/java/starters/tank/Bot.java" class/java.java
cp "$root"/bots/hunter.wasm class/wasm.wasm
# A constant that differs from a file's name only by its capitals must not be taken for that file.
cp "$root"/sdk/java/examples/*.java "$root"/sdk/python/examples/*.py .
echo 'class Sizes { static final int STEPS = 1; }' >>Timekeeper.java

for match in class/{python.py,java.java,wasm.wasm} "Timekeeper.java planner.py --preset beacons"; do
    for system in windows linux; do
        # shellcheck disable=SC2086 # It holds several words.
        $system match $match --seed 7 --out $system.json 2>notes.txt >/dev/null || { cat notes.txt && exit 1; }
        [ $system = linux ] || ! grep Compiling notes.txt || exit 1
    done
    cmp windows.json linux.json
    echo "The same bytes: $match"
done

for system in windows linux; do
    $system grade class --seed 7 --csv $system.csv >/dev/null 2>notes.txt || { cat notes.txt && exit 1; }
    tr '\134' / <$system.csv | cut -d, -f1-8 >$system.grades
done
cmp windows.grades linux.grades
[ "$(wc -l <windows.grades)" = 4 ]
echo "The same grades"

windows serve course --listen 127.0.0.1:0 >served.txt 2>log.txt &
for _ in $(seq 60); do grep -q Listening served.txt || sleep 1; done
url=$(sed -n 's/^Listening on //p' served.txt | tr -d '\r')
ask() { curl --fail-with-body --silent --max-time 120 -H "Authorization: Bearer $1" "$url/api/v1/$2" "${@:3}"; }
staff=$(tr -d '\r\n' <course/instructor.token)
for bot in class/*; do
    token=$(ask "$staff" members --data "{\"name\": \"${bot##*.}\"}" | jq -r '.members[0].token')
    ask "$token" "submissions?filename=${bot#*/}" --data-binary "@$bot" | jq -e '.number == 1' >/dev/null
done
ask "$staff" grading --data '{}' >/dev/null
for _ in $(seq 120); do ask "$staff" results | jq -e '.running == null' >/dev/null || sleep 1; done
# An unchanged example gets no points until the instructor decides.
points=$(ask "$staff" results | jq -c '[.grading.grades[].points] | sort')
jq -e '. == [null, 20, 100]' <<<"$points" >/dev/null || { echo "Wrong points: $points" && exit 1; }
echo "A lab took three bots, and graded them"
