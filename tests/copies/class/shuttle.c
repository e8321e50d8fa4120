// Goes up and down one column.
#include "tank.h"

static Direction travel = SOUTH;

void maneuver(void) {
    if (ycord() >= 320) travel = NORTH;
    if (ycord() <= 80) travel = SOUTH;
    if (abs(xcord() - 200) > 5) {
        move(xcord() < 200 ? EAST : WEST);
    } else {
        move(travel);
    }
    if (!target_insight()) {
        double to = bearing(my_position(), enemy_position());
        rotateTurret(angle_difference(gunposition(), to) > 0 ? LEFT : RIGHT);
    }
    fire();
}
