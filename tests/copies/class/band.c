// Stays between two distances from the enemy.
#include "tank.h"

#define TOO_NEAR 130
#define TOO_FAR 185

void maneuver(void) {
    Point self = my_position(), other = enemy_position();
    double gap = distance_between(self, other);
    if (gap > TOO_FAR) move(direction_to(self, other));
    if (gap < TOO_NEAR) move(direction_to(other, self));
    double delta = angle_difference(gunposition(), bearing(my_position(), other));
    if (delta > 1) rotateTurret(LEFT);
    if (delta < -1) rotateTurret(RIGHT);
    fire();
}
