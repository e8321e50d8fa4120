// The twins of `tank/_grid.py`, and of `tank.beacons`.

#include "native.h"

IMPORT("tank_v1", "beacon") int tank_beacon(int, int);

enum {
    HALF_CELL = CELL_PIXELS / 2
};

// As Python's `//`, which rounds down.
static int cell_of(int pixel) {
    return (pixel - (pixel < 0 ? CELL_PIXELS - 1 : 0)) / CELL_PIXELS;
}

// -1 unless it is a `Cell` on the grid.
static int read_cell(PyObject *given) {
    struct point cell;
    return Py_IS_TYPE(given, sdk.cell) && read_pair(given, sdk.cell, &cell) ? index_of(cell) : -1;
}

static PyObject *cell_at(PyObject *const *given) {
    struct point at;
    if (!read_pair(given[0], sdk.point, &at)) {
        return DECLINE;
    }
    int index = index_of((struct point){cell_of(at.x), cell_of(at.y)});
    return index < 0 ? DECLINE : item(sdk.cells, index);
}

static PyObject *cell_center(PyObject *const *given) {
    int index = read_cell(given[0]);
    return index < 0 ? DECLINE : item(sdk.centers, index);
}

static PyObject *cell_neighbors(PyObject *const *given) {
    int index = read_cell(given[0]);
    return index < 0 ? DECLINE : item(sdk.neighbors, index);
}

static PyObject *cell_neighbor(PyObject *const *given) {
    int index = read_cell(given[0]), direction;
    bool is_usual = index >= 0 && read_direction(given[1], &direction);
    return is_usual ? item(PyTuple_GET_ITEM(sdk.neighbors, index), direction) : DECLINE;
}

static PyObject *cell_is_on_grid(PyObject *const *given) {
    struct point cell;
    return read_pair(given[0], sdk.cell, &cell) ? PyBool_FromLong(index_of(cell) >= 0) : DECLINE;
}

// A byte for each cell, or NULL to decline.
static const char *read_walls(PyObject *given) {
    if (!Py_IS_TYPE(given, sdk.walls)) {
        return NULL;
    }
    PyObject *bytes = *(PyObject **)((char *)given + sdk.is_wall_offset);
    bool is_usual = bytes && PyBytes_CheckExact(bytes) && Py_SIZE(bytes) == CELLS;
    return is_usual ? PyBytes_AS_STRING(bytes) : NULL;
}

int walls_contain(PyObject *walls, PyObject *given) {
    const char *is_wall = read_walls(walls);
    struct point cell;
    if (!is_wall || !read_pair(given, sdk.cell, &cell)) {
        return -1;
    }
    return index_of(cell) < 0 || is_wall[index_of(cell)];
}

// Whether a wall has a pixel in the rectangle between two corners, and touches the straight line
// from `start` along `way`. Every wall touches a line of no length.
static bool has_wall(const char *is_wall, struct point top_left, struct point bottom_right,
                     struct point start, struct point way) {
    int width = HALF_CELL * (abs(way.x) + abs(way.y));
    int last_column = Py_MIN(cell_of(bottom_right.x), COLUMNS - 1);
    int last_row = Py_MIN(cell_of(bottom_right.y), ROWS - 1);
    for (int row = Py_MAX(cell_of(top_left.y), 0); row <= last_row; row++) {
        for (int column = Py_MAX(cell_of(top_left.x), 0); column <= last_column; column++) {
            int dx = column * CELL_PIXELS + HALF_CELL - start.x;
            int dy = row * CELL_PIXELS + HALF_CELL - start.y;
            if (is_wall[row * COLUMNS + column] && abs(way.x * dy - way.y * dx) <= width) {
                return true;
            }
        }
    }
    return false;
}

static bool touches(const char *is_wall, struct point at) {
    struct point top_left = {at.x - WALL_MARGIN, at.y - WALL_MARGIN};
    struct point bottom_right = {at.x + WALL_MARGIN - 1, at.y + WALL_MARGIN - 1};
    return has_wall(is_wall, top_left, bottom_right, at, (struct point){0, 0});
}

static bool are_between(const char *is_wall, struct point start, struct point end) {
    struct point top_left = {Py_MIN(start.x, end.x) - 1, Py_MIN(start.y, end.y) - 1};
    struct point bottom_right = {Py_MAX(start.x, end.x), Py_MAX(start.y, end.y)};
    struct point way = {end.x - start.x, end.y - start.y};
    return has_wall(is_wall, top_left, bottom_right, start, way);
}

