// Starts the interpreter, with the runtime's own file in place of a file system.

#include "runtime.h"

// Gives the length of the module or the script that has this name, or -1. Writes it if it fits.
IMPORT("python_v1", "read") int host_read(const char *name, size_t length, void *out, size_t room);

static PyObject *read_by_name(PyObject *Py_UNUSED(module), PyObject *given) {
    Py_ssize_t name_length;
    const char *name = PyUnicode_AsUTF8AndSize(given, &name_length);
    if (!name) {
        return NULL;
    }
    int length = host_read(name, name_length, NULL, 0);
    PyObject *bytes = length < 0 ? Py_None : PyBytes_FromStringAndSize(NULL, length);
    if (bytes && length > 0) {
        host_read(name, name_length, PyBytes_AS_STRING(bytes), length);
    }
    return bytes;
}

static PyObject *fault_with(PyObject *Py_UNUSED(module), PyObject *message) {
    const char *text = PyBytes_AsString(message);
    if (text) {
        fault(text);
    }
    return NULL;
}

static PyObject *place_at(PyObject *Py_UNUSED(module), PyObject *arguments) {
    const char *file;
    int line;
    if (!PyArg_ParseTuple(arguments, "si", &file, &line)) {
        return NULL;
    }
    place(file, line);
    Py_RETURN_NONE;
}

static PyMethodDef FUNCTIONS[] = {
    {"read", read_by_name, METH_O, NULL},
    {"fault", fault_with, METH_O, NULL},
    {"place", place_at, METH_VARARGS, NULL},
    {0},
};

static PyModuleDef HOST = {PyModuleDef_HEAD_INIT, .m_name = "_host", .m_methods = FUNCTIONS};

static PyObject *make_host_module(void) {
    return PyModuleDef_Init(&HOST);
}

// What is imported before `_library` can find modules.
static struct _frozen FIRST_MODULES[] = {
    {.name = "encodings"},
    {.name = "encodings.aliases"},
    {.name = "encodings.utf_8"},
    {.name = "_library"},
    {0},
};

static void read_first_modules(void) {
    for (struct _frozen *module = FIRST_MODULES; module->name; module++) {
        int length = host_read(module->name, strlen(module->name), NULL, 0);
        unsigned char *stored = length > 0 ? malloc(length) : NULL;
        if (!stored) {
            fault("a module that Python starts with could not be read");
        }
        host_read(module->name, strlen(module->name), stored, length);
        module->is_package = stored[0];
        module->code = stored + 1;
        module->size = length - 1;
    }
    PyImport_FrozenModules = FIRST_MODULES;
}

static void check(PyStatus status) {
    if (PyStatus_Exception(status)) {
        fault(status.err_msg ? status.err_msg : "Python exited");
    }
}

EXPORT("boot") void boot(void) {
    install_allocators();
    read_first_modules();
    PyImport_AppendInittab("_host", make_host_module);
    PyImport_AppendInittab("_native", make_native_module);

    PyPreConfig first;
    PyPreConfig_InitIsolatedConfig(&first);
    first.utf8_mode = 1;
    check(Py_PreInitialize(&first));

    PyConfig config;
    PyConfig_InitIsolatedConfig(&config);
    config.site_import = 0;
    config.module_search_paths_set = 1;
    config.use_hash_seed = 1;
    config.hash_seed = 0;
    check(PyConfig_SetString(&config, &config.home, L"/"));
    check(PyConfig_SetBytesArgv(&config, 1, (char *[]){SCRIPT_FILE}));
    check(Py_InitializeFromConfig(&config));
    PyConfig_Clear(&config);

    if (!add_game_modules() || !PyImport_ImportModule("_library") ||
        !PyImport_ImportModule("_script")) {
        PyObject *error = PyObject_Repr(PyErr_GetRaisedException());
        fault(error ? PyUnicode_AsUTF8(error) : "Python ran out of memory as it started");
    }
    reserve_heap();
}
