// What the parts of the runtime share. docs/development/python.md describes the host's side.
#ifndef RUNTIME_H
#define RUNTIME_H

#include <Python.h>
#include <stdbool.h>

#define IMPORT(module, name) __attribute__((import_module(module), import_name(name)))
#define EXPORT(name) __attribute__((export_name(name)))

// What a script's main file is called in tracebacks. Its real name must not change how it plays.
#define SCRIPT_FILE "bot.py"

// In the host's order.
enum game {
    TANK,
    SNARK,
    ATLAS,
    UNKNOWN_GAME
};

// Faults with this message.
_Noreturn void fault(const char *message);

// Tells the host the file and the line that the next fault is about.
void place(const char *file, int line);

// Puts each game's `_abi` module into `sys.modules`.
bool add_game_modules(void);

// From now on, no function of a game reaches the host.
void close_games(void);

// False, with an exception set, in a match of another game.
bool plays_tanks(void);

PyObject *make_native_module(void);

void install_allocators(void);

// Grows memory by what an ordinary match needs. An instance that grows in play cannot be used
// again.
void reserve_heap(void);

#endif
