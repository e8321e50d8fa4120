// The twins of `tank/_geometry.py`.

#include "native.h"

enum {
    FIELD_WIDTH = 500,
    FIELD_HEIGHT = 400,
    MOVE_PIXELS = 4,
    TURN_DEGREES = 2,
    RANGE = 200,
    AIM_TOLERANCE = 10,
    GUN_LENGTH = 25,
};

static bool read_real(PyObject *given, double *number) {
    int whole;
    if (read_int(given, &whole)) {
        *number = whole;
        return true;
    }
    return PyFloat_CheckExact(given) && fabs(*number = PyFloat_AS_DOUBLE(given)) <= MAX_NUMBER;
}

// The first two numbers of a `Point`, a `Pose` or a plain tuple.
static bool read_place(PyObject *given, double *x, double *y) {
    bool is_place =
        Py_IS_TYPE(given, sdk.point) || Py_IS_TYPE(given, sdk.pose) || PyTuple_CheckExact(given);
    return is_place && Py_SIZE(given) >= 2 && read_real(PyTuple_GET_ITEM(given, 0), x) &&
           read_real(PyTuple_GET_ITEM(given, 1), y);
}

// From `self`, which has this type, to the place that is given after it.
static bool read_gap(PyObject *const *given, PyTypeObject *type, double *dx, double *dy) {
    double x, y;
    if (!Py_IS_TYPE(given[0], type) || !read_place(given[0], &x, &y) ||
        !read_place(given[1], dx, dy)) {
        return false;
    }
    *dx -= x;
    *dy -= y;
    return true;
}

bool read_pose(PyObject *given, struct pose *pose) {
    return Py_IS_TYPE(given, sdk.pose) && Py_SIZE(given) == 3 &&
           read_int(PyTuple_GET_ITEM(given, 0), &pose->at.x) &&
           read_int(PyTuple_GET_ITEM(given, 1), &pose->at.y) &&
           read_int(PyTuple_GET_ITEM(given, 2), &pose->gun_angle);
}

bool read_direction(PyObject *given, int *direction) {
    if (Py_IS_TYPE(given, Py_TYPE(PyTuple_GET_ITEM(sdk.directions, NORTH)))) {
        *direction = PyUnstable_Long_CompactValue((PyLongObject *)given);
    } else if (!read_int(given, direction)) {
        return false;
    }
    return (unsigned)*direction < DIRECTIONS;
}

// As Python's `% 360`, which is never negative.
static int within_turn(int degrees) {
    return (degrees % 360 + 360) % 360;
}

static double real_within_turn(double degrees) {
    double rest = fmod(degrees, 360);
    return rest < 0 ? rest + 360 : fabs(rest);
}

static double sine(int degrees) {
    return PyFloat_AS_DOUBLE(PyTuple_GET_ITEM(sdk.sines, within_turn(degrees)));
}

struct point moved(struct point from, enum direction direction) {
    switch (direction) {
    case NORTH: return (struct point){from.x, Py_MAX(from.y - MOVE_PIXELS, WALL_MARGIN)};
    case EAST:
        return (struct point){Py_MIN(from.x + MOVE_PIXELS, FIELD_WIDTH - WALL_MARGIN), from.y};
    case SOUTH:
        return (struct point){from.x, Py_MIN(from.y + MOVE_PIXELS, FIELD_HEIGHT - WALL_MARGIN)};
    default: return (struct point){Py_MAX(from.x - MOVE_PIXELS, WALL_MARGIN), from.y};
    }
}

enum direction direction_of(double dx, double dy) {
    if (fabs(dx) >= fabs(dy)) {
        return dx < 0 ? WEST : EAST;
    }
    return dy < 0 ? NORTH : SOUTH;
}

static bool is_in_range(double dx, double dy) {
    return dx * dx + dy * dy <= RANGE * RANGE;
}

bool sees(struct pose pose, double dx, double dy) {
    double along_x = sine(pose.gun_angle), along_y = sine(pose.gun_angle + 90);
    return fabs(dx * along_y - dy * along_x) <= AIM_TOLERANCE && dx * along_x + dy * along_y >= 0 &&
           is_in_range(dx, dy);
}

