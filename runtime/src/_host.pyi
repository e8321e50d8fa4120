from typing import NoReturn

def read(name: str, /) -> bytes | None:
    """A module of the library, the script (`__main__`), or the names of its games (`__games__`)."""

def fault(message: bytes, /) -> NoReturn:
    """Ends the match with this message; before any match, refuses the script."""
