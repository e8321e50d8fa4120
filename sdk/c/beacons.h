// The tank duel under the beacons rules. This header has all of tank.h as well.
//
// The field is a grid of 10 x 8 cells. Some are walls, which stop moves and shots. Some hold a
// beacon: the tank that drives over it scores its value, and it comes back later. A hit scores too,
// and then the gun must reload. The higher score wins.
//
// The helpers are defined here, so that a bot which includes only tank.h keeps these names free.
#ifndef BEACONS_H
#define BEACONS_H

#include "tank.h"

BOT_BEGIN_C

enum {
    COLUMNS = 10,
    ROWS = 8,
    CELL_PIXELS = 50,
    BEACON_REACH = 15, // How close to a cell's centre, on both axes, a tank takes its beacon.
};

// A square of the grid. (0, 0) is at the top left.
typedef struct {
    int column, row;
} Cell;

// Queries. Beacons and scores are as they stood when the tick began.

// Whether the cell is a wall, or is off the grid.
BOT_IMPORT("tank_v1", "wall")
bool wall(int column, int row);

// The value of the beacon that is in the cell now, or 0. Some contests have negative ones.
BOT_IMPORT("tank_v1", "beacon")
int beacon(int column, int row);

// The ticks in which the target still cannot fire, this one included. 0 is a loaded gun.
BOT_IMPORT("tank_v1", "reloading")
int reloading(int target);

// How many ticks a beacon stays away after a tank has taken it.
BOT_IMPORT("tank_v1", "beacon_ticks")
int beacon_ticks(void);

// The target's score.
BOT_IMPORT("tank_v1", "score")
int score(int target);

// Cells

// The cell that holds a point of the field.
static inline Cell cell_at(Point point) {
    return (Cell){point.x / CELL_PIXELS, point.y / CELL_PIXELS};
}

// The middle of a cell, where its beacon stands.
static inline Point cell_center(Cell cell) {
    return (Point){cell.column * CELL_PIXELS + CELL_PIXELS / 2,
                   cell.row * CELL_PIXELS + CELL_PIXELS / 2};
}

// The next cell in this direction, which may be a wall or off the grid.
static inline Cell cell_neighbor(Cell cell, Direction direction) {
    return (Cell){cell.column + (direction == EAST) - (direction == WEST),
                  cell.row + (direction == SOUTH) - (direction == NORTH)};
}

// "What if?" among the walls of this match. moved() and sees() know only the edges of the field.
// These agree exactly with the harness, for any place where a tank can be.

// Whether a tank at this point of the field would be in a wall.
static inline bool walls_overlap(Point tank) {
    Cell first = cell_at((Point){tank.x - WALL_MARGIN, tank.y - WALL_MARGIN});
    Cell last = cell_at((Point){tank.x + WALL_MARGIN - 1, tank.y + WALL_MARGIN - 1});
    return wall(first.column, first.row) || wall(last.column, first.row) ||
           wall(first.column, last.row) || wall(last.column, last.row);
}

// Where a tank would be after one move. It stops 15 pixels short of a wall.
static inline Point walls_moved(Point from, Direction direction) {
    Point to = moved(from, direction);
    while ((to.x != from.x || to.y != from.y) && walls_overlap(to)) {
        to.x += (to.x < from.x) - (to.x > from.x);
        to.y += (to.y < from.y) - (to.y > from.y);
    }
    return to;
}

// Whether a wall touches the straight line between two tanks.
static inline bool walls_are_between(Point from, Point to) {
    int dx = to.x - from.x, dy = to.y - from.y;
    Cell first = cell_at((Point){(dx < 0 ? to : from).x - 1, (dy < 0 ? to : from).y - 1});
    Cell last = cell_at((Point){(dx < 0 ? from : to).x, (dy < 0 ? from : to).y});
    for (int row = first.row; row <= last.row; row++) {
        for (int column = first.column; column <= last.column; column++) {
            Point center = cell_center((Cell){column, row});
            int off_line = abs(dx * (center.y - from.y) - dy * (center.x - from.x));
            if (off_line <= CELL_PIXELS / 2 * (abs(dx) + abs(dy)) && wall(column, row)) return true;
        }
    }
    return false;
}

// Whether such a tank could fire at a tank at `target`, once its gun is loaded.
static inline bool walls_sees(Point position, int gun_angle, Point target) {
    return sees(position, gun_angle, target) && !walls_are_between(position, target);
}

// As direction_to(), but if a wall is in the way, it closes the gap on the other axis. That gets a
// tank round a corner, to the centre of its own cell or of an open neighbor. It finds no longer
// path.
static inline Direction walls_direction_to(Point from, Point to) {
    Direction direct = direction_to(from, to);
    Point next = walls_moved(from, direct);
    if (next.x != from.x || next.y != from.y) return direct;
    if (direct == EAST || direct == WEST) return to.y < from.y ? NORTH : SOUTH;
    return to.x < from.x ? WEST : EAST;
}

BOT_END_C

#endif
