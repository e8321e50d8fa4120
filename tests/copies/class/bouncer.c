// Moves on diagonals, and bounces off the edges.
#include "tank.h"

static int going_right = 1, going_down = 1;

void maneuver(void) {
    if (xcord() > 440) going_right = 0;
    if (xcord() < 60) going_right = 1;
    if (ycord() > 340) going_down = 0;
    if (ycord() < 60) going_down = 1;
    if (tick() % 2 == 0) {
        move(going_right ? EAST : WEST);
    } else {
        move(going_down ? SOUTH : NORTH);
    }
    double turn = angle_difference(gunposition(), bearing(my_position(), enemy_position()));
    if (!target_insight()) rotateTurret(turn < 0 ? RIGHT : LEFT);
    fire();
}
