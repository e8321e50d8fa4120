"""The tank duel.

The field is 500 by 400 pixels, x to the right and y down. Gun angles are in degrees: 0 is down,
90 right, 180 up and 270 left.

In each tick a tank has one move, one turret step and one shot, in any order. An action that has
been used waits for the next tick. So a bot can do one tick's work in `maneuver`, and return:

    import tank

    def maneuver():
        tank.rotateTurret(tank.LEFT)
        tank.fire()

A script without `maneuver` runs from top to bottom, over as many ticks as it takes:

    while not tank.enemy_in_sight():
        tank.rotateTurret(tank.LEFT)
    tank.fire()

Your own actions show at once. You see the enemy as it stood when the tick began.

Under the beacons rules the field is a grid of 10 by 8 cells. Some are `walls`, which stop moves
and shots, and some hold `beacons`, which score. Under the classic rules there are none of either.
"""

from __future__ import annotations

from . import _abi
from ._abi import (
    beacon,
    beacon_ticks,
    fire,
    fuel_left,
    gunposition,
    gunslope,
    inrange,
    insight,
    max_ticks,
    move,
    rotateTurret,
    target_destroyed,
    target_gunposition,
    target_insight,
    target_xpos,
    target_ypos,
    tick,
    wait,
    wall,
    xcord,
    ycord,
)
from ._abi import id as id
from ._drawing import Color, draw_circle, draw_label, draw_line
from ._geometry import (
    AIM_TOLERANCE,
    CENTER,
    FIELD_HEIGHT,
    FIELD_WIDTH,
    GUN_LENGTH,
    MOVE_PIXELS,
    RANGE,
    TURN_DEGREES,
    WALL_MARGIN,
    Direction,
    Point,
    Pose,
    Rotation,
    angle_difference,
)
from ._grid import BEACON_REACH, CELL_PIXELS, CELLS, COLUMNS, ROWS, Cell, Walls
from ._practice import Practice, PracticeMap, practice

# `id` is left out, since it would hide Python's own. `seat` is the same function.
__all__ = [
    "AIM_TOLERANCE", "CENTER", "EAST", "FIELD_HEIGHT", "FIELD_WIDTH", "GUN_LENGTH", "LEFT",
    "MOVE_PIXELS", "NORTH", "RANGE", "RIGHT", "SOUTH", "TURN_DEGREES", "WALL_MARGIN", "WEST",
    "Color", "Direction", "Point", "Pose", "Practice", "Rotation",
    "angle_difference", "bearing_to", "distanceTo", "distance_to", "draw_circle", "draw_label",
    "draw_line", "drive", "enemy", "enemy_in_range", "enemy_in_sight", "enemy_position",
    "enemy_seat", "fire", "gun_angle", "gun_slope", "gun_tip", "gunposition", "gunslope", "inrange",
    "insight", "move", "pose", "position", "practice", "rotateTurret", "rotate_turret", "seat",
    "target", "target_destroyed", "target_gunposition", "target_insight", "target_xpos",
    "target_ypos", "tick", "wait", "xcord", "ycord",
    "BEACON_REACH", "CELLS", "CELL_PIXELS", "COLUMNS", "ROWS", "Cell", "PracticeMap", "Walls",
    "beacon", "beacons", "cell", "enemy_reloading", "enemy_score", "reloading", "score", "wall",
    "walls", "beacon_ticks", "fuel_left", "max_ticks",
]  # fmt: skip

NORTH = Direction.NORTH
EAST = Direction.EAST
SOUTH = Direction.SOUTH
WEST = Direction.WEST
LEFT = Rotation.LEFT
RIGHT = Rotation.RIGHT

# The names that the Rust SDK uses.
drive = move
rotate_turret = rotateTurret
seat = id
gun_angle = gunposition
gun_slope = gunslope
enemy_in_sight = target_insight


def position() -> Point:
    """The centre of your turret."""
    return Point(xcord(), ycord())


def pose() -> Pose:
    """Your position and gun angle together."""
    return Pose(xcord(), ycord(), gunposition())


def gun_tip() -> Point:
    """The end of your gun, to the nearest pixel."""
    return pose().gun_tip()


def distanceTo(x: float, y: float) -> float:
    """Pixels from you to `(x, y)`."""
    if isinstance(x, int) and isinstance(y, int):
        return _abi.distanceTo(x, y)
    return position().distance_to((x, y))


def distance_to(point: tuple[float, float]) -> float:
    """Pixels from you to `point`."""
    return distanceTo(*point)


def bearing_to(point: tuple[float, float]) -> float:
    """The gun angle that would point at `point`, from 0 up to 360."""
    return position().bearing_to(point)


def enemy_seat() -> int:
    """The other tank's seat, for the functions that ask for one."""
    return 1 - id()


def target(seat: int) -> Pose:
    """Where the tank in `seat` stands and points. One of the two is you."""
    return Pose(target_xpos(seat), target_ypos(seat), target_gunposition(seat))


def enemy() -> Pose:
    """Where the enemy stands and points."""
    return target(1 - id())


def enemy_position() -> Point:
    """The centre of the enemy's turret."""
    other = 1 - id()
    return Point(target_xpos(other), target_ypos(other))


def enemy_in_range() -> bool:
    """Whether the enemy is within 200 pixels. If it is, you are within its range too."""
    return inrange(1 - id())


def cell() -> Cell:
    """The cell that you are in."""
    return Cell.at((xcord(), ycord()))


def walls() -> Walls:
    """All the walls. They never change in a match."""
    return Walls(cell for cell in CELLS if wall(*cell))


def beacons() -> dict[Cell, int]:
    """The value of each beacon that is there now, row by row."""
    return {cell: value for cell in CELLS if (value := beacon(*cell))}


def score(seat: int | None = None) -> int:
    """Your score as the tick began, or that of the tank in `seat`."""
    return _abi.score(id() if seat is None else seat)


def enemy_score() -> int:
    """The enemy's score as the tick began."""
    return _abi.score(1 - id())


def reloading(seat: int | None = None) -> int:
    """The ticks in which you, or the tank in `seat`, still cannot fire. 0 is a loaded gun."""
    return _abi.reloading(id() if seat is None else seat)


def enemy_reloading() -> int:
    """The ticks in which the enemy still cannot fire, this one included."""
    return _abi.reloading(1 - id())
