"""A tank that drives straight at the nearest beacon, and fires at whatever crosses its gun.

The first wall in its way stops it, so it loses a lot. Make it better!
Type `tank.` in your editor to see all that a tank can do.
"""

import tank


def steps_to(cell: tank.Cell) -> int:
    """It counts cells as if there were no walls. `tank.walls()` says where they are."""
    here = tank.cell()
    return abs(cell.column - here.column) + abs(cell.row - here.row)


def maneuver() -> None:
    """Runs in every tick. A tick allows one move, one turret step and one shot."""
    beacons = [cell for cell, value in tank.beacons().items() if value > 0]
    if beacons:
        goal = min(beacons, key=steps_to)
        tank.move(tank.position().direction_to(goal.center()))
    tank.fire()
