// Weaves towards the enemy.
#include "tank.h"

static int counter;

void maneuver(void) {
    Direction forward = direction_to(my_position(), enemy_position());
    counter = (counter + 1) % 24;
    if (counter < 6) {
        move((forward + 1) % 4);
    } else if (counter >= 12 && counter < 18) {
        move((forward + 3) % 4);
    } else {
        move(forward);
    }
    double off = angle_difference(gunposition(), bearing(my_position(), enemy_position()));
    if (fabs(off) > 2.5) rotateTurret(off > 0 ? LEFT : RIGHT);
    fire();
}
