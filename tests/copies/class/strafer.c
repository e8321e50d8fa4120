// Steps out of the enemy's line of fire, and otherwise creeps closer.
#include "tank.h"

void maneuver(void) {
    Point me = my_position(), foe = enemy_position();
    double their_error = angle_difference(target_gunposition(enemy_id()), bearing(foe, me));
    Direction towards = direction_to(me, foe);
    if (fabs(their_error) < 20) {
        move((towards + (their_error > 0 ? 1 : 3)) % 4);
    } else if (distance_between(me, foe) > 120) {
        move(towards);
    }
    double my_error = angle_difference(gunposition(), bearing(my_position(), foe));
    if (fabs(my_error) > 1.2) rotateTurret(my_error > 0 ? LEFT : RIGHT);
    fire();
}
