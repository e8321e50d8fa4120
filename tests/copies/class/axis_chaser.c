// Closes the gap across first, and then the gap down.
#include "tank.h"

void maneuver(void) {
    int dx = target_xpos(enemy_id()) - xcord();
    int dy = target_ypos(enemy_id()) - ycord();
    if (abs(dx) > 90) {
        move(dx > 0 ? EAST : WEST);
    } else if (abs(dy) > 90) {
        move(dy > 0 ? SOUTH : NORTH);
    }
    double want = bearing(my_position(), enemy_position());
    rotateTurret(angle_difference(gunposition(), want) >= 0 ? LEFT : RIGHT);
    if (target_insight()) fire();
}
