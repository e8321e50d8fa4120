"""Remembers each beacon, and when it will be back."""

import tank
from tank import Cell


class Timetable:
    def __init__(self) -> None:
        # As the match starts, every beacon is there.
        self.values = tank.beacons()
        self.ticks_away = tank.beacon_ticks()
        # For each beacon that is away, the tick in which it was first missed.
        self.missed: dict[Cell, int] = {}

    def update(self) -> None:
        """Call this in every tick."""
        now, there = tank.tick(), tank.beacons()
        for cell in self.values:
            if cell not in there:
                self.missed.setdefault(cell, now)
            elif cell in self.missed:
                del self.missed[cell]

    def ticks_until(self, cell: Cell, now: int) -> int:
        """0 if the beacon is there now."""
        if cell not in self.missed:
            return 0
        # A beacon that returns under a tank is taken again unseen, and so misses a whole round.
        return self.ticks_away - (now - self.missed[cell]) % self.ticks_away
