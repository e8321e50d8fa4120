// Charges, but only once its gun is roughly on the enemy.
#include "tank.h"

void maneuver(void) {
    Point target = enemy_position();
    double miss = angle_difference(gunposition(), bearing(my_position(), target));
    if (miss > 0.5) rotateTurret(LEFT);
    if (miss < -0.5) rotateTurret(RIGHT);
    if (fabs(miss) < 25 && distanceTo(target.x, target.y) > 60) {
        move(direction_to(my_position(), target));
    }
    fire();
}
