"""Memory: know when each beacon will be back, and count on those that you can reach first."""

from gun import aim_and_fire
from paths import first_step_to, steps_from
from timetable import Timetable

import tank
from tank import Cell

TICKS_A_STEP = 12
# Added to each path, since even the next cell takes time to reach and to leave.
EXTRA_STEPS = 0.2
# What is left of a beacon's worth if the enemy can have it sooner.
IF_ENEMY_IS_CLOSER = 0.4
# How much the beacons next to a beacon add to its worth.
NEIGHBOR_SHARE = 0.3

walls = tank.walls()
timetable = Timetable()


def maneuver() -> None:
    timetable.update()
    now, values = tank.tick(), timetable.values
    own = steps_from(tank.cell(), walls)
    enemy = steps_from(Cell.at(tank.enemy_position()), walls)

    def steps_until(cell: Cell) -> float:
        return timetable.ticks_until(cell, now) / TICKS_A_STEP

    def worth(cell: Cell) -> float:
        steps = max(own[cell], steps_until(cell))
        nearby = sum(
            values.get(neighbor, 0)
            for neighbor in cell.neighbors()
            if neighbor.is_on_grid() and steps_until(neighbor) <= steps + 1
        )
        share = IF_ENEMY_IS_CLOSER if max(enemy[cell], steps_until(cell)) < steps else 1
        return share * (values[cell] + NEIGHBOR_SHARE * nearby) / (steps + EXTRA_STEPS)

    offers = [cell for cell, value in values.items() if value > 0]
    if offers:
        goal = max(reversed(offers), key=worth)
        tank.move(walls.direction_to(tank.position(), first_step_to(goal, own).center()))
    aim_and_fire()
