"""Answers from the practice swamp, in place of the harness. `_abi.pyi` describes each function."""

from . import _practice


def grid_size() -> int:
    return _practice.swamp.grid_size


def shots_left() -> int:
    return _practice.swamp.shots_left


def shoot(x: int, y: int, /) -> int:
    return _practice.swamp.shoot(x, y)
