"""A swamp for unit tests."""

import sys
from collections.abc import Callable
from typing import NamedTuple

from ._hint import Hint

# Fuel is not counted here, but each call of `fuel_left` takes a hundredth of this.
FUEL = 10_000_000


class Practice(NamedTuple):
    """What a bot did in `practice`."""

    killed: bool
    shots: list[tuple[int, int]]
    """The cells that it shot at, in order."""


class _HuntIsOver(BaseException):
    """Not an Exception, which the bot might catch."""


class _Swamp:
    def __init__(self, snark: tuple[int, int], grid_size: int, shots: int) -> None:
        self.grid_size, self.shots_left, self.has_given_up = grid_size, shots, False
        self.fuel = FUEL
        self.snark = self.checked(*snark)
        self.shots: list[tuple[int, int]] = []

    def checked(self, x: int, y: int) -> tuple[int, int]:
        if x not in range(self.grid_size) or y not in range(self.grid_size):
            raise ValueError(f"{(x, y)} is off the grid: x and y go from 0 to {self.grid_size - 1}")
        return x, y

    def shoot(self, x: int, y: int) -> Hint:
        if self is _NO_HUNT:
            raise RuntimeError("no hunt is on; play the bot with `harness match`, or `practice`")
        if self.has_given_up or self.snark in self.shots or self.shots_left == 0:
            raise _HuntIsOver
        if x == -1:
            self.has_given_up = True
            return Hint.NO_SHOT
        self.shots.append(self.checked(x, y))
        self.shots_left -= 1
        way = _sign(self.snark[0] - x), _sign(self.snark[1] - y)
        return next(hint for hint in Hint if hint >= 0 and (hint.dx, hint.dy) == way)


def _sign(number: int) -> int:
    return (number > 0) - (number < 0)


# What a bot's top level sees while a test imports it.
_NO_HUNT = _Swamp((0, 0), 10, 5)
swamp = _NO_HUNT


def practice(
    hunt: Callable[[], object], snark: tuple[int, int], grid_size: int = 10, shots: int = 5
) -> Practice:
    """Plays one hunt with the snark in the cell that you choose, in a test on your own computer.

    >>> import snark
    >>> def hunt():
    ...     for x in range(snark.grid_size()):
    ...         snark.shoot(x, 0)
    >>> practice(hunt, snark=(1, 0))
    Practice(killed=True, shots=[(0, 0), (1, 0)])
    >>> practice(hunt, snark=(5, 0)).killed
    False
    """
    global swamp
    if sys.platform == "wasi":
        raise RuntimeError("practice() is for tests on your own computer, and not for a match")
    played = swamp = _Swamp(snark, grid_size, shots)
    try:
        hunt()
    except _HuntIsOver:
        pass
    finally:
        swamp = _NO_HUNT
    return Practice(played.snark in played.shots, played.shots)
