// Follows the edge of the field, clockwise.
#include "tank.h"

enum {
    INSET = 45
};

void maneuver(void) {
    int x = xcord(), y = ycord();
    if (y <= INSET && x < FIELD_WIDTH - INSET) {
        move(EAST);
    } else if (x >= FIELD_WIDTH - INSET && y < FIELD_HEIGHT - INSET) {
        move(SOUTH);
    } else if (y >= FIELD_HEIGHT - INSET && x > INSET) {
        move(WEST);
    } else {
        move(NORTH);
    }
    Point look = distanceTo(target_xpos(enemy_id()), target_ypos(enemy_id())) < 280
                     ? enemy_position()
                     : (Point){250, 200};
    rotateTurret(angle_difference(gunposition(), bearing(my_position(), look)) > 0 ? LEFT : RIGHT);
    fire();
}
