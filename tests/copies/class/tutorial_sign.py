# The tutorial's tank. It turns by the sign of the error, always.
import tank


def aim():
    wanted = tank.bearing_to(tank.enemy_position())
    if tank.angle_difference(tank.gunposition(), wanted) > 0:
        tank.rotateTurret(tank.LEFT)
    else:
        tank.rotateTurret(tank.RIGHT)


def maneuver():
    if tank.distance_to(tank.CENTER) > 4:
        direction = tank.position().direction_to(tank.CENTER)
        tank.move(direction)
    aim()
    tank.fire()
