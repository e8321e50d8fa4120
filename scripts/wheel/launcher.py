"""Starts the program, which lies here so that it finds its runtimes beside it."""

import os
import sys


def main() -> None:
    program = os.path.join(os.path.dirname(os.path.abspath(__file__)), "harness")
    if sys.platform == "win32":
        import signal
        import subprocess

        # Windows cannot replace a process. Ctrl-C reaches the program too, which then ends.
        signal.signal(signal.SIGINT, lambda number, frame: None)
        sys.exit(subprocess.call([f"{program}.exe", *sys.argv[1:]]))
    os.execv(program, [program, *sys.argv[1:]])


if __name__ == "__main__":
    main()
