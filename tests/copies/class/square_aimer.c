// The starter's square, made smaller, with a gun that aims.
#include "tank.h"

#define TICKS_PER_SIDE 25

static Direction heading = NORTH;

void maneuver(void) {
    if (tick() % TICKS_PER_SIDE == 0) heading = (heading + 1) % 4;
    move(heading);
    double angle = angle_difference(gunposition(), bearing(my_position(), enemy_position()));
    if (angle > 0) {
        rotateTurret(LEFT);
    } else {
        rotateTurret(RIGHT);
    }
    fire();
}
