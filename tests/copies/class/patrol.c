// Visits four points in turn.
#include "tank.h"

static const Point ROUTE[] = {{130, 110}, {370, 110}, {370, 290}, {130, 290}};
static int next_stop = 0;

void maneuver(void) {
    if (distance_between(my_position(), ROUTE[next_stop]) < 10) next_stop = (next_stop + 1) % 4;
    move(direction_to(my_position(), ROUTE[next_stop]));
    double diff = angle_difference(gunposition(), bearing(my_position(), enemy_position()));
    if (diff > 2) rotateTurret(LEFT);
    if (diff < -2) rotateTurret(RIGHT);
    fire();
}
