// Tells the host which lines run, while it watches a match.
//
// The match must stay as it was without that, to the last unit of fuel and the
// last address. So the host counts no fuel here, and nothing is allocated
// except between `keep` and `undo`, which puts all memory back.

#include "watch.h"

#include "opcode_ids.h"
#include "pycore_code.h"

enum {
    KNOWN_LINES = 2048,
    MAX_NAME_BYTES = 128
};

// `place` is the file and the function, on a line each. Says whether to show the variables.
IMPORT("python_v1", "step")
bool host_step(const char *place, size_t length, int line, int depth, long long fuel);
// Says whether to show the calls of the line that is under way at this depth.
IMPORT("python_v1", "go_on") bool host_go_on(int depth);
IMPORT("python_v1", "keep") void host_keep(void);
IMPORT("python_v1", "undo") void host_undo(void);

static bool is_showing;
// The frame that is in a call of the game.
static _PyInterpreterFrame *caller;

static int opcode_at(PyCodeObject *code, _Py_CODEUNIT *instruction) {
    return _Py_GetBaseOpcode(code, instruction - _PyCode_CODE(code));
}

// Python searches a function's whole table for each line, so the answers are kept.
static int line_at(PyCodeObject *code, _Py_CODEUNIT *instruction) {
    static struct known_line {
        _Py_CODEUNIT *instruction;
        uint32_t version;
        int line;
    } lines[KNOWN_LINES];
    struct known_line *known = &lines[(size_t)instruction / sizeof *instruction % KNOWN_LINES];
    if (known->instruction != instruction || known->version != code->co_version) {
        int offset = (instruction - _PyCode_CODE(code)) * sizeof *instruction;
        *known = (struct known_line){instruction, code->co_version, PyCode_Addr2Line(code, offset)};
    }
    return known->line;
}

// Just where `sys.settrace` would report a line.
static bool starts_line(PyCodeObject *code, _Py_CODEUNIT *last, _Py_CODEUNIT *next) {
    _Py_CODEUNIT *entry = _PyCode_CODE(code) + code->_co_firsttraceable;
    int line = line_at(code, next);
    // A loop goes round, or an exception is thrown into a generator.
    int before = opcode_at(code, last);
    bool repeats =
        (before == JUMP_BACKWARD && next <= last) || (before == RESUME && next > last + 1);
    if (next <= entry || line < 0 || (line == line_at(code, last) && last != entry && !repeats)) {
        return false;
    }
    int opcode = opcode_at(code, next);
    return opcode != RESUME && opcode != END_FOR && opcode != END_SEND && opcode != END_ASYNC_FOR;
}

static void begin_showing(void) {
    host_keep();
    // The undoing ends this too.
    is_showing = true;
}

static int depth(void) {
    PyThreadState *thread = PyThreadState_Get();
    return thread->py_recursion_limit - thread->py_recursion_remaining;
}

static void begin_step(_PyInterpreterFrame *frame, int line, long long fuel) {
    static char place[2 * (MAX_NAME_BYTES + 4)];
    static size_t length;
    static uint32_t version;
    PyCodeObject *code = _PyFrame_GetCode(frame);
    if (version != code->co_version) {
        version = code->co_version;
        length = encode(code->co_filename, place, MAX_NAME_BYTES);
        place[length++] = '\n';
        length += encode(code->co_qualname, place + length, MAX_NAME_BYTES);
    }
    if (host_step(place, length, line, depth(), fuel)) {
        begin_showing();
        show_variables(frame);
        host_undo();
    }
}

// Its name, such as `tank.move`, if it is a function of a game's module.
static PyObject *name_in_game(PyObject *callable) {
    static const char *const GAMES[] = {"tank", "snark", "atlas"};
    for (size_t game = 0; game < Py_ARRAY_LENGTH(GAMES); game++) {
        PyObject *module = PyDict_GetItemString(PyImport_GetModuleDict(), GAMES[game]);
        PyObject *name, *value;
        Py_ssize_t at = 0;
        while (module && PyModule_CheckExact(module) &&
               PyDict_Next(PyModule_GetDict(module), &at, &name, &value)) {
            if (value == callable && PyUnicode_CheckExact(name) && !PyType_Check(value)) {
                return PyUnicode_FromFormat("%s.%U", GAMES[game], name);
            }
        }
    }
    return NULL;
}

// Says whether it is one of the game's. The function and a possible `self` lie
// below the arguments.
static bool show_if_of_game(PyObject **stack_end, int count, bool has_keywords) {
    PyObject **arguments = stack_end - has_keywords - count;
    PyObject *name = arguments[-1] ? NULL : name_in_game(arguments[-2]);
    if (name) {
        show_call(name, arguments, count, has_keywords ? stack_end[-1] : NULL);
    }
    return name;
}

static void watch_call(_PyInterpreterFrame *frame, _Py_CODEUNIT *next, PyObject **stack_end) {
    int opcode = opcode_at(_PyFrame_GetCode(frame), next);
    if ((opcode == CALL || opcode == CALL_KW) && host_go_on(depth())) {
        begin_showing();
        bool is_of_game = show_if_of_game(stack_end, next->op.arg, opcode == CALL_KW);
        host_undo();
        caller = is_of_game ? frame : NULL;
    }
}

// After an exception, a handler comes next, and not the instruction after the call.
static void watch_answer(_PyInterpreterFrame *frame, _Py_CODEUNIT *next, PyObject **stack_end) {
    if (caller != frame) {
        return;
    }
    _Py_CODEUNIT *last = frame->instr_ptr;
    int opcode = opcode_at(_PyFrame_GetCode(frame), last);
    bool has_returned = (opcode == CALL && next == last + 1 + INLINE_CACHE_ENTRIES_CALL) ||
                        (opcode == CALL_KW && next == last + 1);
    caller = NULL;
    if (has_returned && stack_end[-1] != Py_None && host_go_on(depth())) {
        begin_showing();
        show_answer(stack_end[-1]);
        host_undo();
    }
}

// The host calls this in place of the interpreter's `look`, before the
// instruction `next` runs.
EXPORT("on_look")
void on_look(_PyInterpreterFrame *frame, _Py_CODEUNIT *next, PyObject **stack_end, long long fuel) {
    if (is_showing) {
        fault("showing a value would have run Python code");
    }
    if (frame->owner == FRAME_OWNED_BY_CSTACK || !is_own_code(_PyFrame_GetCode(frame))) {
        return;
    }
    PyCodeObject *code = _PyFrame_GetCode(frame);
    _Py_CODEUNIT *last = frame->instr_ptr;
    bool starts = starts_line(code, last, next);
    // An instruction that has just made itself faster comes a second time.
    if ((next == last && !starts) || next <= _PyCode_CODE(code) + code->_co_firsttraceable) {
        return;
    }
    watch_answer(frame, next, stack_end);
    if (starts) {
        begin_step(frame, line_at(code, next), fuel);
    }
    watch_call(frame, next, stack_end);
}
