// Keeps to the top of the field, above the enemy, with its gun held near straight down.
#include "tank.h"

void maneuver(void) {
    int across = target_xpos(enemy_id()) - xcord();
    if (ycord() > 70) {
        move(NORTH);
    } else if (abs(across) > 6) {
        move(across > 0 ? EAST : WEST);
    }
    double want = angle_difference(0, bearing(my_position(), enemy_position()));
    if (want > 50) want = 50;
    if (want < -50) want = -50;
    double step = angle_difference(gunposition(), want);
    if (fabs(step) > 1) rotateTurret(step > 0 ? LEFT : RIGHT);
    fire();
}
