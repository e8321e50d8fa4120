// Waits in the nearest corner, and comes out when the enemy is close.
#include "tank.h"

void maneuver(void) {
    Point me = my_position(), foe = enemy_position();
    Point corner = {me.x < 250 ? 40 : 460, me.y < 200 ? 40 : 360};
    if (distance_between(me, foe) < 240) {
        move(direction_to(me, foe));
    } else if (distance_between(me, corner) > 6) {
        move(direction_to(me, corner));
    }
    double off = angle_difference(gunposition(), bearing(me, foe));
    if (fabs(off) > 1.5) rotateTurret(off > 0 ? LEFT : RIGHT);
    fire();
}
