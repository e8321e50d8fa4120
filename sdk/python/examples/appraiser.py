"""Value for distance: go for the beacon that pays most for each step of the way."""

from gun import aim_and_fire
from paths import first_step_to, steps_from

import tank

# Added to each path, since even the next cell takes time to reach and to leave.
EXTRA_STEPS = 0.2

walls = tank.walls()


def maneuver() -> None:
    steps = steps_from(tank.cell(), walls)
    beacons = tank.beacons()
    offers = [cell for cell, value in beacons.items() if value > 0]
    if offers:
        goal = max(reversed(offers), key=lambda cell: beacons[cell] / (steps[cell] + EXTRA_STEPS))
        tank.move(walls.direction_to(tank.position(), first_step_to(goal, steps).center()))
    aim_and_fire()
