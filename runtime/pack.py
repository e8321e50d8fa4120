"""pack.py LINKED LIB OUT: adds the compiled library to the linked interpreter, as custom sections.

It must be run by the very version of CPython that was built, since bytecode differs between them.
"""

import marshal
import sys
from collections.abc import Iterator
from pathlib import Path

HERE = Path(__file__).parent
# The host reads the sections whose names start so.
SECTION_PREFIX = "python_v1:"
# It asks the host for the cheaper way to count fuel.
ESTIMATE_SECTION = "estimated_fuel_v1"

# The interpreter has its own `_abi` modules. The SDK's stand in for them in unit tests.
LEFT_OUT = {"_abi", "examples"}

# Those that are frozen into the interpreter, such as os and abc, need no place here.
STANDARD_MODULES = """
    __future__ _colorize _compat_pickle _opcode_metadata _py_abc _pydecimal _strptime
    _threading_local _weakrefset ast base64 bisect calendar collections colorsys contextlib
    contextvars copy copyreg csv dataclasses datetime decimal difflib dis encodings.aliases
    encodings.ascii encodings.cp1252 encodings.latin_1 encodings.raw_unicode_escape
    encodings.unicode_escape encodings.utf_16 encodings.utf_8 encodings.utf_8_sig encodings enum
    fnmatch fractions functools gettext graphlib heapq importlib importlib._abc inspect json
    json.decoder json.encoder json.scanner keyword linecache locale logging numbers opcode operator
    pickle pprint queue random re re._casefix re._compiler re._constants re._parser reprlib
    statistics string struct textwrap threading timeit token tokenize traceback types typing
    warnings weakref
"""


def sources(lib: Path) -> Iterator[tuple[str, Path]]:
    for name in STANDARD_MODULES.split():
        path = lib.joinpath(*name.split("."))
        yield name, path / "__init__.py" if path.is_dir() else path.with_suffix(".py")
    for root in (HERE / "src", HERE.parent / "sdk" / "python"):
        for path in (it for it in root.rglob("*.py") if not {it.stem, it.parent.name} & LEFT_OUT):
            parts = path.relative_to(root).with_suffix("").parts
            yield ".".join(parts).removesuffix(".__init__"), path


def leb128(number: int) -> bytes:
    rest = number >> 7
    return bytes([number & 0x7F | 0x80]) + leb128(rest) if rest else bytes([number])


def section(title: str, data: bytes) -> bytes:
    content = leb128(len(title)) + title.encode() + data
    return b"\0" + leb128(len(content)) + content


def module(name: str, path: Path) -> bytes:
    """Holds whether the module is a package, as one byte, and then its code."""
    code = compile(path.read_bytes(), f"<{name}>", "exec", dont_inherit=True, optimize=2)
    return section(SECTION_PREFIX + name, bytes([path.stem == "__init__"]) + marshal.dumps(code))


def main(linked: Path, lib: Path, out: Path) -> None:
    library = b"".join(module(name, path) for name, path in sorted(sources(lib)))
    out.write_bytes(linked.read_bytes() + section(ESTIMATE_SECTION, b"") + library)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
