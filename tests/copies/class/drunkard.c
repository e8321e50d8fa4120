// Keeps a random heading for a random time.
#include "tank.h"

static Direction heading;
static int patience;

void maneuver(void) {
    if (patience <= 0) {
        heading = bot_random_between(0, 3);
        patience = bot_random_between(10, 30);
    }
    patience--;
    move(heading);
    double error = angle_difference(gunposition(), bearing(my_position(), enemy_position()));
    if (error > 1) {
        rotateTurret(LEFT);
    } else if (error < -1) {
        rotateTurret(RIGHT);
    }
    fire();
}
