"""build.py RELEASE VERSION TARGET OUT: packs a release's folder as a wheel, and prints its name."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).parent
ROOT = HERE.parent.parent

# The musl program is static, so it runs with any C library.
PLATFORMS = {
    "x86_64-unknown-linux-musl": ["manylinux_2_17_x86_64", "musllinux_1_2_x86_64"],
    "x86_64-unknown-linux-gnu": ["linux_x86_64"],
    "aarch64-apple-darwin": ["macosx_11_0_arm64"],
    "x86_64-apple-darwin": ["macosx_10_12_x86_64"],
    "x86_64-pc-windows-msvc": ["win_amd64"],
    "x86_64-pc-windows-gnu": ["win_amd64"],
}

LICENCE = (
    "(MIT OR Apache-2.0) AND Unicode-3.0 AND PSF-2.0"
    " AND GPL-2.0-only WITH Classpath-exception-2.0 AND EPL-2.0"
)

DESCRIPTION = """\
A contest harness for a first programming course. Students write a tank in Python or Java, and
`harness` plays it in a sandbox, shows the match, grades it and ranks a class.

This package has the program `harness`, and the modules `tank`, `snark` and `atlas`, which let an
editor complete a bot and let its unit tests run. Start with `harness manual`.
"""


def write_metadata(folder: Path, release: Path, version: str, target: str) -> None:
    (folder / "licenses").mkdir(parents=True)
    licences = sorted([*release.glob("LICENSE-*"), *release.glob("*-licences.txt")])
    for licence in licences:
        shutil.copy(licence, folder / "licenses")
    metadata = [
        "Metadata-Version: 2.4",
        "Name: tank-harness",
        f"Version: {version}",
        "Summary: Plays, grades and ranks students' tank bots",
        f"License-Expression: {LICENCE}",
        *(f"License-File: {licence.name}" for licence in licences),
        "Requires-Python: >=3.9",
        "Description-Content-Type: text/markdown",
        "",
        DESCRIPTION,
    ]
    tags = [f"Tag: py3-none-{platform}" for platform in PLATFORMS[target]]
    files = {
        "METADATA": metadata,
        "WHEEL": ["Wheel-Version: 1.0", "Generator: tank-harness", "Root-Is-Purelib: false", *tags],
        "entry_points.txt": ["[console_scripts]", "harness = tank_harness.__main__:main"],
    }
    for name, lines in files.items():
        (folder / name).write_bytes("\n".join([*lines, ""]).encode())


def main(release: str, version: str, target: str, out: str) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        tree, packed = Path(temporary, "tree"), Path(temporary)
        shutil.copytree(release, tree / "tank_harness")
        shutil.copy(HERE / "launcher.py", tree / "tank_harness/__main__.py")
        (tree / "tank_harness/__init__.py").touch()
        for game in ["tank", "snark", "atlas"]:
            leftovers = shutil.ignore_patterns("__pycache__")
            shutil.copytree(ROOT / "sdk/python" / game, tree / game, ignore=leftovers)
        write_metadata(tree / f"tank_harness-{version}.dist-info", Path(release), version, target)
        command = [sys.executable, "-m", "wheel", "pack", str(tree), "--dest-dir", temporary]
        subprocess.run(command, check=True, stdout=sys.stderr)
        (wheel,) = packed.glob("*.whl")
        shutil.copy(wheel, out)
        sys.stdout.write(wheel.name)


if __name__ == "__main__":
    main(*sys.argv[1:])
