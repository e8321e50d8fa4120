// Drives to a post, and then sweeps an arc. It is written as one long plan.
#include "tank.h"

static void sweep(Rotation way, int steps) {
    for (int step = 0; step < steps; step++) {
        rotateTurret(way);
        fire();
    }
}

void maneuver(void) {
    while (xcord() > 120) move(WEST);
    while (ycord() < 190) move(SOUTH);
    while (ycord() > 210) move(NORTH);
    sweep(LEFT, 35);
    for (;;) {
        sweep(RIGHT, 70);
        sweep(LEFT, 70);
    }
}
