// Never turns its gun: it gets to the enemy's left, and into its row.
#include "tank.h"

void maneuver(void) {
    int row = target_ypos(enemy_id());
    int column = target_xpos(enemy_id()) - 140;
    if (abs(row - ycord()) > 8) {
        move(row > ycord() ? SOUTH : NORTH);
    } else if (abs(column - xcord()) > 30) {
        move(column > xcord() ? EAST : WEST);
    }
    fire();
}
