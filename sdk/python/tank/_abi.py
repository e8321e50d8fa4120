"""Answers from the practice field, in place of the harness. `_abi.pyi` describes each function."""

import math

from ._geometry import Direction, Pose, Rotation
from ._grid import Cell
from ._practice import field

_OWN, _ENEMY = 0, 1


def _pose(seat: int) -> Pose:
    if seat not in (_OWN, _ENEMY):
        raise ValueError(f"there is no target {seat!r}; the targets are 0 and 1")
    return field().enemy if seat else field().own


def move(direction: int, /) -> None:
    if direction in range(len(Direction)):
        played = field().take("move")
        x, y = played.map.walls.moved(played.own.position, direction)
        played.own = Pose(x, y, played.own.gun_angle)


def rotateTurret(rotation: int, /) -> None:
    if rotation in (Rotation.LEFT, Rotation.RIGHT):
        played = field().take("rotate")
        played.own = played.own.rotated(rotation)


def fire() -> None:
    if target_insight() and not (field().map.reload_ticks and reloading(_OWN)):
        field().take("fire").shots.append(field().tick)


def wait() -> None:
    field().wait()


def tick() -> int:
    return field().tick


def max_ticks() -> int:
    return field().last_tick


def fuel_left() -> int:
    return field().spend_fuel()


def beacon_ticks() -> int:
    return field().map.beacon_ticks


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
    return field().map.walls.sees(_pose(_OWN), _pose(seat).position) and seat != _OWN


def target_insight() -> bool:
    return insight(_ENEMY)


def wall(column: int, row: int, /) -> bool:
    return (column, row) in field().map.walls


def beacon(column: int, row: int, /) -> int:
    played, cell = field(), Cell(column, row)
    return played.map.beacons.get(cell, 0) if played.returns.get(cell, 0) < played.tick else 0


def score(seat: int, /) -> int:
    return field().scores[seat]


def reloading(seat: int, /) -> int:
    played = field()
    if seat != _OWN or not played.shots:
        return 0
    return max(0, played.shots[-1] + played.map.reload_ticks + 1 - played.tick)


def _draw_nothing(*shape: object) -> None:
    """Nobody watches a practice."""


draw_line = draw_circle = draw_label = _draw_nothing
