"""Breadth-first search: take the shortest path round the walls, to the nearest beacon."""

from gun import aim_and_fire
from paths import first_step_to, steps_from

import tank

walls = tank.walls()


def maneuver() -> None:
    steps = steps_from(tank.cell(), walls)
    beacons = [cell for cell, value in tank.beacons().items() if value > 0]
    if beacons:
        goal = min(beacons, key=lambda cell: steps[cell])
        tank.move(walls.direction_to(tank.position(), first_step_to(goal, steps).center()))
    aim_and_fire()
