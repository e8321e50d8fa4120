// Gives each move a score, and takes the best.
#include "tank.h"

static double worth(Point place, Point foe) {
    double value = -fabs(distance_between(place, foe) - 180);
    value -= 0.3 * distance_between(place, (Point){250, 200});
    if (sees(foe, target_gunposition(enemy_id()), place)) value -= 100;
    return value;
}

void maneuver(void) {
    Point foe = enemy_position();
    Direction best = NORTH;
    for (Direction way = EAST; way <= WEST; way++) {
        if (worth(moved(my_position(), way), foe) > worth(moved(my_position(), best), foe)) {
            best = way;
        }
    }
    move(best);
    double rest = angle_difference(gunposition(), bearing(my_position(), foe));
    if (fabs(rest) > 1) rotateTurret(rest > 0 ? LEFT : RIGHT);
    fire();
}
