// What the debugger's parts share. None of it runs any code of the script's.
#ifndef WATCH_H
#define WATCH_H

// Frames can be read only through the interpreter's own structures.
#define Py_BUILD_CORE
#include "runtime.h"

#include "pycore_frame.h"

// In the host's order.
enum shown {
    VARIABLE,
    CALL_OF_GAME,
    ANSWER_OF_GAME
};

// The library's files have names in angle brackets.
static inline bool is_own_code(PyCodeObject *code) {
    return PyUnicode_GET_LENGTH(code->co_filename) > 0 &&
           PyUnicode_READ_CHAR(code->co_filename, 0) != '<';
}

// Writes UTF-8 without making any object. It stops once `out` has `room` bytes
// or up to 3 more, and gives the length.
size_t encode(PyObject *text, char *out, size_t room);

// A frame's own variables, and the global ones that its code names.
void show_variables(_PyInterpreterFrame *frame);

// The last arguments have the names in `keywords`, which may be NULL.
void show_call(PyObject *name, PyObject *const *arguments, int count, PyObject *keywords);

void show_answer(PyObject *value);

#endif
