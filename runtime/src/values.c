// Writes values much as `repr` would, but never calls a method of the script's.
//
// Nothing is freed here: the host undoes it all, or else the match is over.

#include "watch.h"

#include "pycore_code.h"
#include "pycore_setobject.h"
#include "pycore_unionobject.h"

enum {
    MAX_VALUE_BYTES = 300,
    MAX_NAME_BYTES = 100,
    MAX_VARIABLES = 50,
    MAX_DEPTH = 8,
    // Writing a number takes time that grows with the square of its length.
    MAX_BITS = 4000
};

IMPORT("python_v1", "show")
void host_show(enum shown kind, const char *text, size_t length);

static char text[MAX_NAME_BYTES + MAX_VALUE_BYTES + 16];
// Once `length` is past `room`, nothing more is written.
static size_t length, room;
// The containers that are being written, outermost first.
static PyObject *enclosing[MAX_DEPTH];
static int depth;

size_t encode(PyObject *unicode, char *out, size_t most) {
    size_t written = 0;
    for (Py_ssize_t at = 0; at < PyUnicode_GET_LENGTH(unicode) && written < most; at++) {
        Py_UCS4 point = PyUnicode_READ_CHAR(unicode, at);
        int more = (point >= 0x80) + (point >= 0x800) + (point >= 0x10000);
        out[written++] = (more ? 0xff80 >> more : 0) | point >> 6 * more;
        while (more-- > 0) {
            out[written++] = 0x80 | (point >> 6 * more & 0x3f);
        }
    }
    return written;
}

static bool has_room(void) {
    return length <= room;
}

static void put(const char *more) {
    while (*more && has_room()) {
        text[length++] = *more++;
    }
}

// NULL is what Python gives when its memory is full.
static void put_text(PyObject *unicode) {
    if (!unicode || !PyUnicode_Check(unicode)) {
        PyErr_Clear();
        put("?");
    } else if (has_room()) {
        length += encode(unicode, text + length, room + 1 - length);
    }
}

static void put_number(size_t number) {
    if (number >= 10) {
        put_number(number / 10);
    }
    put((char[]){'0' + number % 10, '\0'});
}

static void put_int(PyObject *value) {
    if (PyUnstable_Long_IsCompact((PyLongObject *)value)) {
        Py_ssize_t number = PyUnstable_Long_CompactValue((PyLongObject *)value);
        put(number < 0 ? "-" : "");
        put_number(Py_ABS(number));
    } else if (_PyLong_NumBits(value) <= MAX_BITS) {
        put_text(PyLong_Type.tp_repr(value));
    } else {
        put("<a number of ");
        put_number(_PyLong_NumBits(value));
        put(" bits>");
    }
}

static void put_value(PyObject *value);

static void put_type(PyObject *value) {
    put(_PyType_Name(Py_TYPE(value)));
}

static void put_comma(Py_ssize_t earlier_items) {
    put(earlier_items > 0 ? ", " : "");
}

// The last of them have the `names`, which may be NULL.
static void put_items(PyObject *const *items, Py_ssize_t count, PyObject *names) {
    Py_ssize_t first_named = count - (names ? PyTuple_GET_SIZE(names) : 0);
    for (Py_ssize_t at = 0; at < count && has_room(); at++) {
        put_comma(at);
        if (at >= first_named) {
            put_text(PyTuple_GET_ITEM(names, at - first_named));
            put("=");
        }
        put_value(items[at]);
    }
}

static void put_tuple(PyObject *value) {
    Py_ssize_t count = PyTuple_GET_SIZE(value);
    PyObject *key = PyTuple_CheckExact(value) ? NULL : PyUnicode_FromString("_fields");
    PyObject *names = key ? _PyType_Lookup(Py_TYPE(value), key) : NULL;
    if (names && PyTuple_Check(names) && PyTuple_GET_SIZE(names) == count) {
        put_type(value);
    } else {
        names = NULL;
    }
    put("(");
    put_items(&PyTuple_GET_ITEM(value, 0), count, names);
    put(count == 1 && !names ? ",)" : ")");
}

// For a type whose iterator is Python's own, and neither hashes nor compares.
static void put_iterated(PyObject *value, const char *start, const char *end) {
    PyObject *items = Py_TYPE(value)->tp_iter(value), *item;
    put(start);
    for (Py_ssize_t at = 0; items && has_room() && (item = PyIter_Next(items)); at++) {
        put_comma(at);
        put_value(item);
    }
    put(items ? end : "?");
}

static void put_dict(PyObject *value) {
    bool is_plain = PyDict_CheckExact(value);
    if (!is_plain) {
        put_type(value);
    }
    put(is_plain ? "{" : "({");
    PyObject *key, *item;
    for (Py_ssize_t place = 0, at = 0; has_room() && PyDict_Next(value, &place, &key, &item);
         at++) {
        put_comma(at);
        put_value(key);
        put(": ");
        put_value(item);
    }
    put(is_plain ? "}" : "})");
}

