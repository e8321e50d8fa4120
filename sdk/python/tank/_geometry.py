"""Points, angles and sight as plain values. Nothing here asks the harness."""

import math
from enum import IntEnum
from typing import NamedTuple

FIELD_WIDTH = 500
FIELD_HEIGHT = 400
WALL_MARGIN = 15
"""How close a tank's centre can come to a wall, in pixels."""
MOVE_PIXELS = 4
TURN_DEGREES = 2
RANGE = 200
"""How far a gun reaches, in pixels."""
AIM_TOLERANCE = 10
"""How far from the line of fire a target's centre may be and still be in sight, in pixels."""
GUN_LENGTH = 25

# The rules round each sine to 65,536ths.
_SINES = [round(65536 * math.sin(math.radians(degrees))) / 65536 for degrees in range(360)]


class Direction(IntEnum):
    """A way to drive. North is up the screen, where y shrinks."""

    NORTH = 0
    EAST = 1
    SOUTH = 2
    WEST = 3

    def opposite(self) -> "Direction":
        """The way back."""
        return _DIRECTIONS[self - 2]

    def clockwise(self) -> "Direction":
        """A quarter turn clockwise: north becomes east."""
        return _DIRECTIONS[self - 3]


_DIRECTIONS = _NORTH, _EAST, _SOUTH, _WEST = tuple(Direction)


class Rotation(IntEnum):
    """A way to turn the turret. Left is anticlockwise on the screen: the gun angle grows."""

    LEFT = 1
    RIGHT = -1

    def opposite(self) -> "Rotation":
        """The other way round."""
        return Rotation(-self)


class Point(NamedTuple):
    """A place on the field, in pixels from its top left corner."""

    x: int
    y: int

    def distance_to(self, other: tuple[float, float]) -> float:
        """Pixels from here to `other`, in a straight line."""
        dx, dy = other[0] - self.x, other[1] - self.y
        return math.sqrt(dx * dx + dy * dy)

    def bearing_to(self, other: tuple[float, float]) -> float:
        """The gun angle that points from here at `other`, from 0 up to 360.

        >>> Point(100, 100).bearing_to(Point(150, 100))
        90.0
        """
        return math.degrees(math.atan2(other[0] - self.x, other[1] - self.y)) % 360

    def direction_to(self, other: tuple[float, float]) -> Direction:
        """The direction that brings a tank here closest to `other`.

        >>> Point(100, 100).direction_to(Point(110, 20))
        <Direction.NORTH: 0>
        """
        dx, dy = other[0] - self.x, other[1] - self.y
        if abs(dx) >= abs(dy):
            return _WEST if dx < 0 else _EAST
        return _NORTH if dy < 0 else _SOUTH

    def moved(self, direction: int) -> "Point":
        """Where a tank here would be after one move. The field's edges stop it.

        >>> Point(100, 17).moved(Direction.NORTH)
        Point(x=100, y=15)
        """
        x, y = self
        if direction == _NORTH:
            y = max(y - MOVE_PIXELS, WALL_MARGIN)
        elif direction == _EAST:
            x = min(x + MOVE_PIXELS, FIELD_WIDTH - WALL_MARGIN)
        elif direction == _SOUTH:
            y = min(y + MOVE_PIXELS, FIELD_HEIGHT - WALL_MARGIN)
        elif direction == _WEST:
            x = max(x - MOVE_PIXELS, WALL_MARGIN)
        else:
            raise ValueError(f"{direction!r} is no direction; use NORTH, EAST, SOUTH or WEST")
        return Point(x, y)


CENTER = Point(FIELD_WIDTH // 2, FIELD_HEIGHT // 2)
"""The middle of the field."""


def angle_difference(start: float, end: float) -> float:
    """The shorter turn from one angle to another: above -180 and up to 180. Positive is LEFT.

    >>> angle_difference(350, 10), angle_difference(90, 44.5), angle_difference(180, 0)
    (20, -45.5, 180)
    """
    turn = end - start
    return turn if -180 < turn <= 180 else 180 - (180 - turn) % 360


class Pose(NamedTuple):
    """Where a tank stands and where its gun points. Move it about to ask "what if?":

    >>> enemy, me = Pose(100, 100, 90), Point(200, 108)
    >>> enemy.sees(me), enemy.sees(me.moved(Direction.SOUTH))
    (True, False)
    """

    x: int
    y: int
    gun_angle: int

    @property
    def position(self) -> Point:
        """The centre of the turret."""
        return Point(self.x, self.y)

    def moved(self, direction: int) -> "Pose":
        """The pose after one move."""
        x, y = self.position.moved(direction)
        return Pose(x, y, self.gun_angle)

    def rotated(self, rotation: int) -> "Pose":
        """The pose after one turret step."""
        return Pose(self.x, self.y, (self.gun_angle + rotation * TURN_DEGREES) % 360)

    def gun_vector(self) -> tuple[float, float]:
        """One pixel along the gun, as `(dx, dy)`.

        >>> Pose(100, 100, 180).gun_vector()
        (0.0, -1.0)
        """
        return _SINES[self.gun_angle % 360], _SINES[(self.gun_angle + 90) % 360]

    def gun_tip(self) -> Point:
        """The end of the gun, to the nearest pixel.

        >>> Pose(100, 100, 90).gun_tip()
        Point(x=125, y=100)
        """
        dx, dy = self.gun_vector()
        # Halves go away from zero, as in the other SDKs, where `round` would go to the even number.
        x, y = (int(part * GUN_LENGTH + math.copysign(0.5, part)) for part in (dx, dy))
        return Point(self.x + x, self.y + y)

    def in_range(self, target: tuple[float, float]) -> bool:
        """Whether `target` is within RANGE."""
        dx, dy = target[0] - self.x, target[1] - self.y
        return dx * dx + dy * dy <= RANGE * RANGE

    def sees(self, target: tuple[float, float]) -> bool:
        """Whether this tank could fire at a tank at `target`, where no wall is between."""
        dx, dy = target[0] - self.x, target[1] - self.y
        sine, cosine = self.gun_vector()
        return (
            abs(dx * cosine - dy * sine) <= AIM_TOLERANCE
            and dx * sine + dy * cosine >= 0
            and self.in_range(target)
        )
