// What the host calls once Python has started. `_script.py` does the work.

#include "watch.h"

enum {
    // It has room for the longest line of every frame.
    MAX_TEXT_BYTES = 4096,
    MAX_FRAMES = 16,
    // The compiler's frames are large. Python's own limit must come before the
    // host's, since only
    // then can the line be found.
    MAX_COMPILE_DEPTH = 1400
};

IMPORT("bot_v1", "panic") void host_panic(const char *message, size_t length);
IMPORT("python_v1", "place")
void host_place(const char *file, size_t length, int line);

// By game: what its entry point calls.
static PyObject *entry_points[UNKNOWN_GAME];
// The exception that ended the script's match.
static PyObject *raised;
// Not on the heap, which may be full.
static char text[MAX_TEXT_BYTES];

void fault(const char *message) {
    host_panic(message, strlen(message));
    __builtin_trap();
}

void place(const char *file, int line) {
    host_place(file, strlen(file), line);
}

// NULL unless the code is the script's own.
static const char *file_of(PyCodeObject *code) {
    return is_own_code(code) ? PyUnicode_AsUTF8(code->co_filename) : NULL;
}

// Appends "line 7", or "line 7 of helper.py" outside the main file. Gives the
// new length.
static size_t append_line(size_t length, const char *file, int line) {
    const char *form = strcmp(file, SCRIPT_FILE) == 0 ? "line %d" : "line %d of %.120s";
    return length + snprintf(text + length, sizeof text - length, form, line, file);
}

// Faults at once, in few words. Python's traceback takes many ticks' fuel, so
// `describe` makes it.
static _Noreturn void fault_with_exception(void) {
    raised = PyErr_GetRaisedException();
    const char *file = NULL;
    int line = 0;
    PyTracebackObject *step = (PyTracebackObject *)PyException_GetTraceback(raised);
    for (; step; step = step->tb_next) {
        PyCodeObject *code = PyFrame_GetCode(step->tb_frame);
        if (file_of(code)) {
            file = file_of(code);
            line = PyCode_Addr2Line(code, step->tb_lasti);
        }
    }
    size_t length =
        snprintf(text, sizeof text, line > 0 ? "%.80s in " : "%.80s", Py_TYPE(raised)->tp_name);
    if (line > 0) {
        place(file, line);
        length = append_line(length, file, line);
    }
    // Any other argument would need Python's own code to be shown.
    PyObject *arguments = PyException_GetArgs(raised);
    PyObject *only = PyTuple_GET_SIZE(arguments) == 1 ? PyTuple_GET_ITEM(arguments, 0) : NULL;
    const char *said = only && PyUnicode_CheckExact(only) ? PyUnicode_AsUTF8(only) : NULL;
    if (said) {
        snprintf(text + length, sizeof text - length, ": %.400s", said);
    }
    fault(text);
}

static PyObject *checked(PyObject *result) {
    if (!result) {
        fault_with_exception();
    }
    return result;
}

static PyObject *step_named(const char *name) {
    static PyObject *steps;
    steps = steps ? steps : checked(PyImport_ImportModule("_script"));
    return checked(PyObject_GetAttrString(steps, name));
}

static PyObject *take_step(const char *name) {
    return checked(PyObject_CallNoArgs(step_named(name)));
}

EXPORT("compile") void compile(void) {
    int *depth_left = &PyThreadState_Get()->c_recursion_remaining, usual = *depth_left;
    *depth_left = MAX_COMPILE_DEPTH;
    take_step("compile_script");
    *depth_left = usual;
}

EXPORT("run_ahead") void run_ahead(void) {
    take_step("run_ahead");
}

EXPORT("settle") void settle(void) {
    take_step("settle");
    reserve_heap();
}

EXPORT("start_match") void start_match(void) {
    PyObject *found = take_step("start_match");
    for (enum game game = TANK; game < UNKNOWN_GAME; game++) {
        entry_points[game] = checked(PyTuple_GetItem(found, game));
    }
}

static void play(enum game game) {
    PyObject *result = checked(PyObject_CallNoArgs(entry_points[game]));
    Py_DECREF(result);
}

EXPORT("maneuver") void maneuver(void) {
    play(TANK);
}

EXPORT("hunt") void hunt(void) {
    play(SNARK);
}

EXPORT("take_turn") void take_turn(void) {
    play(ATLAS);
}

// The script's innermost, of the exception or else of the calls that were cut
// short.
static _PyInterpreterFrame *last_own_frame(void) {
    _PyInterpreterFrame *frame = raised ? NULL : PyThreadState_Get()->current_frame;
    while (frame && (_PyFrame_IsIncomplete(frame) || !is_own_code(_PyFrame_GetCode(frame)))) {
        frame = frame->previous;
    }
    PyTracebackObject *step = raised ? (PyTracebackObject *)PyException_GetTraceback(raised) : NULL;
    for (; step; step = step->tb_next) {
        frame = is_own_code(PyFrame_GetCode(step->tb_frame)) ? step->tb_frame->f_frame : frame;
    }
    return frame;
}

// Shows the variables. Then it faults with the traceback, if it was an
// exception that ended the match.
EXPORT("describe") void describe(void) {
    _PyInterpreterFrame *frame = last_own_frame();
    if (frame) {
        show_variables(frame);
        PyErr_Clear();
    }
    if (raised) {
        close_games();
        PyObject_CallOneArg(step_named("describe"), raised);
    }
}

// Faults with a line for each of the script's frames, innermost first. It runs
// no Python.
EXPORT("locate") void locate(void) {
    size_t length = 0, frames = 0;
    text[0] = '\0';
    _PyInterpreterFrame *frame = raised ? NULL : PyThreadState_Get()->current_frame;
    for (; frame && frames < MAX_FRAMES; frame = frame->previous) {
        const char *file = _PyFrame_IsIncomplete(frame) ? NULL : file_of(_PyFrame_GetCode(frame));
        if (!file) {
            continue;
        }
        int line = PyUnstable_InterpreterFrame_GetLine(frame);
        if (frames == 0 && line > 0) {
            place(file, line);
        }
        PyObject *name = _PyFrame_GetCode(frame)->co_qualname;
        bool is_top = PyUnicode_CompareWithASCIIString(name, "<module>") == 0;
        const char *shown = is_top ? "the top level" : PyUnicode_AsUTF8(name);
        length = append_line(length, file, line);
        length += snprintf(text + length, sizeof text - length, " (%.80s)\n", shown ? shown : "?");
        frames++;
    }
    fault(text);
}