static void put_set(PyObject *value) {
    bool is_plain = PySet_CheckExact(value) && PySet_GET_SIZE(value) > 0;
    if (!is_plain) {
        put_type(value);
        put("(");
    }
    PyObject *item;
    Py_hash_t hash;
    Py_ssize_t at = 0;
    for (Py_ssize_t place = 0; has_room() && _PySet_NextEntry(value, &place, &item, &hash); at++) {
        put(at > 0 ? ", " : "{");
        put_value(item);
    }
    put(at > 0 ? "}" : "");
    put(is_plain ? "" : ")");
}

// NULL if it has none.
static PyObject *attributes_of(PyObject *value) {
    bool may_have = PyType_HasFeature(Py_TYPE(value), Py_TPFLAGS_HEAPTYPE) && !PyType_Check(value);
    PyObject **attributes = may_have ? _PyObject_GetDictPtr(value) : NULL;
    return attributes && *attributes && PyDict_Check(*attributes) ? *attributes : NULL;
}

// Says whether it is a member of an enumeration.
static bool put_member(PyObject *value) {
    PyObject *attributes = PyTuple_Check(value) ? NULL : attributes_of(value);
    PyObject *name = attributes ? PyDict_GetItemString(attributes, "_name_") : NULL;
    PyObject *meaning = name ? PyDict_GetItemString(attributes, "_value_") : NULL;
    if (meaning) {
        put("<");
        put_type(value);
        put(".");
        put_text(name);
        put(": ");
        put_value(meaning);
        put(">");
    }
    return meaning;
}

// Gives how many it has written with this one.
static int put_attribute(PyObject *owner, int earlier, PyObject *name, PyObject *value) {
    if (!name || !value || !PyUnicode_Check(name) || PyUnicode_READ_CHAR(name, 0) == '_') {
        return earlier;
    }
    if (earlier == 0) {
        put_type(owner);
    }
    put(earlier == 0 ? "(" : ", ");
    put_text(name);
    put("=");
    put_value(value);
    return earlier + 1;
}

// As a dataclass is written.
static void put_object(PyObject *value) {
    int count = 0;
    PyObject *classes = Py_TYPE(value)->tp_mro, *attributes = attributes_of(value), *name, *item;
    for (Py_ssize_t at = PyTuple_GET_SIZE(classes) - 1; at >= 0; at--) {
        PyTypeObject *class = (PyTypeObject *)PyTuple_GET_ITEM(classes, at);
        bool has_slots = PyType_HasFeature(class, Py_TPFLAGS_HEAPTYPE);
        for (PyMemberDef *slot = class->tp_members; has_slots && slot && slot->name; slot++) {
            item =
                slot->type == Py_T_OBJECT_EX ? *(PyObject **)((char *)value + slot->offset) : NULL;
            count = put_attribute(value, count, PyUnicode_FromString(slot->name), item);
        }
    }
    for (Py_ssize_t at = 0;
         attributes && has_room() && PyDict_Next(attributes, &at, &name, &item);) {
        count = put_attribute(value, count, name, item);
    }
    if (count == 0) {
        put("<");
        put_type(value);
    }
    put(count == 0 ? " object>" : ")");
}

static bool is_deque(PyObject *value) {
    PyTypeObject *type = Py_TYPE(value);
    return PyType_HasFeature(type, Py_TPFLAGS_IMMUTABLETYPE) &&
           strcmp(type->tp_name, "collections.deque") == 0;
}

static void put_container(PyObject *value) {
    if (PyTuple_Check(value)) {
        put_tuple(value);
    } else if (PyList_Check(value)) {
        put("[");
        put_items(((PyListObject *)value)->ob_item, PyList_GET_SIZE(value), NULL);
        put("]");
    } else if (PyDict_Check(value)) {
        put_dict(value);
    } else if (PyAnySet_Check(value)) {
        put_set(value);
    } else if (is_deque(value)) {
        put_iterated(value, "deque([", "]");
        PyObject *most = PyObject_GetAttrString(value, "maxlen");
        if (most && most != Py_None) {
            put(", maxlen=");
            put_int(most);
        }
        put(")");
    } else if (Py_IS_TYPE(value, &PyDictKeys_Type) || Py_IS_TYPE(value, &PyDictValues_Type) ||
               Py_IS_TYPE(value, &PyDictItems_Type)) {
        put_type(value);
        put_iterated(value, "([", "])");
    } else if (PyExceptionInstance_Check(value) && ((PyBaseExceptionObject *)value)->args) {
        PyObject *arguments = ((PyBaseExceptionObject *)value)->args;
        put_type(value);
        put("(");
        put_items(&PyTuple_GET_ITEM(arguments, 0), PyTuple_GET_SIZE(arguments), NULL);
        put(")");
    } else {
        put_object(value);
    }
}

