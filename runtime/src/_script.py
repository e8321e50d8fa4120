"""Takes a script from its text to its entry points. The host calls these steps in order."""

import __future__

import ast
import builtins
import gc
import io
import linecache
import sys
from collections import deque
from collections.abc import Callable
from functools import partial
from types import CodeType
from typing import NoReturn

import _host
import _speed_up
from _errors import SCRIPT_FILE, describe, fault, fault_at, refuse, refuse_as_too_deep
from _library import own_modules
from _outline import (
    Refusal,
    check_whole_script_plays,
    defines_entry_point,
    statements,
    without_main_block,
)

__all__ = ["compile_script", "describe", "run_ahead", "settle", "start_match"]

# In the host's order.
_ENTRY_POINTS = {"tank": "maneuver", "snark": "hunt", "atlas": "take_turn"}
# What a module imports only when one of its functions needs it, which would cost ticks in play.
_LATE_IMPORTS = {"collections": ["heapq", "copy"], "functools": ["weakref"], "json": ["copy"]}
# A collection then takes a part of one tick.
_OBJECTS_BETWEEN_COLLECTIONS = 700

# What the main file is called if another file of the script is `bot.py`.
_OTHER_MAIN_FILE = "__main__.py"

_main = sys.modules["__main__"]
_namespace = _main.__dict__
_main_file = SCRIPT_FILE
# The script as one piece, if that is its entry point.
_whole: CodeType | None = None
# Otherwise, the statements of its top level that have not run yet.
_top_level: deque[CodeType] = deque()
# Draws what `random` would, for as long as the script leaves that alone.
_twin_of_random: Callable[[int], int] | None = None


def _text(name: str) -> str:
    return (_host.read(name) or b"").decode()


def compile_script() -> None:
    global _main_file
    source = _text("__main__")
    texts = {file: _text(f"./{file}") for file in _text("__files__").splitlines()}
    if SCRIPT_FILE in texts:
        _main_file = _OTHER_MAIN_FILE
    _namespace["__file__"] = _main_file
    # A tree has many objects and no cycles.
    gc.disable()
    try:
        modules = {file: _add_module(file, text) for file, text in texts.items()}
        for file, tree in modules.items():
            _import_ahead(tree, file)
        _compile_main_file(source, modules)
    except Refusal as refusal:
        fault_at(_main_file, refusal.line, str(refusal))
    except (MemoryError, RecursionError):
        fault("it is too large for Python to compile; make it shorter")
    gc.enable()
    _watch_random()
    gc.collect()


def _parse(file: str, source: str) -> tuple[ast.Module, CodeType]:
    lines = [line + "\n" for line in source.split("\n")]
    linecache.cache[file] = (len(source), None, lines, file)
    try:
        tree = ast.parse(source, file)
        return tree, compile(tree, file, "exec", dont_inherit=True)
    except SyntaxError as error:
        if error.text is None and error.lineno and error.lineno <= len(lines):
            error.text = lines[error.lineno - 1]
        refuse(error, file, error.lineno)
    except (MemoryError, RecursionError) as error:
        refuse_as_too_deep(error, file, lines)
        raise


def _add_module(file: str, source: str) -> ast.Module:
    parts = file.removesuffix(".py").split("/")
    tree, own_modules[".".join(parts)] = _parse(file, source)
    for depth in range(1, len(parts)):
        own_modules.setdefault(".".join([*parts[:depth], "__init__"]), None)
    return tree


def _compile_main_file(source: str, modules: dict[str, ast.Module]) -> None:
    global _whole
    tree, whole = _parse(_main_file, source)
    flags = whole.co_flags & __future__.annotations.compiler_flag
    _import_ahead(tree, _main_file)
    names = [_ENTRY_POINTS[game] for game in _text("__games__").split()]
    if any([defines_entry_point(tree, name, modules) for name in names]):
        _top_level.extend(_compiled(statement, flags) for statement in _without_prose(tree))
        _namespace["__doc__"] = ast.get_docstring(tree, clean=False)
        if any(defines_entry_point(without_main_block(tree), name, modules) for name in names):
            _become_module()
    else:
        check_whole_script_plays(tree, names[0])
        _whole = whole


