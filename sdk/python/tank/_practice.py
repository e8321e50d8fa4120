"""A firing range for unit tests."""

import sys
from collections.abc import Callable
from typing import NamedTuple, Optional

from ._geometry import Pose
from ._grid import BEACON_REACH, COLUMNS, ROWS, Cell, Walls

# Fuel is not counted here, so this many calls end a tick in its place.
_CALLS_PER_TICK = 10_000
_FUEL = 100_000


class Practice(NamedTuple):
    """What a bot did in `practice`."""

    pose: Pose
    """Where it stood and pointed at the end."""
    shots: list[int]
    """The ticks in which it fired with the enemy in sight."""
    score: int
    """What it scored on a map."""


class PracticeMap:
    """Walls, beacons and their rules, for `practice`. Change any attribute after making it.

    The picture is of the top left corner, with a word for each row: `#` is a wall, a digit is a
    beacon of that value, and `.` is open, as is all that the picture leaves out.

    >>> import tank
    >>> def eastward():
    ...     tank.move(tank.EAST)
    >>> practice(eastward, Pose(25, 25, 90), Pose(475, 375, 90), 100, on=PracticeMap(".7#9"))
    Practice(pose=Pose(x=85, y=25, gun_angle=90), shots=[], score=7)
    """

    beacon_ticks = 300
    hit_score = 10
    reload_ticks = 50

    def __init__(self, picture: str) -> None:
        rows = enumerate(picture.split())
        signs = {Cell(at, row): sign for row, word in rows for at, sign in enumerate(word)}
        for cell, sign in signs.items():
            if not cell.is_on_grid():
                raise ValueError(f"a map has at most {ROWS} rows of {COLUMNS} cells")
            if sign not in "#.0123456789":
                raise ValueError(f"{cell} of the map is {sign!r}; use #, a digit or a dot")
        self.walls = Walls(cell for cell, sign in signs.items() if sign == "#")
        self.beacons = {cell: int(sign) for cell, sign in signs.items() if sign.isdigit()}


_CLASSIC = PracticeMap("")
_CLASSIC.hit_score = _CLASSIC.reload_ticks = 0


class _TimeIsUp(BaseException):
    """Not an Exception, which the bot might catch."""


class _Field:
    def __init__(self, own: Pose, enemy: Pose, last_tick: int, ground: PracticeMap) -> None:
        self.own, self.enemy, self.last_tick, self.map = own, enemy, last_tick, ground
        self.scores = [0, 0]
        # By cell, the tick at whose end its beacon is back.
        self.returns: dict[tuple[int, int], int] = {}
        self.shots: list[int] = []
        self.used: set[str] = set()
        self.tick = self.calls = 0
        self.fuel = _FUEL
        # A `maneuver` that returns in this state is called again within the tick.
        self.is_idle_since_wait = False

    def next_tick(self) -> None:
        if self is _NO_MATCH:
            raise RuntimeError("no match is on; play the bot with `harness match`, or `practice`")
        if self.tick > 0:
            self._score_tick()
        if self.tick >= self.last_tick:
            raise _TimeIsUp
        self.tick, self.calls, self.used = self.tick + 1, 0, set()
        self.fuel = _FUEL

    def spend_fuel(self) -> int:
        self.fuel = max(0, self.fuel - _FUEL // 100)
        return self.fuel

    def _score_tick(self) -> None:
        self.scores[0] += self.map.hit_score * ("fire" in self.used)
        taken = {}
        for seat, (x, y, _) in enumerate([self.own, self.enemy]):
            cell = Cell.at((x, y))
            is_near = max(abs(x - cell.center().x), abs(y - cell.center().y)) <= BEACON_REACH
            if is_near and self.returns.get(cell, 0) <= self.tick:
                self.scores[seat] += self.map.beacons.get(cell, 0)
                taken[cell] = self.tick + self.map.beacon_ticks
        self.returns.update(taken.items())

    def take(self, action: str) -> "_Field":
        if action in self.used or self.tick == 0:
            self.next_tick()
        self.used.add(action)
        self.is_idle_since_wait = False
        return self

    def wait(self) -> None:
        self.next_tick()
        self.is_idle_since_wait = True


# What a bot's top level sees while a test imports it.
_NO_MATCH = _Field(Pose(100, 200, 90), Pose(400, 200, 90), 0, _CLASSIC)
_field = _NO_MATCH


def field() -> _Field:
    _field.calls += 1
    if _field.calls > _CALLS_PER_TICK:
        _field.next_tick()
    return _field


def practice(
    maneuver: Callable[[], object],
    start: Pose,
    enemy: Pose,
    ticks: int,
    on: Optional[PracticeMap] = None,
) -> Practice:
    """Plays `maneuver` from `start` for `ticks` ticks, in a test on your own computer.

    The bot has seat 0. The enemy stands still, never fires and cannot be destroyed. Moves, sight
    and waiting follow the real rules. Fuel is not counted, but each call of `fuel_left` takes a
    hundredth of a tick's. `on` adds walls and beacons.

    >>> import tank
    >>> def maneuver():
    ...     tank.rotateTurret(tank.LEFT)
    ...     tank.fire()
    >>> practice(maneuver, start=Pose(100, 300, 90), enemy=Pose(100, 100, 90), ticks=45)
    Practice(pose=Pose(x=100, y=300, gun_angle=180), shots=[44, 45], score=0)
    """
    global _field
    if sys.platform == "wasi":
        raise RuntimeError("practice() is for tests on your own computer, and not for a match")
    played = _field = _Field(Pose(*start), Pose(*enemy), ticks, on or _CLASSIC)
    try:
        while True:
            if not played.is_idle_since_wait:
                played.next_tick()
            played.is_idle_since_wait = False
            maneuver()
    except _TimeIsUp:
        return Practice(played.own, played.shots, played.scores[0])
    finally:
        _field = _NO_MATCH
