// A tank that drives straight at the nearest beacon, and fires at whatever crosses its gun.
// The first wall in its way stops it, so it loses a lot. Make it better!
//
// sdk/beacons.h and sdk/tank.h list all that a tank can do.
#include "beacons.h"

// Says whether there is one. It counts cells as if there were no walls; wall() says where they are.
static bool find_nearest_beacon(Cell *nearest) {
    Cell here = cell_at(my_position());
    int fewest = -1;
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            int steps = abs(column - here.column) + abs(row - here.row);
            if (beacon(column, row) > 0 && (fewest < 0 || steps < fewest)) {
                *nearest = (Cell){column, row};
                fewest = steps;
            }
        }
    }
    return fewest >= 0;
}

// Runs in every tick. A tick allows one move, one turret step and one shot.
// Global variables that you add last for the whole match.
void maneuver(void) {
    Cell goal;
    if (find_nearest_beacon(&goal)) {
        move(direction_to(my_position(), cell_center(goal)));
    }
    fire();
}
