"""Installs packages from conda-forge where there is no micromamba: conda_install.py FOLDER SPEC...

Rattler is the conda project's own client library, and pip can install it.
"""

import asyncio
import os
import sys

from rattler import VirtualPackage, install, solve


async def main(folder: str, specs: list[str]) -> None:
    records = await solve(["conda-forge"], specs, virtual_packages=VirtualPackage.detect())
    await install(records, target_prefix=folder, show_progress=False)


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], sys.argv[2:]))
    # Rattler's threads outlive the work, and sometimes crash Python's usual way of shutting down.
    os._exit(0)