// Says whether it is one.
static bool put_simple(PyObject *value) {
    if (value == Py_None || PyBool_Check(value) || PyComplex_CheckExact(value) ||
        PyRange_Check(value)) {
        put_text(Py_TYPE(value)->tp_repr(value));
    } else if (PyLong_Check(value)) {
        put_int(value);
    } else if (PyFloat_Check(value)) {
        put_text(PyFloat_Type.tp_repr(value));
    } else if (PyUnicode_Check(value)) {
        PyObject *start = PyUnicode_Substring(value, 0, MAX_VALUE_BYTES);
        put_text(start ? PyUnicode_Type.tp_repr(start) : NULL);
    } else if (PyBytes_Check(value)) {
        Py_ssize_t count = Py_MIN(PyBytes_GET_SIZE(value), MAX_VALUE_BYTES);
        PyObject *start = PyBytes_FromStringAndSize(PyBytes_AS_STRING(value), count);
        put_text(start ? PyBytes_Repr(start, true) : NULL);
    } else if (PyType_Check(value)) {
        put_text(PyType_Type.tp_repr(value));
    } else if (PyFunction_Check(value)) {
        put("<function ");
        put_text(((PyFunctionObject *)value)->func_qualname);
        put(">");
    } else {
        return false;
    }
    return true;
}

static void put_value(PyObject *value) {
    bool is_cut = depth == MAX_DEPTH;
    for (int at = 0; at < depth; at++) {
        is_cut |= enclosing[at] == value;
    }
    if (is_cut) {
        put(PyList_Check(value) ? "[...]" : PyDict_Check(value) ? "{...}" : "...");
        return;
    }
    enclosing[depth++] = value;
    if (!put_member(value) && !put_simple(value)) {
        put_container(value);
    }
    depth--;
}

static void begin(size_t most) {
    length = depth = 0;
    room = most;
}

static void send(enum shown kind) {
    if (!has_room()) {
        // The cut comes between two characters.
        for (length = room - strlen("..."); (text[length] & 0xc0) == 0x80;) {
            length--;
        }
        put("...");
    }
    host_show(kind, text, length);
}

static void show_variable(PyObject *name, PyObject *value) {
    length = encode(name, text, MAX_NAME_BYTES);
    text[length++] = '=';
    room = length + MAX_VALUE_BYTES;
    put_value(value);
    send(VARIABLE);
}

// Functions, classes and modules never change, and would hide what does.
static bool is_data(PyObject *value) {
    return !PyModule_Check(value) && !PyCallable_Check(value) && !_PyUnion_Check(value);
}

static bool is_local(PyCodeObject *code, PyObject *name) {
    for (int at = 0; at < code->co_nlocalsplus; at++) {
        bool is_hidden = _PyLocals_GetKind(code->co_localspluskinds, at) & CO_FAST_HIDDEN;
        if (PyTuple_GET_ITEM(code->co_localsplusnames, at) == name && !is_hidden) {
            return true;
        }
    }
    return false;
}

void show_variables(_PyInterpreterFrame *frame) {
    PyCodeObject *code = _PyFrame_GetCode(frame);
    int count = depth = 0;
    for (int at = 0; at < code->co_nlocalsplus && count < MAX_VARIABLES; at++) {
        PyObject *name = PyTuple_GET_ITEM(code->co_localsplusnames, at);
        PyObject *value = frame->localsplus[at];
        bool is_shared =
            _PyLocals_GetKind(code->co_localspluskinds, at) & (CO_FAST_CELL | CO_FAST_FREE);
        value = value && is_shared && PyCell_Check(value) ? PyCell_GET(value) : value;
        // Python's own start with a dot.
        if (value && PyUnicode_READ_CHAR(name, 0) != '.') {
            show_variable(name, value);
            count++;
        }
    }
    for (Py_ssize_t at = 0; at < PyTuple_GET_SIZE(code->co_names) && count < MAX_VARIABLES; at++) {
        PyObject *name = PyTuple_GET_ITEM(code->co_names, at);
        PyObject *value = PyDict_GetItem(frame->f_globals, name);
        bool is_pythons = PyUnicode_GET_LENGTH(name) > 2 && PyUnicode_READ_CHAR(name, 0) == '_' &&
                          PyUnicode_READ_CHAR(name, 1) == '_';
        if (value && is_data(value) && !is_pythons && !is_local(code, name)) {
            show_variable(name, value);
            count++;
        }
    }
}

void show_call(PyObject *name, PyObject *const *arguments, int count, PyObject *keywords) {
    begin(MAX_VALUE_BYTES);
    put_text(name);
    put("(");
    put_items(arguments, count, keywords);
    put(")");
    send(CALL_OF_GAME);
}

void show_answer(PyObject *value) {
    begin(MAX_VALUE_BYTES);
    put_value(value);
    send(ANSWER_OF_GAME);
}