def _become_module() -> None:
    """As if it were imported, so that tests under `if __name__ == "__main__"` do not run."""
    name = _namespace["__name__"] = "bot" if _main_file == SCRIPT_FILE else "_main"
    sys.modules[name] = _main


def _without_prose(tree: ast.Module) -> list[ast.stmt]:
    """Compiled alone, any bare string would become the docstring."""
    return [
        it
        for it in tree.body
        if not (isinstance(it, ast.Expr) and isinstance(it.value, ast.Constant))
    ]


def _compiled(statement: ast.stmt, flags: int) -> CodeType:
    code: CodeType = compile(ast.Module([statement], []), _main_file, "exec", flags, True)
    return code


def _import_ahead(tree: ast.Module, file: str) -> None:
    """Imports all that a file names from the library, so that no match pays for it."""
    for statement in statements(tree.body, True):
        for name, alone in _library_imports(statement):
            try:
                exec(_compiled(alone, 0), {})
            except ImportError as error:
                # Anywhere else, the script may expect the error, or never get there.
                if file == _main_file and statement in tree.body:
                    refuse(error, file, statement.lineno)
            for late in _LATE_IMPORTS.get(name, []):
                __import__(late)


def _library_imports(statement: ast.stmt) -> list[tuple[str, ast.stmt]]:
    """The script's own modules are left out, since their top level runs on the script's fuel."""
    found: list[tuple[str, ast.stmt]] = []
    if isinstance(statement, ast.Import):
        found = [
            (it.name, ast.copy_location(ast.Import([it]), statement)) for it in statement.names
        ]
    elif isinstance(statement, ast.ImportFrom) and not (statement.level and own_modules):
        found = [(statement.module or "", statement)]
    own = {key.split(".")[0] for key in own_modules}
    own -= {name for name in own if name in sys.builtin_module_names or _host.read(name)}
    return [(name, alone) for name, alone in found if name.split(".")[0] not in own]


def _watch_random() -> None:
    global _twin_of_random
    if random := sys.modules.get("random"):
        random.seed(0)
        _twin_of_random = random.Random(0).getrandbits


def run_ahead() -> None:
    """Runs one more statement before any match. It faults if that statement belongs in a match."""
    if not _top_level:
        fault("the top level has ended")
    exec(_top_level.popleft(), _namespace)
    if _twin_of_random and _twin_of_random(64) != sys.modules["random"].getrandbits(64):
        fault("it used random")


def settle() -> None:
    """No collection in a match looks at what exists by now.

    Nothing is collected here, since that could run a finaliser of the script's outside a match.
    """
    gc.freeze()


def start_match() -> tuple[object, ...]:
    """Gives what to call in each game."""
    if random := sys.modules.get("random"):
        random.seed(int.from_bytes(random._urandom(16)))
    while _top_level:
        exec(_top_level.popleft(), _namespace)
    if _whole:
        return (partial(exec, _whole, _namespace),) * len(_ENTRY_POINTS)
    return tuple([_namespace.get(name) or partial(_lack, name) for name in _ENTRY_POINTS.values()])


def _lack(name: str) -> NoReturn:
    raise NameError(f"the top level ended without defining {name!r}")


def _no_input(prompt: object = "") -> NoReturn:
    raise EOFError("a bot has no keyboard and no files, so input() cannot work")


def _no_files(file: object, *arguments: object, **keywords: object) -> NoReturn:
    raise PermissionError(
        f"a bot has no files, so {file!r} cannot be opened; keep data in the script"
    )


# Python sets up no stream that it cannot `fstat`. Unbuffered, a line has the tick of its `print`.
sys.stdout = sys.stderr = io.TextIOWrapper(
    io.FileIO(1, "w", closefd=False), "utf-8", "backslashreplace", write_through=True
)
sys.stdin = io.StringIO()
vars(sys).update(__stdin__=sys.stdin, __stdout__=sys.stdout, __stderr__=sys.stderr)
vars(builtins).update(input=_no_input, open=_no_files, exit=sys.exit, quit=sys.exit)
gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
# Imported here, all scripts share the memory of these.
for _game in _ENTRY_POINTS:
    __import__(_game)
_speed_up.install()
gc.collect()
settle()
