#!/usr/bin/env bash
# manual.sh FOLDER: builds the manual there, as a site that can be searched and needs no server.
# Students get it with a release, so it leaves the tutorials' solutions out.
set -euo pipefail
mkdir -p "$1"
out=$(cd "$1" && pwd)
cd "$(dirname "$0")/.."
if ! command -v mdbook >/dev/null; then
    scripts/tools.sh
    [ -x target/mdbook/bin/mdbook ] || .ci/conda-install target/tools "$PWD/target/mdbook" mdbook=0.5.2
    PATH=$PWD/target/mdbook/bin:$PATH
fi

book=$(mktemp -d)
trap 'rm -rf "$book"' EXIT
mkdir "$book/src"
cp book.toml "$book"
# Each file that a page links to keeps its place, so that the links work here as they do in the source.
{
    printf '%s\n' docs ./*.md LICENSE-*
    grep -ohE '\]\(\.\./\.\./[^)#]+' docs/*/*.md | cut -c9-
    grep -ohE '\]\([a-z.]+/[^)#]+' ./*.md | cut -c3-
} | sort -u | tar -cf - -T - | tar -xf - -C "$book/src"
sed -E 's|\]\(|](docs/|; s|docs/\.\./||' docs/SUMMARY.md >"$book/src/SUMMARY.md"
# mdBook has its own name for the page of contents.
sed 's|docs/SUMMARY\.md|toc.html|' README.md >"$book/src/README.md"
cat >"$book/src/docs/instructors/solution.md" <<'PAGE'
# The solutions

They are left out of a release. Instructors will find them in the project's source, in `docs/instructors/solution.md`.
PAGE
mdbook build "$book" --dest-dir "$out"
