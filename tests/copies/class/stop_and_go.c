// Dashes at the enemy, and rests, by the clock.
#include "tank.h"

void maneuver(void) {
    int phase = tick() % 30;
    if (phase < 18 && distance_between(my_position(), enemy_position()) > 110) {
        move(direction_to(my_position(), enemy_position()));
    }
    double gap = angle_difference(gunposition(), bearing(my_position(), enemy_position()));
    if (gap >= 1) rotateTurret(LEFT);
    if (gap <= -1) rotateTurret(RIGHT);
    fire();
}
