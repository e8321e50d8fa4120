"""The Snark hunt.

The snark hides in one cell of a square grid. `(0, 0)` is the bottom left, and north is towards
larger y. Every miss tells you which way it lies.

    import snark

    def hunt():
        x, y = 0, 0
        while snark.shots_left() > 0:
            hint = snark.shoot(x, y)
            x, y = x + hint.dx, y + hint.dy
"""

from . import _abi
from ._abi import fuel_left, grid_size, shots_left
from ._hint import Hint
from ._practice import Practice, practice

__all__ = [
    "Hint",
    "Practice",
    "fuel_left",
    "give_up",
    "grid_size",
    "practice",
    "shoot",
    "shots_left",
]


def shoot(x: int, y: int) -> Hint:
    """Shoots at a cell. A hit or the last miss ends the hunt, and a later shot stops your bot.

    A cell off the grid is a fault, except that an x of -1 gives up.
    """
    return Hint(_abi.shoot(x, y))


def give_up() -> None:
    """Ends the hunt, and the snark wins. Returning without a hit does the same."""
    _abi.shoot(-1, -1)
