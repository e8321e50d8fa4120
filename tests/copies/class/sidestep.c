// Holds the middle third of the field, and steps across to meet its own gun.
#include "tank.h"

void maneuver(void) {
    Point me = my_position(), foe = enemy_position();
    double error = angle_difference(gunposition(), bearing(me, foe));
    if (abs(me.x - 250) > 85 || abs(me.y - 200) > 65) {
        move(direction_to(me, (Point){250, 200}));
    } else if (fabs(error) > 10) {
        move((direction_to(me, foe) + (error > 0 ? 3 : 1)) % 4);
    }
    if (!target_insight()) rotateTurret(error > 0 ? LEFT : RIGHT);
    fire();
}
