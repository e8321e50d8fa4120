# Changes its heading at random, and turns from the edges.
import random

import tank

heading = tank.EAST


def maneuver():
    global heading
    if random.random() < 0.08:
        heading = random.choice([tank.NORTH, tank.EAST, tank.SOUTH, tank.WEST])
    if tank.distance_to(tank.CENTER) > 170:
        heading = tank.position().direction_to(tank.CENTER)
    tank.move(heading)
    wanted = tank.bearing_to(tank.enemy_position())
    if tank.angle_difference(tank.gunposition(), wanted) > 0:
        tank.rotateTurret(tank.LEFT)
    else:
        tank.rotateTurret(tank.RIGHT)
    tank.fire()
