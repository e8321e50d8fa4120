"""Answers from the practice swamp, in place of the harness. `_abi.pyi` describes each function."""

from . import _practice


def grid_size() -> int:
    return _practice.swamp.grid_size


def shots_left() -> int:
    return _practice.swamp.shots_left


def shoot(x: int, y: int, /) -> int:
    return _practice.swamp.shoot(x, y)


def fuel_left() -> int:
    _practice.swamp.fuel = max(0, _practice.swamp.fuel - _practice.FUEL // 100)
    return _practice.swamp.fuel
