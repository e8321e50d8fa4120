// Puts the twins in the place of the SDK's functions, and speeds up its classes.

// Only the interpreter's own call can make an object in the ordinary way from a twin's arguments.
#define Py_BUILD_CORE
#include "native.h"

#include "pycore_call.h"

struct sdk sdk;

// Python code calls it, and binds it to an object, just as it would `function`.
typedef struct {
    PyObject_HEAD vectorcallfunc call;
    const struct twin *twin;
    PyObject *function;
} Twinned;

static PyObject *call_twinned(PyObject *self, PyObject *const *given, size_t count,
                              PyObject *keywords) {
    Twinned *both = (Twinned *)self;
    bool fits = !keywords && PyVectorcall_NARGS(count) == both->twin->arguments;
    PyObject *result = fits ? both->twin->run(given) : DECLINE;
    if (result || PyErr_Occurred()) {
        return result;
    }
    return PyObject_Vectorcall(both->function, given, count, keywords);
}

static PyObject *bind(PyObject *self, PyObject *object, PyObject *Py_UNUSED(type)) {
    return object && object != Py_None ? PyMethod_New(self, object) : Py_NewRef(self);
}

static PyObject *get_attribute(PyObject *self, PyObject *name) {
    PyObject *function = ((Twinned *)self)->function;
    if (PyUnicode_EqualToUTF8(name, "__wrapped__")) {
        return Py_NewRef(function);
    }
    // As for a function, `copy` and `pickle` then use only its name.
    if (PyUnicode_EqualToUTF8(name, "__reduce__") || PyUnicode_EqualToUTF8(name, "__reduce_ex__") ||
        PyUnicode_EqualToUTF8(name, "__get__") || PyUnicode_EqualToUTF8(name, "__class__")) {
        return PyObject_GenericGetAttr(self, name);
    }
    return PyObject_GetAttr(function, name);
}

static PyObject *reduce(PyObject *self, PyObject *Py_UNUSED(nothing)) {
    return PyObject_GetAttrString(self, "__qualname__");
}

static PyObject *show(PyObject *self) {
    return PyObject_Repr(((Twinned *)self)->function);
}

// None is ever freed, since the SDK holds them all.
static PyTypeObject TWINNED = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "function",
    .tp_basicsize = sizeof(Twinned),
    .tp_flags = Py_TPFLAGS_HAVE_VECTORCALL | Py_TPFLAGS_METHOD_DESCRIPTOR,
    .tp_vectorcall_offset = offsetof(Twinned, call),
    .tp_call = PyVectorcall_Call,
    .tp_descr_get = bind,
    .tp_getattro = get_attribute,
    .tp_repr = show,
    .tp_methods = (PyMethodDef[]){{"__reduce__", reduce, METH_NOARGS, NULL}, {0}},
};

static PyObject *with_twin(PyObject *Py_UNUSED(module), PyObject *function) {
    PyObject *name = PyObject_GetAttrString(function, "__qualname__");
    const struct twin *lists[] = {GEOMETRY_TWINS, GRID_TWINS};
    for (size_t list = 0; name && list < Py_ARRAY_LENGTH(lists); list++) {
        for (const struct twin *twin = lists[list]; twin->name; twin++) {
            if (!PyUnicode_EqualToUTF8(name, twin->name)) {
                continue;
            }
            Twinned *both = PyObject_New(Twinned, &TWINNED);
            if (both) {
                both->call = call_twinned;
                both->twin = twin;
                both->function = Py_NewRef(function);
            }
            return (PyObject *)both;
        }
    }
    return name ? PyErr_Format(PyExc_LookupError, "%U has no twin", name) : NULL;
}

PyObject *new_value(PyTypeObject *type, int count, const int *numbers) {
    PyObject *value = type->tp_alloc(type, count);
    for (int at = 0; value && at < count; at++) {
        PyObject *number = PyLong_FromLong(numbers[at]);
        PyTuple_SET_ITEM(value, at, number);
        if (!number) {
            Py_CLEAR(value);
        }
    }
    return value;
}

