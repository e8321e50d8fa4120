// A tank that drives in a square and fires at whatever crosses its gun.
// It never turns the gun, so it loses a lot. Make it better!
//
// sdk/tank.h lists all that a tank can do.
#include <vector>

#include "tank.h"

constexpr int TICKS_PER_SIDE = 40;

// Global objects are built once, and last for the whole match.
std::vector<Direction> route = {NORTH, EAST, SOUTH, WEST};
size_t side = 0;

// Runs in every tick. A tick allows one move, one turret step and one shot.
void maneuver() {
    if (tick() % TICKS_PER_SIDE == 0) {
        side = (side + 1) % route.size();
        bot_log("turning at (%d, %d)", xcord(), ycord());
    }
    move(route[side]);
    // Try this here: rotateTurret(LEFT);
    fire();
}
