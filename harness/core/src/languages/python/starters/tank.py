"""A tank that drives in a square and fires at whatever crosses its gun.

It never turns the gun, so it loses a lot. Make it better!
Type `tank.` in your editor to see all that a tank can do.
"""

import tank

TICKS_PER_SIDE = 40

# Variables up here last for the whole match.
heading = tank.NORTH


def maneuver() -> None:
    """Runs in every tick. A tick allows one move, one turret step and one shot."""
    global heading
    if tank.tick() % TICKS_PER_SIDE == 0:
        heading = heading.clockwise()
        print(f"turning at ({tank.xcord()}, {tank.ycord()})")
    tank.move(heading)
    # Try this here: tank.rotateTurret(tank.LEFT)
    tank.fire()