static PyObject *point_distance_to(PyObject *const *given) {
    double dx, dy;
    bool is_usual = read_gap(given, sdk.point, &dx, &dy);
    return is_usual ? PyFloat_FromDouble(sqrt(dx * dx + dy * dy)) : DECLINE;
}

static PyObject *point_bearing_to(PyObject *const *given) {
    double dx, dy;
    if (!read_gap(given, sdk.point, &dx, &dy)) {
        return DECLINE;
    }
    return PyFloat_FromDouble(real_within_turn(atan2(dx, dy) * (180 / Py_MATH_PI)));
}

static PyObject *point_direction_to(PyObject *const *given) {
    double dx, dy;
    bool is_usual = read_gap(given, sdk.point, &dx, &dy);
    return is_usual ? item(sdk.directions, direction_of(dx, dy)) : DECLINE;
}

static PyObject *point_moved(PyObject *const *given) {
    struct point from;
    int direction;
    bool is_usual = read_pair(given[0], sdk.point, &from) && read_direction(given[1], &direction);
    return is_usual ? new_point(moved(from, direction)) : DECLINE;
}

static PyObject *angle_difference(PyObject *const *given) {
    double start, end;
    if (!read_real(given[0], &start) || !read_real(given[1], &end)) {
        return DECLINE;
    }
    double turn = end - start;
    turn = -180 < turn && turn <= 180 ? turn : 180 - real_within_turn(180 - turn);
    bool is_whole = PyLong_CheckExact(given[0]) && PyLong_CheckExact(given[1]);
    return is_whole ? PyLong_FromLong((long)turn) : PyFloat_FromDouble(turn);
}

static PyObject *new_pose(struct point at, int gun_angle) {
    return new_value(sdk.pose, 3, (int[]){at.x, at.y, gun_angle});
}

static PyObject *pose_position(PyObject *const *given) {
    struct pose pose;
    return read_pose(given[0], &pose) ? new_point(pose.at) : DECLINE;
}

static PyObject *pose_moved(PyObject *const *given) {
    struct pose pose;
    int direction;
    bool is_usual = read_pose(given[0], &pose) && read_direction(given[1], &direction);
    return is_usual ? new_pose(moved(pose.at, direction), pose.gun_angle) : DECLINE;
}

static PyObject *pose_rotated(PyObject *const *given) {
    struct pose pose;
    int steps;
    if (Py_IS_TYPE(given[1], sdk.rotation)) {
        steps = PyUnstable_Long_CompactValue((PyLongObject *)given[1]);
    } else if (!read_int(given[1], &steps)) {
        return DECLINE;
    }
    bool is_usual = read_pose(given[0], &pose);
    return is_usual ? new_pose(pose.at, within_turn(pose.gun_angle + steps * TURN_DEGREES))
                    : DECLINE;
}

static PyObject *pose_gun_tip(PyObject *const *given) {
    struct pose pose;
    if (!read_pose(given[0], &pose)) {
        return DECLINE;
    }
    int dx = lround(sine(pose.gun_angle) * GUN_LENGTH);
    int dy = lround(sine(pose.gun_angle + 90) * GUN_LENGTH);
    return new_point((struct point){pose.at.x + dx, pose.at.y + dy});
}

static PyObject *pose_in_range(PyObject *const *given) {
    double dx, dy;
    return read_gap(given, sdk.pose, &dx, &dy) ? PyBool_FromLong(is_in_range(dx, dy)) : DECLINE;
}

static PyObject *pose_sees(PyObject *const *given) {
    struct pose pose;
    double dx, dy;
    bool is_usual = read_pose(given[0], &pose) && read_gap(given, sdk.pose, &dx, &dy);
    return is_usual ? PyBool_FromLong(sees(pose, dx, dy)) : DECLINE;
}

const struct twin GEOMETRY_TWINS[] = {
    {"Point.distance_to", 2, point_distance_to},
    {"Point.bearing_to", 2, point_bearing_to},
    {"Point.direction_to", 2, point_direction_to},
    {"Point.moved", 2, point_moved},
    {"angle_difference", 2, angle_difference},
    {"Pose.position", 1, pose_position},
    {"Pose.moved", 2, pose_moved},
    {"Pose.rotated", 2, pose_rotated},
    {"Pose.gun_tip", 1, pose_gun_tip},
    {"Pose.in_range", 2, pose_in_range},
    {"Pose.sees", 2, pose_sees},
    {0},
};
