// The tutorial's tank. It turns back when its aim gets worse.
#include "tank.h"

static Rotation sweep = LEFT;
static double last_error = 360;

void maneuver(void) {
    Point middle = {250, 200};
    if (distanceTo(middle.x, middle.y) > 4) move(direction_to(my_position(), middle));
    double wanted = bearing(my_position(), enemy_position());
    double error = fabs(angle_difference(gunposition(), wanted));
    if (error > last_error) sweep = -sweep;
    last_error = error;
    if (!target_insight()) rotateTurret(sweep);
    fire();
}
