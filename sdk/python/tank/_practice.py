"""A firing range for unit tests."""

import sys
from collections.abc import Callable
from typing import NamedTuple

from ._geometry import Pose

# Fuel is not counted here, so this many calls end a tick in its place.
_CALLS_PER_TICK = 10_000


class Practice(NamedTuple):
    """What a bot did in `practice`."""

    pose: Pose
    """Where it stood and pointed at the end."""
    shots: list[int]
    """The ticks in which it fired with the enemy in sight."""


class _TimeIsUp(BaseException):
    """Not an Exception, which the bot might catch."""


class _Field:
    def __init__(self, own: Pose, enemy: Pose, last_tick: int) -> None:
        self.own, self.enemy, self.last_tick = own, enemy, last_tick
        self.shots: list[int] = []
        self.used: set[str] = set()
        self.tick = self.calls = 0
        # A `maneuver` that returns in this state is called again within the tick.
        self.is_idle_since_wait = False

    def next_tick(self) -> None:
        if self is _NO_MATCH:
            raise RuntimeError("no match is on; play the bot with `harness match`, or `practice`")
        if self.tick >= self.last_tick:
            raise _TimeIsUp
        self.tick, self.calls, self.used = self.tick + 1, 0, set()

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
_NO_MATCH = _Field(Pose(100, 200, 90), Pose(400, 200, 90), 0)
_field = _NO_MATCH


def field() -> _Field:
    _field.calls += 1
    if _field.calls > _CALLS_PER_TICK:
        _field.next_tick()
    return _field


def practice(maneuver: Callable[[], object], start: Pose, enemy: Pose, ticks: int) -> Practice:
    """Plays `maneuver` from `start` for `ticks` ticks, in a test on your own computer.

    The bot has seat 0. The enemy stands still, never fires and cannot be destroyed. Moves, sight
    and waiting follow the real rules; fuel is not counted.

    >>> import tank
    >>> def maneuver():
    ...     tank.rotateTurret(tank.LEFT)
    ...     tank.fire()
    >>> practice(maneuver, start=Pose(100, 300, 90), enemy=Pose(100, 100, 90), ticks=45)
    Practice(pose=Pose(x=100, y=300, gun_angle=180), shots=[44, 45])
    """
    global _field
    if sys.platform == "wasi":
        raise RuntimeError("practice() is for tests on your own computer, and not for a match")
    played = _field = _Field(Pose(*start), Pose(*enemy), ticks)
    try:
        while True:
            if not played.is_idle_since_wait:
                played.next_tick()
            played.is_idle_since_wait = False
            maneuver()
    except _TimeIsUp:
        return Practice(played.own, played.shots)
    finally:
        _field = _NO_MATCH
