// Three ways to spoil a contest without playing it well. STYLE chooses one. All aim and fire.
#include "beacons.h"

enum {
    CAMPER,
    RUNNER,
    MIRROR
};

static bool is_wall[ROWS + 2][COLUMNS + 2];
// By cell, the steps from the cell that measure_from() was last given. Walls are at -1.
static int steps[ROWS][COLUMNS];

static bool is_open(Cell cell) {
    return !is_wall[cell.row + 1][cell.column + 1];
}

static void measure_from(Cell start) {
    Cell queue[ROWS * COLUMNS];
    int length = 0;
    memset(steps, -1, sizeof steps);
    steps[start.row][start.column] = 0;
    queue[length++] = start;
    for (int at = 0; at < length; at++) {
        for (int way = 0; way < 4; way++) {
            Cell next = cell_neighbor(queue[at], way);
            if (is_open(next) && steps[next.row][next.column] < 0) {
                steps[next.row][next.column] = steps[queue[at].row][queue[at].column] + 1;
                queue[length++] = next;
            }
        }
    }
}

// Drives one cell down the measured steps if `slope` is -1, and one cell up them if it is 1.
static void follow_steps(int slope) {
    Cell here = cell_at(my_position()), goal = here;
    for (int way = 0; way < 4; way++) {
        Cell next = cell_neighbor(here, way);
        if (is_open(next) && steps[next.row][next.column] == steps[here.row][here.column] + slope) {
            goal = next;
        }
    }
    move(walls_direction_to(my_position(), cell_center(goal)));
}

static Cell richest_cell(void) {
    Cell best = {0, 0};
    for (int at = 0; at < ROWS * COLUMNS; at++) {
        Cell cell = {at % COLUMNS, at / COLUMNS};
        if (beacon(cell.column, cell.row) > beacon(best.column, best.row)) best = cell;
    }
    return best;
}

// The open cell that is closest to the enemy's, turned half way round the middle of the field.
static Cell opposite_cell(void) {
    Cell enemy = cell_at(enemy_position()), best = enemy;
    int least = ROWS + COLUMNS;
    for (int at = 0; at < ROWS * COLUMNS; at++) {
        Cell cell = {at % COLUMNS, at / COLUMNS};
        int gap =
            abs(COLUMNS - 1 - enemy.column - cell.column) + abs(ROWS - 1 - enemy.row - cell.row);
        if (is_open(cell) && gap < least) {
            best = cell;
            least = gap;
        }
    }
    return best;
}

void maneuver(void) {
    if (tick() == 1) {
        for (int row = -1; row <= ROWS; row++) {
            for (int column = -1; column <= COLUMNS; column++) {
                is_wall[row + 1][column + 1] = wall(column, row);
            }
        }
        if (STYLE == CAMPER) measure_from(richest_cell());
    }
    if (STYLE == RUNNER) measure_from(cell_at(enemy_position()));
    if (STYLE == MIRROR) measure_from(opposite_cell());
    follow_steps(STYLE == RUNNER ? 1 : -1);

    fire();
    double turn = angle_difference(gunposition(), bearing(my_position(), enemy_position()));
    if (turn > 1) rotateTurret(LEFT);
    if (turn < -1) rotateTurret(RIGHT);
    fire();
}
