from typing import NoReturn

def read(name: str, /) -> bytes | None:
    """A module of the library, or a part of the script. docs/development/python.md names them."""

def fault(message: bytes, /) -> NoReturn:
    """Ends the match with this message; before any match, refuses the script."""

def place(file: str, line: int, /) -> None:
    """Says which line the next fault is about."""
