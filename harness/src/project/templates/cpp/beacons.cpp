// A tank that drives straight at the nearest beacon, and fires at whatever crosses its gun.
// The first wall in its way stops it, so it loses a lot. Make it better!
//
// sdk/beacons.h and sdk/tank.h list all that a tank can do.
#include <algorithm>
#include <vector>

#include "beacons.h"

std::vector<Cell> good_beacons() {
    std::vector<Cell> cells;
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            if (beacon(column, row) > 0) {
                cells.push_back({column, row});
            }
        }
    }
    return cells;
}

// It counts cells as if there were no walls; wall() says where they are.
int steps_to(Cell cell) {
    Cell here = cell_at(my_position());
    return abs(cell.column - here.column) + abs(cell.row - here.row);
}

// Runs in every tick. A tick allows one move, one turret step and one shot.
// Global objects that you add are built once, and last for the whole match.
void maneuver() {
    std::vector<Cell> goals = good_beacons();
    auto is_nearer = [](Cell a, Cell b) { return steps_to(a) < steps_to(b); };
    auto nearest = std::min_element(goals.begin(), goals.end(), is_nearer);
    if (nearest != goals.end()) {
        move(direction_to(my_position(), cell_center(*nearest)));
    }
    fire();
}
