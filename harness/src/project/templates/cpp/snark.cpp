// A hunter that starts in a corner and steps one cell towards the snark after each miss.
// It runs out of shots long before the far side. Make it better!
//
// sdk/snark.h lists all that a hunter can do.
#include "snark.h"

// Plays one whole hunt. (0, 0) is the bottom left cell.
void hunt() {
    int x = 0, y = 0;
    while (shots_left() > 0) {
        bot_log("aiming at (%d, %d)", x, y);
        Hint hint = shoot(x, y);
        if (hint == HINT_HIT) {
            return;
        }
        // Each of these is -1, 0 or 1. Which cells has the hint just ruled out?
        x += hint_dx(hint);
        y += hint_dy(hint);
    }
}
