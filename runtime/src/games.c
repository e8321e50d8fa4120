// The modules `tank._abi`, `snark._abi` and `atlas._abi`. The SDK's `_abi.pyi` files describe them.

#include "runtime.h"

IMPORT("python_v1", "game") enum game host_game(void);

static const char *const GAME_NAMES[] = {"tank", "snark", "atlas"};
static enum game playing = UNKNOWN_GAME;
static bool is_closed;

void close_games(void) {
    is_closed = true;
    playing = UNKNOWN_GAME;
}

__attribute__((cold, noinline)) static bool turns_out_to_play(enum game game) {
    if (is_closed) {
        PyErr_SetString(PyExc_RuntimeError, "the match is over");
        return false;
    }
    // A top level that is run ahead of its matches stops at this question.
    playing = host_game();
    if (playing != game) {
        PyErr_Format(PyExc_RuntimeError, "this is a %s match, so the %s module cannot be used",
                     GAME_NAMES[playing], GAME_NAMES[game]);
    }
    return playing == game;
}

static inline bool plays(enum game game) {
    return playing == game || turns_out_to_play(game);
}

bool plays_tanks(void) {
    return plays(TANK);
}

// A number beyond an i32 becomes the nearest one, which is as wrong for every import.
static bool to_int(PyObject *given, const char *function, const char *wanted, int *number) {
    if (!PyLong_Check(given)) {
        const char *hint = PyFloat_Check(given) ? "; use // to divide, or round()" : "";
        PyErr_Format(PyExc_TypeError, "%s() takes %s, not the %T %.40R%s", function, wanted, given,
                     given, hint);
        return false;
    }
    int overflow;
    *number = PyLong_AsLongAndOverflow(given, &overflow);
    *number = overflow > 0 ? INT_MAX : overflow < 0 ? INT_MIN : *number;
    return true;
}

static bool has_count(const char *function, Py_ssize_t given, Py_ssize_t wanted) {
    if (given != wanted) {
        PyErr_Format(PyExc_TypeError, "%s() takes exactly %zd arguments (%zd given)", function,
                     wanted, given);
    }
    return given == wanted;
}

static bool to_ints(PyObject *const *given, Py_ssize_t count, const char *function, int *numbers) {
    for (Py_ssize_t at = 0; at < count; at++) {
        if (!to_int(given[at], function, "whole numbers", &numbers[at])) {
            return false;
        }
    }
    return true;
}

#define UNUSED_MODULE PyObject *Py_UNUSED(module)
#define AS_INT(call) PyLong_FromLong(call)
#define AS_BOOL(call) PyBool_FromLong(call)
#define AS_FLOAT(call) PyFloat_FromDouble(call)
#define AS_NONE(call) ((call), Py_None)

