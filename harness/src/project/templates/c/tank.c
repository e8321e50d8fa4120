// A tank that drives in a square and fires at whatever crosses its gun.
// It never turns the gun, so it loses a lot. Make it better!
//
// sdk/tank.h lists all that a tank can do.
#include "tank.h"

#define TICKS_PER_SIDE 40

// Global variables last for the whole match.
static Direction heading = NORTH;

// Runs in every tick. A tick allows one move, one turret step and one shot.
void maneuver(void) {
    if (tick() % TICKS_PER_SIDE == 0) {
        heading = (heading + 1) % 4;
        bot_log("turning at (%d, %d)", xcord(), ycord());
    }
    move(heading);
    // Try this here: rotateTurret(LEFT);
    fire();
}
