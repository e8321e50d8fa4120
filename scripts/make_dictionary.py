#!/usr/bin/env python3
"""Makes the Memory Atlas place list, and its licence notice, from Unicode CLDR. Needs npm.

A seed's opening place and every letter's score follow from the list, so a change to it changes
matches: raise ENGINE_VERSION with it.
"""

import argparse
import base64
import hashlib
import json
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any

OUT = Path(__file__).resolve().parent.parent / "harness" / "games" / "src" / "atlas"

CLDR_VERSION = "48.2.0"
SHA512 = {
    "cldr-core": "zfmLothncSwfv2jlevoSrgI2VGgH8SDGHXst6jUEotHA"
    "8nq9Igeg9jzdJDFtBso9pgJuG89DK16TzrmZDdo2Bg==",
    "cldr-localenames-full": "4o0paYDz0UXhfhChAVFkmVl2CP0YTSEqE6WrC0fNafaS"
    "C5u5DAXphxH3SZ1Ujczarikr8DToKZfiok6EqWLdNQ==",
    "cldr-subdivisions-full": "UPGETKyPhuWAGZDNwN38KZA+mDrp7TDIyLoNqAdoZ9LU"
    "QxqChFx9AAsA4mZfeWdO5ev1hcRO4NIoBGzRwk6wHA==",
}

# Antarctica comes with the two-letter regions.
CONTINENTS = {"002", "003", "005", "009", "142", "150"}
NOT_PLACES = {"EU", "EZ", "UN", "QO", "XA", "XB", "ZZ"}

# Nobody says these words, and they would change the last letter.
ADMINISTRATIVE = re.compile(
    r" (SAR China|County|Region|District|Division|Province|Municipality|Oblast|oblysy|Krai|Okrug"
    r"|[Nn]ovads|(Autonomous|Chartered) Community)$"
)

# A name made of these words alone means nothing without its country.
GENERIC = re.compile(
    r"((north|south|east|west)(ern)?|nord|sud|est|ouest|centr(al|ale|e)|far|upper|lower|capital"
    r"|federal|province|territory|dependencies|area|coast|littoral|lakes|plateaux?|river|bank"
    r"|peninsula|borders|highlands|[\W\d])*",
    re.IGNORECASE,
)

RENAMED = {
    "Bay, Somalia": "Bay",
    "Congo - Brazzaville": "Congo-Brazzaville",
    "Congo - Kinshasa": "Congo-Kinshasa",
    "Gwangju City": "Gwangju",
    "Mexico State": "State of Mexico",
    "Prague, Hlavní mešto": "Prague",
    "Southern Nations, Nationalities, and Peoples": "Southern Nations",
    "Valencian Community": "Valencia",
    "Zanzibar Central/South": "Zanzibar South",
    "Zanzibar Urban/West": "Zanzibar West",
}

# What players will type and CLDR lacks, or the cleaning would drop.
ADDED = """
America; Bali; Britain; Burgundy; Burma; Central America; Congo; Corsica; District of Columbia;
Democratic Republic of the Congo; Great Britain; Holland; Inner Mongolia; Kashmir; Korea; Macau;
Macedonia; Navarre; Normandy; Northern Territory; Orissa; Provence; Republic of the Congo;
Saint Vincent and the Grenadines; UAE; United States of America; USA; Vatican; Zanzibar
"""


def fetch(package: str, folder: Path) -> Path:
    npm = shutil.which("npm") or sys.exit("npm is needed to fetch CLDR; install Node.js")
    command = [npm, "pack", "--silent", f"{package}@{CLDR_VERSION}"]
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    archive = folder / f"{package}-{CLDR_VERSION}.tgz"
    if hashlib.sha512(archive.read_bytes()).digest() != base64.b64decode(SHA512[package]):
        sys.exit(f"{archive.name} is not the file that this script was written for")
    return archive


def read_text(archive: Path, name: str) -> str:
    with tarfile.open(archive) as tar:
        member = tar.extractfile(f"package/{name}") or sys.exit(f"{name} is not a file")
        return member.read().decode()


def read_json(archive: Path, name: str) -> Any:
    return json.loads(read_text(archive, name))


def regions(locale_names: Path) -> Iterator[str]:
    """Continents, countries and territories, with their short and variant names."""
    english = read_json(locale_names, "main/en/territories.json")["main"]["en"]
    for label, name in english["localeDisplayNames"]["territories"].items():
        code = label.split("-")[0]
        if code in CONTINENTS or (code.isalpha() and code not in NOT_PLACES):
            yield name


def states(core: Path, subdivisions: Path) -> Iterator[str]:
    """The subdivisions that lie directly under a country."""
    english = read_json(subdivisions, "subdivisions/en/en.json")["subdivisions"]
    names = english["localeDisplayNames"]["subdivisions"]
    containment = read_json(core, "supplemental/subdivisionContainment.json")["supplemental"]
    for parent, children in containment["subdivisionContainment"].items():
        if parent.isupper():
            yield from (names[code] for code in children["_contains"] if code in names)


def cleaned(name: str) -> str:
    name = re.sub(r"[²†]|\(.*\)", "", RENAMED.get(name, name))
    name = name.replace("&", "and").replace("St. ", "Saint ").replace("’", "'")
    return ADMINISTRATIVE.sub("", " ".join(name.split()))


def letters(name: str) -> str:
    return "".join(filter(str.isalpha, unicodedata.normalize("NFD", name.lower())))


def make() -> dict[str, str]:
    """The text of each file, by name."""
    with tempfile.TemporaryDirectory() as folder:
        core, locale_names, subdivisions = (fetch(package, Path(folder)) for package in SHA512)
        found = [*regions(locale_names), *states(core, subdivisions)]
        notice = read_text(core, "LICENSE")
    names = [name for name in map(cleaned, found) if not GENERIC.fullmatch(name)]
    names += (name.strip() for name in ADDED.split(";"))
    # Countries come first, so theirs is the spelling that stays.
    spellings: dict[str, str] = {}
    for name in names:
        spellings.setdefault(letters(name), name)
    places = "".join(f"{name}\n" for _, name in sorted(spellings.items()))
    return {"places.txt": places, "LICENSE-UNICODE": notice}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="compare instead of writing")
    check = parser.parse_args().check
    for name, text in make().items():
        if not check:
            (OUT / name).write_bytes(text.encode())
        elif (OUT / name).read_text(encoding="utf-8") != text:
            sys.exit(f"{name} is stale; run scripts/make_dictionary.py")


if __name__ == "__main__":
    main()
