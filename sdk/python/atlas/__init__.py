"""Memory Atlas.

On your turn, recite the whole sequence of places and add an unused one that starts with the last
letter of the last. You are told only what is new, so remembering the sequence is your job.

A place is a string in the letters a to z only, such as "newzealand".

    import atlas

    sequence = []

    def take_turn():
        sequence.extend(atlas.new_places())
        for place in atlas.starting_with(sequence[-1][-1]):
            if place not in sequence:
                atlas.recite(sequence)
                atlas.add_place(place)
                sequence.append(place)
                return
        atlas.declare()
"""

from __future__ import annotations

from collections.abc import Iterable
from enum import IntEnum

from . import _abi
from ._abi import add_place, declare, fuel_left
from ._abi import id as id
from ._dictionary import dictionary, letter_score, points, starting_with
from ._practice import Practice, practice

# `id` is left out, since it would hide Python's own. `seat` is the same function.
__all__ = [
    "Practice", "Status", "add_place", "declare", "dictionary", "letter_score", "new_places",
    "opponent_score", "opponent_status", "points", "practice", "recite", "score", "seat",
    "starting_with", "status", "fuel_left",
]  # fmt: skip

seat = id


class Status(IntEnum):
    """Whether a player still takes turns."""

    PLAYING = 0
    LOCKED_OUT = 1
    """They failed a turn, and sit out until the other player declares."""
    DECLARED = 2
    """Their score is final."""


def new_places() -> list[str]:
    """The places that others have added since your last turn, oldest first.

    On your first turn the opening place leads. Your own places are never in it.
    """
    return _abi.new_places().split()


def recite(sequence: Iterable[str]) -> None:
    """Recites the sequence so far, from the opening place on, without the place that you add."""
    _abi.recite(sequence if isinstance(sequence, str) else "\n".join(sequence))


def score(seat: int | None = None) -> int:
    """Your points so far, or those of the player in `seat`."""
    return _abi.score(id() if seat is None else seat)


def status(seat: int) -> Status:
    """Whether the player in `seat` still takes turns."""
    return Status(_abi.status(seat))


def opponent_score() -> int:
    """The other player's points so far."""
    return score(1 - id())


def opponent_status() -> Status:
    """Whether the other player still takes turns. If not, you take them all."""
    return status(1 - id())
