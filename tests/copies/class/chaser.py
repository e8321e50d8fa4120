# Chases, and aims as well as the distance asks for.
import tank

STOP_AT = 110


def maneuver():
    foe = tank.enemy_position()
    far = tank.distance_to(foe)
    if far > STOP_AT:
        tank.move(tank.position().direction_to(foe))
    allowed = 400 / max(far, 40)
    off = tank.angle_difference(tank.gunposition(), tank.bearing_to(foe))
    if abs(off) > allowed:
        tank.rotateTurret(tank.LEFT if off > 0 else tank.RIGHT)
    tank.fire()
