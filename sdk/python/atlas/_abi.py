"""Answers from the practice turn, in place of the harness. `_abi.pyi` describes each function."""

from collections import Counter

from ._practice import FUEL, turn

_MAX_LETTER_SCORE = 10


def id() -> int:
    return 0


def dictionary() -> str:
    return "\n".join(turn().dictionary)


def letter_score(letter: int, /) -> int:
    counts = Counter("".join(turn().dictionary))
    if not ord("a") <= letter <= ord("z"):
        return 0
    if not counts[chr(letter)]:
        return _MAX_LETTER_SCORE
    return min(_MAX_LETTER_SCORE, (max(counts.values()) // counts[chr(letter)]).bit_length())


def new_places() -> str:
    return "\n".join(turn().new_places)


def score(seat: int, /) -> int:
    return 0


def status(seat: int, /) -> int:
    return 0


def recite(lines: str, /) -> None:
    turn().answer = turn().answer._replace(recital=lines.splitlines())


def add_place(place: str, /) -> None:
    turn().answer = turn().answer._replace(place=place)


def declare() -> None:
    turn().answer = turn().answer._replace(declared=True)


def fuel_left() -> int:
    turn().fuel = max(0, turn().fuel - FUEL // 100)
    return turn().fuel