// Each import gets a call of its own, since the harness speeds up only those that it can see.
#define WITHOUT_ARGUMENT(GAME, game, name, type, convert)                                          \
    IMPORT(#game "_v1", #name) type game##_##name(void);                                           \
    static PyObject *call_##game##_##name(UNUSED_MODULE, PyObject *Py_UNUSED(nothing)) {           \
        return plays(GAME) ? convert(game##_##name()) : NULL;                                      \
    }

#define WITH_INT(GAME, game, name, wanted, type, convert)                                          \
    IMPORT(#game "_v1", #name) type game##_##name(int);                                            \
    static PyObject *call_##game##_##name(UNUSED_MODULE, PyObject *given) {                        \
        int number;                                                                                \
        bool is_ready = to_int(given, #name, wanted, &number) && plays(GAME);                      \
        return is_ready ? convert(game##_##name(number)) : NULL;                                   \
    }

// `arguments` are those of the import, made of the array `n`.
#define WITH_INTS(GAME, game, name, count, arguments, convert)                                     \
    static PyObject *call_##game##_##name(UNUSED_MODULE, PyObject *const *given, Py_ssize_t has) { \
        int n[count];                                                                              \
        bool is_ready = has_count(#name, has, count) && to_ints(given, count, #name, n);           \
        return is_ready && plays(GAME) ? convert(game##_##name arguments) : NULL;                  \
    }

#define TAKES_NOTHING(game, name)                                                                  \
    { #name, call_##game##_##name, METH_NOARGS, NULL }
#define TAKES_ONE(game, name)                                                                      \
    { #name, call_##game##_##name, METH_O, NULL }
#define TAKES_SEVERAL(game, name)                                                                  \
    { #name, _PyCFunction_CAST(call_##game##_##name), METH_FASTCALL, NULL }

#define SEAT "a seat, 0 or 1"

IMPORT("bot_v1", "fuel_left") long long bot_fuel_left(void);

static PyObject *call_bot_fuel_left(UNUSED_MODULE, PyObject *Py_UNUSED(nothing)) {
    return PyLong_FromLongLong(bot_fuel_left());
}

WITHOUT_ARGUMENT(TANK, tank, id, int, AS_INT)
WITHOUT_ARGUMENT(TANK, tank, xcord, int, AS_INT)
WITHOUT_ARGUMENT(TANK, tank, ycord, int, AS_INT)
WITHOUT_ARGUMENT(TANK, tank, gunposition, int, AS_INT)
WITHOUT_ARGUMENT(TANK, tank, gunslope, double, AS_FLOAT)
WITHOUT_ARGUMENT(TANK, tank, target_insight, int, AS_BOOL)
WITHOUT_ARGUMENT(TANK, tank, tick, int, AS_INT)
WITHOUT_ARGUMENT(TANK, tank, max_ticks, int, AS_INT)
WITHOUT_ARGUMENT(TANK, tank, beacon_ticks, int, AS_INT)
WITHOUT_ARGUMENT(TANK, tank, fire, void, AS_NONE)
WITHOUT_ARGUMENT(TANK, tank, wait, void, AS_NONE)
WITH_INT(TANK, tank, target_xpos, SEAT, int, AS_INT)
WITH_INT(TANK, tank, target_ypos, SEAT, int, AS_INT)
WITH_INT(TANK, tank, target_gunposition, SEAT, int, AS_INT)
WITH_INT(TANK, tank, target_destroyed, SEAT, int, AS_BOOL)
WITH_INT(TANK, tank, inrange, SEAT, int, AS_BOOL)
WITH_INT(TANK, tank, insight, SEAT, int, AS_BOOL)
WITH_INT(TANK, tank, score, SEAT, int, AS_INT)
WITH_INT(TANK, tank, reloading, SEAT, int, AS_INT)
WITH_INT(TANK, tank, move, "NORTH, EAST, SOUTH or WEST (0 to 3)", void, AS_NONE)
WITH_INT(TANK, tank, rotateTurret, "LEFT or RIGHT (1 or -1)", void, AS_NONE)

IMPORT("tank_v1", "distanceTo") double tank_distanceTo(int, int);
IMPORT("tank_v1", "wall") int tank_wall(int, int);
IMPORT("tank_v1", "beacon") int tank_beacon(int, int);
IMPORT("tank_v1", "draw_line") void tank_draw_line(int, int, int, int, int);
IMPORT("tank_v1", "draw_circle") void tank_draw_circle(int, int, int, int);
IMPORT("tank_v1", "draw_label") void tank_draw_label(int, int, const char *, size_t, int);

WITH_INTS(TANK, tank, distanceTo, 2, (n[0], n[1]), AS_FLOAT)
WITH_INTS(TANK, tank, wall, 2, (n[0], n[1]), AS_BOOL)
WITH_INTS(TANK, tank, beacon, 2, (n[0], n[1]), AS_INT)
WITH_INTS(TANK, tank, draw_line, 5, (n[0], n[1], n[2], n[3], n[4]), AS_NONE)
WITH_INTS(TANK, tank, draw_circle, 4, (n[0], n[1], n[2], n[3]), AS_NONE)

static PyObject *call_tank_draw_label(UNUSED_MODULE, PyObject *arguments) {
    int x, y, color;
    const char *text;
    Py_ssize_t length;
    bool is_ready = PyArg_ParseTuple(arguments, "iis#i:draw_label", &x, &y, &text, &length, &color);
    return is_ready && plays(TANK) ? AS_NONE(tank_draw_label(x, y, text, length, color)) : NULL;
}

static PyMethodDef TANK_FUNCTIONS[] = {
    TAKES_NOTHING(tank, id),
    TAKES_NOTHING(tank, xcord),
    TAKES_NOTHING(tank, ycord),
    TAKES_NOTHING(tank, gunposition),
    TAKES_NOTHING(tank, gunslope),
    TAKES_NOTHING(tank, target_insight),
    TAKES_NOTHING(tank, tick),
    TAKES_NOTHING(tank, max_ticks),
    TAKES_NOTHING(tank, beacon_ticks),
    TAKES_NOTHING(bot, fuel_left),
    TAKES_NOTHING(tank, fire),
    TAKES_NOTHING(tank, wait),
    TAKES_ONE(tank, target_xpos),
    TAKES_ONE(tank, target_ypos),
    TAKES_ONE(tank, target_gunposition),
    TAKES_ONE(tank, target_destroyed),
    TAKES_ONE(tank, inrange),
    TAKES_ONE(tank, insight),
    TAKES_ONE(tank, score),
    TAKES_ONE(tank, reloading),
    TAKES_ONE(tank, move),
    TAKES_ONE(tank, rotateTurret),
    TAKES_SEVERAL(tank, distanceTo),
    TAKES_SEVERAL(tank, wall),
    TAKES_SEVERAL(tank, beacon),
    TAKES_SEVERAL(tank, draw_line),
    TAKES_SEVERAL(tank, draw_circle),
    {"draw_label", call_tank_draw_label, METH_VARARGS, NULL},
    {0},
};

WITHOUT_ARGUMENT(SNARK, snark, grid_size, int, AS_INT)
WITHOUT_ARGUMENT(SNARK, snark, shots_left, int, AS_INT)
IMPORT("snark_v1", "shoot") int snark_shoot(int, int);
WITH_INTS(SNARK, snark, shoot, 2, (n[0], n[1]), AS_INT)

static PyMethodDef SNARK_FUNCTIONS[] = {
    TAKES_NOTHING(snark, grid_size),
    TAKES_NOTHING(snark, shots_left),
    TAKES_NOTHING(bot, fuel_left),
    TAKES_SEVERAL(snark, shoot),
    {0},
};

// Asks once for the length, and again for the text, which is ASCII.
static PyObject *fetch(size_t (*fill)(char *, size_t)) {
    size_t length = fill(NULL, 0);
    PyObject *text = PyUnicode_New(length, 127);
    if (text) {
        fill(PyUnicode_DATA(text), length);
    }
    return text;
}

#define GIVING_TEXT(name)                                                                          \
    IMPORT("atlas_v1", #name) size_t atlas_##name(char *, size_t);                                 \
    static PyObject *call_atlas_##name(UNUSED_MODULE, PyObject *Py_UNUSED(nothing)) {              \
        return plays(ATLAS) ? fetch(atlas_##name) : NULL;                                          \
    }

#define WITH_TEXT(name)                                                                            \
    IMPORT("atlas_v1", #name) void atlas_##name(const char *, size_t);                             \
    static PyObject *call_atlas_##name(UNUSED_MODULE, PyObject *given) {                           \
        if (!PyUnicode_Check(given)) {                                                             \
            return PyErr_Format(PyExc_TypeError, #name "() takes text, not %T", given);            \
        }                                                                                          \
        Py_ssize_t length;                                                                         \
        const char *text = PyUnicode_AsUTF8AndSize(given, &length);                                \
        return text && plays(ATLAS) ? AS_NONE(atlas_##name(text, length)) : NULL;                  \
    }

WITHOUT_ARGUMENT(ATLAS, atlas, id, int, AS_INT)
WITHOUT_ARGUMENT(ATLAS, atlas, declare, void, AS_NONE)
WITH_INT(ATLAS, atlas, letter_score, "one letter", int, AS_INT)
WITH_INT(ATLAS, atlas, score, SEAT, int, AS_INT)
WITH_INT(ATLAS, atlas, status, SEAT, int, AS_INT)
GIVING_TEXT(dictionary)
GIVING_TEXT(new_places)
WITH_TEXT(recite)
WITH_TEXT(add_place)

static PyMethodDef ATLAS_FUNCTIONS[] = {
    TAKES_NOTHING(atlas, id),
    TAKES_NOTHING(atlas, declare),
    TAKES_NOTHING(atlas, dictionary),
    TAKES_NOTHING(atlas, new_places),
    TAKES_ONE(atlas, letter_score),
    TAKES_ONE(atlas, score),
    TAKES_ONE(atlas, status),
    TAKES_ONE(atlas, recite),
    TAKES_ONE(atlas, add_place),
    TAKES_NOTHING(bot, fuel_left),
    {0},
};

// Named for their games, as errors should name them.
static PyModuleDef MODULES[] = {
    {PyModuleDef_HEAD_INIT, .m_name = "tank", .m_size = -1, .m_methods = TANK_FUNCTIONS},
    {PyModuleDef_HEAD_INIT, .m_name = "snark", .m_size = -1, .m_methods = SNARK_FUNCTIONS},
    {PyModuleDef_HEAD_INIT, .m_name = "atlas", .m_size = -1, .m_methods = ATLAS_FUNCTIONS},
};

bool add_game_modules(void) {
    for (enum game game = TANK; game < UNKNOWN_GAME; game++) {
        PyObject *name = PyUnicode_FromFormat("%s._abi", GAME_NAMES[game]);
        PyObject *module = name ? PyModule_Create(&MODULES[game]) : NULL;
        if (!module || PyDict_SetItem(PyImport_GetModuleDict(), name, module) < 0) {
            return false;
        }
    }
    return true;
}
