// The module `_native`: twins in C of the tank SDK's busiest functions. `_speed_up.py` installs
// them.
//
// A twin handles the usual arguments and gives exactly what its Python function would. For any
// others it declines, and the Python function runs. So every error has Python's own words.
#ifndef NATIVE_H
#define NATIVE_H

#include "runtime.h"

enum {
    COLUMNS = 10,
    ROWS = 8,
    CELLS = COLUMNS * ROWS,
    CELL_PIXELS = 50,
    WALL_MARGIN = 15,
    // Within this, no product of two distances overflows an int or is rounded in a double.
    MAX_NUMBER = 10000,
};

enum direction {
    NORTH,
    EAST,
    SOUTH,
    WEST,
    DIRECTIONS
};

// NULL with no exception set means that the twin declines.
#define DECLINE NULL

struct twin {
    // The Python function's `__qualname__`.
    const char *name;
    // With `self`, for a method.
    int arguments;
    PyObject *(*run)(PyObject *const *given);
};

// Each list ends with an entry that has no name.
extern const struct twin GEOMETRY_TWINS[], GRID_TWINS[];

// The SDK's own objects. Those that are not types are tuples, and `neighbors` and `centers` are by
// cell.
extern struct sdk {
    PyTypeObject *point, *pose, *cell, *walls, *rotation;
    PyObject *directions, *sines, *cells, *neighbors, *centers;
    // Where a `Walls` keeps its byte for each cell.
    Py_ssize_t is_wall_offset;
} sdk;

struct point {
    int x, y;
};

struct pose {
    struct point at;
    int gun_angle;
};

// These readers give false for what a twin must decline.

static inline bool read_int(PyObject *given, int *number) {
    if (!PyLong_CheckExact(given) || !PyUnstable_Long_IsCompact((PyLongObject *)given)) {
        return false;
    }
    *number = PyUnstable_Long_CompactValue((PyLongObject *)given);
    return abs(*number) <= MAX_NUMBER;
}

// Two whole numbers in a plain tuple, or in one of this type.
static inline bool read_pair(PyObject *given, PyTypeObject *type, struct point *pair) {
    return (Py_IS_TYPE(given, type) || PyTuple_CheckExact(given)) && Py_SIZE(given) == 2 &&
           read_int(PyTuple_GET_ITEM(given, 0), &pair->x) &&
           read_int(PyTuple_GET_ITEM(given, 1), &pair->y);
}

bool read_pose(PyObject *given, struct pose *pose);
bool read_direction(PyObject *given, int *direction);

// A `Point`, a `Pose` or a `Cell` of these whole numbers.
PyObject *new_value(PyTypeObject *type, int count, const int *numbers);

static inline PyObject *new_point(struct point at) {
    return new_value(sdk.point, 2, (int[]){at.x, at.y});
}

static inline PyObject *item(PyObject *tuple, int index) {
    return Py_NewRef(PyTuple_GET_ITEM(tuple, index));
}

// The cell's place in `CELLS`, or -1 off the grid.
static inline int index_of(struct point cell) {
    return (unsigned)cell.x < COLUMNS && (unsigned)cell.y < ROWS ? cell.y * COLUMNS + cell.x : -1;
}

struct point moved(struct point from, enum direction direction);
enum direction direction_of(double dx, double dy);
bool sees(struct pose pose, double dx, double dy);

// 1 or 0 for `cell in walls`, or -1 to decline.
int walls_contain(PyObject *walls, PyObject *cell);

#endif
