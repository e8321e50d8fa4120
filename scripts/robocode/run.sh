#!/usr/bin/env bash
# Times one headless duel in Debian's Robocode, for the benchmark to compare with:
#   ROBOCODE_COMMAND=$PWD/scripts/robocode/run.sh cargo bench --bench speed -- core
# The last line has the turns a second after the warm-up, by the clock and by processor time.
# Settings: BOTS, WIDTH, HEIGHT, WARMUP_S, MEASURE_S and JAVA_OPTS.
# It needs Debian 12, and installs Robocode and Java 17 if they are missing.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
jar=/usr/share/java/robocode.jar

packages=(robocode)
command -v javac >/dev/null || packages+=(default-jdk-headless)
"$here/../../.ci/apt-install" "${packages[@]}" >&2

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir "$work/config" "$work/robots" "$work/classes"
cp -r /usr/share/games/robocode/robots/sample "$work/robots/"
# Only the GUI checks for new versions; a future date turns that off too.
# A fixed allowance for a turn, in nanoseconds, skips the 5 s that Robocode would take to choose one.
cat > "$work/config/robocode.properties" <<'P'
robocode.versionchecked=01/01/2999 0\:00\:00
robocode.cpu.constant=3500000
P
javac -J-XX:-UsePerfData -cp "$jar" -d "$work/classes" "$here/Bench.java"

read -ra java_options <<<"${JAVA_OPTS:-}"
# Where that is allowed, it runs with no network at all.
nonet=()
if unshare -n true 2>/dev/null; then nonet=(unshare -n); fi
echo "robocode $(dpkg-query -W -f '${Version}' robocode), $(nproc) cpus, load $(cut -d' ' -f1 /proc/loadavg)"
# Debian's launcher lacks these --add-opens (upstream's has them) and fails on Java 17.
"${nonet[@]}" java -Xmx512M -XX:-UsePerfData "${java_options[@]}" \
  --add-opens=java.base/sun.net.www.protocol.jar=ALL-UNNAMED \
  --add-opens=java.base/java.lang.reflect=ALL-UNNAMED \
  --add-opens=java.desktop/sun.awt=ALL-UNNAMED \
  -Djava.awt.headless=true -Djava.io.tmpdir="$work" -Duser.home="$work" -DWORKINGDIRECTORY="$work" \
  -cp "$jar:$work/classes" Bench "$work" "${BOTS:-sample.Tracker,sample.Crazy}" \
  "${WIDTH:-800}" "${HEIGHT:-600}" "${WARMUP_S:-15}" "${MEASURE_S:-5}" 2>"$work/stderr" \
  || { cat "$work/stderr" >&2; exit 1; }
