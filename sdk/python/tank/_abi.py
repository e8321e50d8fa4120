"""Answers from the practice field, in place of the harness. `_abi.pyi` describes each function."""

import math

from ._geometry import Direction, Pose, Rotation
from ._practice import field

_OWN, _ENEMY = 0, 1


def _pose(seat: int) -> Pose:
    if seat not in (_OWN, _ENEMY):
        raise ValueError(f"there is no target {seat!r}; the targets are 0 and 1")
    return field().enemy if seat else field().own


def move(direction: int, /) -> None:
    if direction in range(len(Direction)):
        field().take("move").own = field().own.moved(direction)


def rotateTurret(rotation: int, /) -> None:
    if rotation in (Rotation.LEFT, Rotation.RIGHT):
        field().take("rotate").own = field().own.rotated(rotation)


def fire() -> None:
    if target_insight():
        field().take("fire").shots.append(field().tick)


def wait() -> None:
    field().wait()


def tick() -> int:
    return field().tick


def id() -> int:
    return _OWN


def xcord() -> int:
    return target_xpos(_OWN)


def ycord() -> int:
    return target_ypos(_OWN)


def gunposition() -> int:
    return target_gunposition(_OWN)


def gunslope() -> float:
    dx, dy = _pose(_OWN).gun_vector()
    return dy / dx if dx else math.copysign(math.inf, dy)


def distanceTo(x: int, y: int, /) -> float:
    return _pose(_OWN).position.distance_to((x, y))


def target_xpos(seat: int, /) -> int:
    return _pose(seat).x


def target_ypos(seat: int, /) -> int:
    return _pose(seat).y


def target_gunposition(seat: int, /) -> int:
    return _pose(seat).gun_angle


def target_destroyed(seat: int, /) -> bool:
    _pose(seat)
    return False


def inrange(seat: int, /) -> bool:
    return _pose(_OWN).in_range(_pose(seat).position)


def insight(seat: int, /) -> bool:
    return _pose(_OWN).sees(_pose(seat).position) and seat != _OWN


def target_insight() -> bool:
    return insight(_ENEMY)


def _draw_nothing(*shape: object) -> None:
    """Nobody watches a practice."""


draw_line = draw_circle = draw_label = _draw_nothing
