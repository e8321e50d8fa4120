// Chases until the enemy is in range, and then stands and aims.
#include "tank.h"

void maneuver(void) {
    int enemy = enemy_id();
    if (!inrange(enemy)) move(direction_to(my_position(), enemy_position()));
    if (insight(enemy)) {
        fire();
        return;
    }
    double needed = bearing(my_position(), enemy_position()) - gunposition();
    if (needed > 180) needed -= 360;
    if (needed < -180) needed += 360;
    rotateTurret(needed > 0 ? LEFT : RIGHT);
}
