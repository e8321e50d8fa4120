"""One turn of Memory Atlas, for unit tests."""

import sys
from collections.abc import Callable, Iterable
from typing import NamedTuple, Optional

# Fuel is not counted here, but each call of `fuel_left` takes a hundredth of this.
FUEL = 1_000_000_000


class Practice(NamedTuple):
    """What a bot answered in `practice`."""

    recital: list[str]
    place: str
    """The place that it added, or an empty string."""
    declared: bool


class _Turn:
    def __init__(self, dictionary: Iterable[str], new_places: Iterable[str]) -> None:
        self.dictionary, self.new_places = sorted(set(dictionary)), list(new_places)
        self.fuel = FUEL
        self.answer = Practice([], "", False)
        for name in self.dictionary:
            if not (name.isascii() and name.isalpha() and name.islower()):
                raise ValueError(f"write {name!r} in the letters a to z only, like 'newzealand'")
        for name in self.new_places:
            if name not in self.dictionary:
                raise ValueError(f"add the new place {name!r} to the dictionary")


_turn: Optional[_Turn] = None


def turn() -> _Turn:
    if _turn is None:
        raise RuntimeError(
            "no match is on; play the bot with `harness match`, or test it with `practice`, "
            "which answers only the calls that `take_turn` makes"
        )
    return _turn


def practice(
    take_turn: Callable[[], object], dictionary: Iterable[str], new_places: Iterable[str]
) -> Practice:
    """Gives `take_turn` one turn in a test on your own computer, and returns its answer unjudged.

    `new_places` is what the bot is told. Letters score by the real rule, both players have 0
    points, and the opponent is playing.

    >>> import atlas
    >>> def take_turn():
    ...     heard = atlas.new_places()
    ...     atlas.recite(heard)
    ...     atlas.add_place(atlas.starting_with(heard[-1][-1])[0])
    >>> practice(take_turn, dictionary=["utah", "peru", "uganda"], new_places=["peru"])
    Practice(recital=['peru'], place='uganda', declared=False)
    """
    global _turn
    if sys.platform == "wasi":
        raise RuntimeError("practice() is for tests on your own computer, and not for a match")
    # That module asks this one for its answers.
    from ._dictionary import forget

    forget()
    played = _turn = _Turn(dictionary, new_places)
    try:
        take_turn()
    finally:
        _turn = None
    return played.answer
