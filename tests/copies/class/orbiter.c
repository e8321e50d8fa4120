// Circles the enemy.
#include "tank.h"

#define RADIUS 160
#define SLACK 25

void maneuver(void) {
    Point me = my_position(), enemy = enemy_position();
    Direction inward = direction_to(me, enemy);
    double radius = distance_between(me, enemy);
    if (radius > RADIUS + SLACK) {
        move(inward);
    } else if (radius < RADIUS - SLACK) {
        move((inward + 2) % 4);
    } else {
        move((inward + 1) % 4);
    }
    double correction = angle_difference(gunposition(), bearing(my_position(), enemy));
    rotateTurret(correction > 0 ? LEFT : RIGHT);
    fire();
}
