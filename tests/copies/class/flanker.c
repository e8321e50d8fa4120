// Drives to a point behind the enemy's gun.
#include "tank.h"

void maneuver(void) {
    Point foe = enemy_position();
    Point muzzle = gun_tip(foe, target_gunposition(enemy_id()));
    Point behind = {foe.x - (muzzle.x - foe.x) * 5, foe.y - (muzzle.y - foe.y) * 5};
    if (distanceTo(behind.x, behind.y) > 20) move(direction_to(my_position(), behind));
    double swing = angle_difference(gunposition(), bearing(my_position(), foe));
    if (fabs(swing) > 0.9) rotateTurret(swing > 0 ? LEFT : RIGHT);
    fire();
}
