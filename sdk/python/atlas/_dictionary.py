"""The places that may be named, and what they score. The harness is asked once a match."""

from __future__ import annotations

from bisect import bisect_left
from functools import cache

from . import _abi


@cache
def _places() -> list[str]:
    return _abi.dictionary().split()


@cache
def _letter_scores() -> dict[str, int]:
    return {letter: _abi.letter_score(ord(letter)) for letter in "abcdefghijklmnopqrstuvwxyz"}


def forget() -> None:
    _places.cache_clear()
    _letter_scores.cache_clear()


def dictionary() -> list[str]:
    """Every place that may be named, used or not, sorted. The list is yours to change."""
    return _places().copy()


def starting_with(letter: str) -> list[str]:
    """The places whose names start with a lower-case `letter`, sorted."""
    places = _places()
    return places[bisect_left(places, letter) : bisect_left(places, letter + "~")]


def letter_score(letter: str | int) -> int:
    """The points of a letter from a to z, or of its code: 1 to 10, more for rarer ones."""
    return _abi.letter_score(letter if isinstance(letter, int) else ord(letter))


def points(place: str) -> int:
    """What adding a place of the dictionary scores: the sum of its letters."""
    return sum(map(_letter_scores().__getitem__, place))