static bool are_equal(struct point a, struct point b) {
    return a.x == b.x && a.y == b.y;
}

static struct point moved_among(const char *is_wall, struct point start, enum direction direction) {
    struct point at = moved(start, direction);
    while (!are_equal(at, start) && touches(is_wall, at)) {
        at.x += (start.x > at.x) - (start.x < at.x);
        at.y += (start.y > at.y) - (start.y < at.y);
    }
    return at;
}

static PyObject *walls_moved(PyObject *const *given) {
    const char *is_wall = read_walls(given[0]);
    struct point start;
    int direction;
    bool is_usual =
        is_wall && read_pair(given[1], sdk.point, &start) && read_direction(given[2], &direction);
    return is_usual ? new_point(moved_among(is_wall, start, direction)) : DECLINE;
}

static PyObject *walls_sees(PyObject *const *given) {
    const char *is_wall = read_walls(given[0]);
    struct pose pose;
    struct point target;
    if (!is_wall || !read_pose(given[1], &pose) || !read_pair(given[2], sdk.point, &target)) {
        return DECLINE;
    }
    return PyBool_FromLong(sees(pose, target.x - pose.at.x, target.y - pose.at.y) &&
                           !are_between(is_wall, pose.at, target));
}

// The arguments of `are_between` and of `direction_to`.
static const char *read_way(PyObject *const *given, struct point *start, struct point *end) {
    bool is_usual = read_pair(given[1], sdk.point, start) && read_pair(given[2], sdk.point, end);
    return is_usual ? read_walls(given[0]) : NULL;
}

static PyObject *walls_are_between(PyObject *const *given) {
    struct point start, end;
    const char *is_wall = read_way(given, &start, &end);
    return is_wall ? PyBool_FromLong(are_between(is_wall, start, end)) : DECLINE;
}

static PyObject *walls_direction_to(PyObject *const *given) {
    struct point start, end;
    const char *is_wall = read_way(given, &start, &end);
    if (!is_wall) {
        return DECLINE;
    }
    enum direction direct = direction_of(end.x - start.x, end.y - start.y);
    if (!are_equal(moved_among(is_wall, start, direct), start)) {
        return item(sdk.directions, direct);
    }
    if (direct == EAST || direct == WEST) {
        return item(sdk.directions, end.y < start.y ? NORTH : SOUTH);
    }
    return item(sdk.directions, end.x < start.x ? WEST : EAST);
}

static PyObject *new_beacons(const int *values) {
    PyObject *found = PyDict_New();
    for (int index = 0; found && index < CELLS; index++) {
        PyObject *value = values[index] ? PyLong_FromLong(values[index]) : Py_None;
        PyObject *cell = PyTuple_GET_ITEM(sdk.cells, index);
        if (!value || (value != Py_None && PyDict_SetItem(found, cell, value) < 0)) {
            Py_CLEAR(found);
        }
        Py_XDECREF(value);
    }
    return found;
}

// In most ticks no beacon has come or gone, and a copy costs far less than a new dictionary.
static PyObject *beacons(PyObject *const *Py_UNUSED(given)) {
    static int values[CELLS];
    static PyObject *last;
    if (!plays_tanks()) {
        return NULL;
    }
    for (int row = 0, *known = values; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++, known++) {
            int value = tank_beacon(column, row);
            if (value != *known) {
                *known = value;
                Py_CLEAR(last);
            }
        }
    }
    last = last ? last : new_beacons(values);
    return last ? PyDict_Copy(last) : NULL;
}

const struct twin GRID_TWINS[] = {
    {"Cell.at", 1, cell_at},
    {"Cell.center", 1, cell_center},
    {"Cell.neighbors", 1, cell_neighbors},
    {"Cell.neighbor", 2, cell_neighbor},
    {"Cell.is_on_grid", 1, cell_is_on_grid},
    {"Walls.moved", 3, walls_moved},
    {"Walls.sees", 3, walls_sees},
    {"Walls.are_between", 3, walls_are_between},
    {"Walls.direction_to", 3, walls_direction_to},
    {"beacons", 0, beacons},
    {0},
};
