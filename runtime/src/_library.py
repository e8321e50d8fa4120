"""Imports modules from the runtime's own file, and says so when one is not there."""

import marshal
import sys

import _host

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from types import CodeType, ModuleType
else:
    from _frozen_importlib import ModuleSpec

_REASONS = {
    "threading multiprocessing asyncio concurrent": "a bot runs on one thread",
    "pygame tkinter turtle matplotlib PIL": "a bot has no window; draw with tank.draw_line",
    "numpy scipy pandas torch sklearn": "nothing can be installed; use math, statistics and lists",
    "socket urllib http requests subprocess": "a bot has no network and starts no programs",
    "unittest pytest doctest pdb": "keep tests in another file, and run them on your computer",
}
_USUAL_REASON = "a bot has only its own files and the everyday part of the standard library"

# These take locks from `threading`, which works on one thread. No script gets it.
_USERS_OF_THREADING = ("queue", "logging")

# The code of the script's own modules, by name. A package is under `NAME.__init__`, and has
# `None` if it is only a folder.
own_modules: "dict[str, CodeType | None]" = {}


def _missing(name: str) -> ModuleNotFoundError:
    reason = next((why for names, why in _REASONS.items() if name in names.split()), _USUAL_REASON)
    message = f"No module named {name!r}. It is not available to bots: {reason}."
    return ModuleNotFoundError(message, name=name)


class Library:
    """The last finder on `sys.meta_path`, and the loader of what it finds."""

    def __init__(self) -> None:
        self._is_lending_threading = False

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        is_hidden = name.startswith("__") and name != "__future__"
        is_hidden |= name == "threading" and not self._is_lending_threading
        stored = None if is_hidden else _host.read(name)
        if stored is not None:
            return ModuleSpec(name, self, loader_state=stored, is_package=bool(stored[0]))  # type: ignore[arg-type]
        for key in (f"{name}.__init__", name):
            if key in own_modules:
                return ModuleSpec(name, self, loader_state=key, is_package=key != name)  # type: ignore[arg-type]
        if path is None:
            raise _missing(name)
        return None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: "ModuleType") -> None:
        spec = module.__spec__
        assert spec is not None
        if isinstance(spec.loader_state, str):
            if own := own_modules[spec.loader_state]:
                module.__file__ = own.co_filename
                exec(own, module.__dict__)
            return
        code: CodeType = marshal.loads(memoryview(spec.loader_state)[1:])
        spec.loader_state = None
        if spec.name not in _USERS_OF_THREADING:
            exec(code, module.__dict__)
            return
        self._is_lending_threading = True
        try:
            exec(code, module.__dict__)
        finally:
            self._is_lending_threading = False
            sys.modules.pop("threading", None)


# In place of the finder that searches folders.
sys.meta_path[-1] = Library()
sys.path_hooks.clear()
