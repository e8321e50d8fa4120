"""The example `seeker`, in Python. Play it with `--preset beacons`.

Beacons score: drive straight at the nearest, and back out at random when a wall is in the way.
"""

import random

import tank

CENTERS = {cell: cell.center() for cell in tank.CELLS}

escape = tank.NORTH
escape_ticks = 0


def aim_and_fire() -> None:
    # The turret step could take the enemy out of sight, so try before it and after it.
    tank.fire()
    error = tank.angle_difference(tank.gunposition(), tank.bearing_to(tank.enemy_position()))
    if abs(error) > 1:
        tank.rotateTurret(tank.LEFT if error > 0 else tank.RIGHT)
    # Where guns do not reload, a second shot would wait for the next tick.
    if tank.reloading() == 0:
        tank.fire()


def maneuver() -> None:
    global escape, escape_ticks
    x, y = here = tank.position()
    goals = [CENTERS[cell] for cell, value in tank.beacons().items() if value > 0]
    if escape_ticks > 0:
        escape_ticks -= 1
        tank.move(escape)
    elif goals:
        nearest = min(goals, key=lambda goal: abs(goal.x - x) + abs(goal.y - y))
        tank.move(here.direction_to(nearest))
        if tank.position() == here:
            escape = random.choice(list(tank.Direction))
            escape_ticks = random.randint(3, 15)
    aim_and_fire()
