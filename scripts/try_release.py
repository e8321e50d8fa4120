"""try_release.py FILE...: installs each archive or wheel as a newcomer would, and plays with it.

Each gets an empty home folder, outside the checkout. With `--program PATH` it tries a harness that
is installed already, and that need not have the runtimes.
"""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
STARTERS = ROOT / "harness/core/src/languages"
LATER_MATCHES = 5


class Newcomer:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        (folder / "home").mkdir()
        kept = {
            key: value
            for key, value in os.environ.items()
            if not key.startswith(("HARNESS_", "XDG_"))
        }
        homes = ["HOME", "USERPROFILE", "APPDATA", "LOCALAPPDATA"]
        self.environment = kept | {name: str(folder / "home") for name in homes}
        # It stands in for a browser, and ends at once.
        self.environment["BROWSER"] = "hostname" if os.name == "nt" else "true"

    def run(self, *command: str | Path) -> str:
        """Gives all that it printed."""
        done = subprocess.run(
            command,
            cwd=self.folder,
            env=self.environment,
            check=False,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        if done.returncode != 0:
            sys.exit(f"{command} failed:\n{done.stdout}")
        return done.stdout

    def install(self, file: Path) -> Path:
        """Gives the program."""
        if file.suffix != ".whl":
            shutil.unpack_archive(file, self.folder / "unpacked")
            (program,) = (self.folder / "unpacked").glob("*/harness*")
            return program
        self.run(sys.executable, "-m", "venv", "venv")
        scripts = self.folder / "venv" / ("Scripts" if os.name == "nt" else "bin")
        self.run(scripts / "python", "-m", "pip", "install", "--no-index", file)
        self.run(scripts / "python", "-c", "import tank, snark, atlas; tank.practice")
        return scripts / "harness"

    def play_scripts(self, program: Path) -> None:
        shutil.copy(STARTERS / "python/starters/tank.py", self.folder / "class/first.py")
        shutil.copy(STARTERS / "java/starters/tank/Bot.java", self.folder / "class/Second.java")
        times = []
        for bot in ["first.py"] * (1 + LATER_MATCHES) + ["Second.java"]:
            start = time.perf_counter()
            if "Compiling" in self.run(program, "match", f"class/{bot}", "--seed", "1"):
                sys.exit(f"{bot} had to wait for its runtime to be compiled")
            times.append(time.perf_counter() - start)
        ratio = times[0] / statistics.median(times[1:-1])
        print(f"  the first Python match: {times[0]:.2f} s, {ratio:.2f} times a later one")


def try_one(file: Path, is_installed: bool) -> None:
    print(file.name)
    with tempfile.TemporaryDirectory() as folder:
        newcomer = Newcomer(Path(folder))
        program = file if is_installed else newcomer.install(file)
        Path(folder, "class").mkdir()
        for bot in ["hunter", "kiter"]:
            shutil.copy(next((ROOT / "bots").glob(f"**/{bot}.wasm")), Path(folder, "class"))
        if not is_installed:
            newcomer.play_scripts(program)
            newcomer.run(program, "manual")
        newcomer.run(program, "tournament", "class", "--matches", "4", "--out", "run")
        ranked = len(Path(folder, "run/standings.csv").read_bytes().splitlines()) - 1
        if ranked != len(list(Path(folder, "class").iterdir())):
            sys.exit(f"only {ranked} bots were ranked")
        print(f"  a tournament ranked {ranked} bots")


if __name__ == "__main__":
    files = [Path(word).resolve() for word in sys.argv[1:] if word != "--program"]
    if not files:
        sys.exit(__doc__)
    for given in files:
        try_one(given, "--program" in sys.argv)
