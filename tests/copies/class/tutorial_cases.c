// The tutorial's tank. It tells the four cases of the two angles apart.
#include "tank.h"

static void aim(void) {
    int gun = gunposition();
    int wanted = (int)bearing(my_position(), enemy_position());
    if (wanted > gun) {
        rotateTurret(wanted - gun < 180 ? LEFT : RIGHT);
    } else if (wanted < gun) {
        rotateTurret(gun - wanted < 180 ? RIGHT : LEFT);
    }
}

void maneuver(void) {
    Point middle = {FIELD_WIDTH / 2, FIELD_HEIGHT / 2};
    if (distanceTo(middle.x, middle.y) > 4) move(direction_to(my_position(), middle));
    aim();
    fire();
}
