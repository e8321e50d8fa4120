# Follows the enemy's track, some ticks behind.
from collections import deque

import tank

track = deque(maxlen=30)


def maneuver():
    track.append(tank.enemy_position())
    oldest, newest = track[0], track[-1]
    if tank.distance_to(oldest) > 80:
        tank.move(tank.position().direction_to(oldest))
    tank.fire()
    steps = round(tank.angle_difference(tank.gunposition(), tank.bearing_to(newest)) / 2)
    if steps:
        tank.rotateTurret(1 if steps > 0 else -1)
