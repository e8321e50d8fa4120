"""The grid of the beacons rules, and what its walls do. Nothing here asks the harness."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ._geometry import WALL_MARGIN, Direction, Point, Pose

COLUMNS = 10
ROWS = 8
CELL_PIXELS = 50
BEACON_REACH = 15
"""A tank takes a beacon when it ends a tick this close to the cell's centre, on both axes."""

_HALF_CELL = CELL_PIXELS // 2


class Cell(NamedTuple):
    """A square of 50 by 50 pixels. `(0, 0)` is at the top left.

    >>> cell = Cell.at(Point(130, 60))
    >>> cell, cell.center(), cell.neighbor(Direction.NORTH)
    (Cell(column=2, row=1), Point(x=125, y=75), Cell(column=2, row=0))
    """

    column: int
    row: int

    @staticmethod
    def at(point: tuple[int, int]) -> "Cell":
        """The cell that holds `point`."""
        return _cell(point[0] // CELL_PIXELS, point[1] // CELL_PIXELS)

    def center(self) -> Point:
        """Its middle, where its beacon stands."""
        return Point(self.column * CELL_PIXELS + _HALF_CELL, self.row * CELL_PIXELS + _HALF_CELL)

    def neighbors(self) -> tuple["Cell", ...]:
        """The next cells to the north, east, south and west. Some may be walls or off the grid."""
        return _NEIGHBORS.get(self) or _neighbors(*self)

    def neighbor(self, direction: int) -> "Cell":
        """The next cell in this direction."""
        return self.neighbors()[direction]

    def is_on_grid(self) -> bool:
        """Whether it is one of the 80."""
        return self in _NEIGHBORS


CELLS = tuple(Cell(column, row) for row in range(ROWS) for column in range(COLUMNS))
"""The 80 cells of the grid, row by row."""


def _cell(column: int, row: int) -> Cell:
    is_on_grid = 0 <= column < COLUMNS and 0 <= row < ROWS
    return CELLS[row * COLUMNS + column] if is_on_grid else Cell(column, row)


def _neighbors(column: int, row: int) -> tuple[Cell, ...]:
    steps = (0, -1), (1, 0), (0, 1), (-1, 0)
    return tuple(_cell(column + right, row + down) for right, down in steps)


# Making a Cell costs as much fuel as a step of a search.
_NEIGHBORS = {cell: _neighbors(*cell) for cell in CELLS}


class Walls:
    """The walls of a match, for asking "what if?". `cell in walls` holds off the grid too.

    `Point.moved` and `Pose.sees` know only the edges of the field. The methods here know the walls
    too, and agree exactly with the harness for any place where a tank can be.

    >>> walls = Walls([Cell(2, 0)])
    >>> walls.moved(Point(83, 25), Direction.EAST), walls.sees(Pose(25, 25, 90), Point(175, 25))
    (Point(x=85, y=25), False)
    """

    # The harness runs these methods in C, which reads `_is_wall` from its slot.
    __slots__ = ("__dict__", "__weakref__", "_is_wall")

    def __init__(self, cells: Iterable[tuple[int, int]] = ()) -> None:
        self._open = set(CELLS).difference(cells)
        self._walls = set(CELLS) - self._open
        self._is_wall = bytes(map(self._walls.__contains__, CELLS))

    def __contains__(self, cell: tuple[int, int]) -> bool:
        return cell not in self._open

    def __iter__(self) -> Iterator[Cell]:
        return iter(sorted(self._walls))

    def moved(self, start: tuple[int, int], direction: int) -> Point:
        """Where a tank at `start` would be after one move. It stops 15 pixels short of a wall."""
        start_x, start_y = start
        x, y = Point(start_x, start_y).moved(direction)
        while (x, y) != (start_x, start_y) and self._touch(x, y):
            x += (start_x > x) - (start_x < x)
            y += (start_y > y) - (start_y < y)
        return Point(x, y)

    def sees(self, pose: Pose, target: tuple[int, int]) -> bool:
        """Whether a tank in this pose could fire at a tank at `target`, once its gun is loaded."""
        return pose.sees(target) and not self.are_between(pose.position, target)

    def are_between(self, start: tuple[int, int], end: tuple[int, int]) -> bool:
        """Whether a wall touches the straight line between two points of the field."""
        (x, y), (end_x, end_y) = start, end
        dx, dy = end_x - x, end_y - y
        walls = self._within(min(x, end_x) - 1, min(y, end_y) - 1, max(x, end_x), max(y, end_y))
        width = _HALF_CELL * (abs(dx) + abs(dy))
        return any(abs(dx * (wall.y - y) - dy * (wall.x - x)) <= width for wall in walls)

    def direction_to(self, start: tuple[int, int], end: tuple[int, int]) -> Direction:
        """As `Point.direction_to`, but if a wall is in the way, it closes the other gap.

        That gets a tank round a corner, to the centre of its own cell or of an open neighbor. It
        finds no longer path.
        """
        direct = Point(*start).direction_to(end)
        if self.moved(start, direct) != start:
            return direct
        if direct in (Direction.EAST, Direction.WEST):
            return Direction.NORTH if end[1] < start[1] else Direction.SOUTH
        return Direction.WEST if end[0] < start[0] else Direction.EAST

    def _touch(self, x: int, y: int) -> bool:
        reach = WALL_MARGIN
        return bool(self._within(x - reach, y - reach, x + reach - 1, y + reach - 1))

    def _within(self, left: int, top: int, right: int, bottom: int) -> list[Point]:
        """The centres of the walls that have a pixel in this rectangle."""
        return [
            _cell(column, row).center()
            for column in range(left // CELL_PIXELS, right // CELL_PIXELS + 1)
            for row in range(top // CELL_PIXELS, bottom // CELL_PIXELS + 1)
            if (column, row) in self._walls
        ]
