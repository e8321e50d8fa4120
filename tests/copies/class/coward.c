// Runs when the enemy's gun is nearly on it, and otherwise advances.
#include "tank.h"

void maneuver(void) {
    Point me = my_position(), them = enemy_position();
    double threat = fabs(angle_difference(target_gunposition(enemy_id()), bearing(them, me)));
    double range = distance_between(me, them);
    if (threat < 35 && range < 235) {
        move(direction_to(them, me));
    } else if (range > 170) {
        move(direction_to(me, them));
    }
    double mine = angle_difference(gunposition(), bearing(me, them));
    if (fabs(mine) >= 2) rotateTurret(mine > 0 ? LEFT : RIGHT);
    fire();
}
