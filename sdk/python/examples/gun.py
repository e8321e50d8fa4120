"""Keeps the gun on the enemy, and fires when it can. Call it after the tick's move."""

import tank


def aim_and_fire() -> None:
    # The turret step could take the enemy out of sight, so try before it and after it.
    tank.fire()
    error = tank.angle_difference(tank.gunposition(), tank.bearing_to(tank.enemy_position()))
    if abs(error) > 1:
        tank.rotateTurret(tank.LEFT if error > 0 else tank.RIGHT)
    # Where guns do not reload, a second shot would wait for the next tick.
    if tank.reloading() == 0:
        tank.fire()
