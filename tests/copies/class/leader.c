// Aims at where the enemy is going to be.
#include "tank.h"

static Point previous;

void maneuver(void) {
    Point now = enemy_position();
    if (tick() == 1) previous = now;
    Point ahead = {now.x + (now.x - previous.x) * 6, now.y + (now.y - previous.y) * 6};
    previous = now;
    if (distanceTo(now.x, now.y) > 175) move(direction_to(my_position(), ahead));
    fire();
    double lag = angle_difference(gunposition(), bearing(my_position(), ahead));
    if (fabs(lag) > 1) rotateTurret(lag > 0 ? LEFT : RIGHT);
    fire();
}
