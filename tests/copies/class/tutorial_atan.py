# The tutorial's tank, with its own trigonometry.
import math

import tank


def aim():
    enemy = tank.enemy_position()
    dx = enemy.x - tank.xcord()
    dy = enemy.y - tank.ycord()
    turn = math.degrees(math.atan2(dx, dy)) - tank.gunposition()
    while turn < -180:
        turn += 360
    if turn > 2:
        tank.rotateTurret(tank.LEFT)
    if turn < -2:
        tank.rotateTurret(tank.RIGHT)


def maneuver():
    if tank.distance_to(tank.CENTER) > 4:
        direction = tank.position().direction_to(tank.CENTER)
        tank.move(direction)
    aim()
    tank.fire()