// What calling `Point`, `Pose` or `Cell` does. Their subclasses do not inherit it.
static PyObject *construct(PyObject *kind, PyObject *const *given, size_t flagged_count,
                           PyObject *keywords) {
    PyTypeObject *type = (PyTypeObject *)kind;
    Py_ssize_t count = PyVectorcall_NARGS(flagged_count);
    if (keywords || count != (type == sdk.pose ? 3 : 2)) {
        return _PyObject_MakeTpCall(PyThreadState_Get(), kind, given, count, keywords);
    }
    // A dictionary finds the very same object sooner than an equal one.
    struct point cell;
    if (type == sdk.cell && read_int(given[0], &cell.x) && read_int(given[1], &cell.y) &&
        index_of(cell) >= 0) {
        return item(sdk.cells, index_of(cell));
    }
    PyObject *value = type->tp_alloc(type, count);
    for (Py_ssize_t at = 0; value && at < count; at++) {
        PyTuple_SET_ITEM(value, at, Py_NewRef(given[at]));
    }
    return value;
}

#define FIELD(name, index)                                                                         \
    { name, Py_T_OBJECT_EX, offsetof(PyTupleObject, ob_item[index]), Py_READONLY, NULL }

// The interpreter reads a field of this kind without a call.
static bool speed_up_class(PyTypeObject *type, PyMemberDef *fields) {
    type->tp_vectorcall = construct;
    for (; fields->name; fields++) {
        PyObject *field = PyDescr_NewMember(type, fields);
        if (!field || PyObject_SetAttrString((PyObject *)type, fields->name, field) < 0) {
            return false;
        }
    }
    return true;
}

static objobjproc contains_in_python;

static int contains(PyObject *walls, PyObject *cell) {
    int answer = walls_contain(walls, cell);
    return answer < 0 ? contains_in_python(walls, cell) : answer;
}

static PyObject *speed_up_classes(PyObject *Py_UNUSED(module), PyObject *arguments) {
    static PyMemberDef point[] = {FIELD("x", 0), FIELD("y", 1), {0}};
    static PyMemberDef pose[] = {FIELD("x", 0), FIELD("y", 1), FIELD("gun_angle", 2), {0}};
    static PyMemberDef cell[] = {FIELD("column", 0), FIELD("row", 1), {0}};
    PyMemberDescrObject *is_wall;
    // The extra reference keeps all of them alive.
    if (!PyArg_ParseTuple(Py_NewRef(arguments), "OOOOOOOOOOO!", &sdk.point, &sdk.pose, &sdk.cell,
                          &sdk.walls, &sdk.rotation, &sdk.directions, &sdk.sines, &sdk.cells,
                          &sdk.neighbors, &sdk.centers, &PyMemberDescr_Type, &is_wall) ||
        !speed_up_class(sdk.point, point) || !speed_up_class(sdk.pose, pose) ||
        !speed_up_class(sdk.cell, cell)) {
        return NULL;
    }
    sdk.is_wall_offset = is_wall->d_member->offset;
    contains_in_python = sdk.walls->tp_as_sequence->sq_contains;
    sdk.walls->tp_as_sequence->sq_contains = contains;
    Py_RETURN_NONE;
}

static PyMethodDef FUNCTIONS[] = {
    {"with_twin", with_twin, METH_O, NULL},
    {"speed_up_classes", speed_up_classes, METH_VARARGS, NULL},
    {0},
};

static PyModuleDef NATIVE = {PyModuleDef_HEAD_INIT, .m_name = "_native", .m_methods = FUNCTIONS};

PyObject *make_native_module(void) {
    return PyType_Ready(&TWINNED) < 0 ? NULL : PyModuleDef_Init(&NATIVE);
}
