"""A hunter that starts in a corner and steps one cell towards the snark after each miss.

It runs out of shots long before the far side. Make it better!
Type `snark.` in your editor to see all that a hunter can do.
"""

import snark


def hunt() -> None:
    """Plays one whole hunt. (0, 0) is the bottom left cell."""
    x, y = 0, 0
    while snark.shots_left() > 0:
        print(f"aiming at ({x}, {y})")
        hint = snark.shoot(x, y)
        if hint == snark.Hint.HIT:
            return
        # Each of these is -1, 0 or 1. Which cells has the hint just ruled out?
        x += hint.dx
        y += hint.dy
