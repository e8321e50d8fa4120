"""An exception as Python would show it, with the script's frames alone."""

import ast
import bisect
import sys
import traceback
from typing import NoReturn

import _host
from _library import own_modules

SCRIPT_FILE = "bot.py"
# What the host keeps of a fault's message.
_MAX_BYTES = 2048
_MAX_PART_CHARS = 400
_MAX_QUOTED_CHARS = 100
_MAX_FRAMES = 40
_MAX_STATEMENT_LINES = 10


def fault(message: str) -> NoReturn:
    _host.fault(message.replace("\0", "\\0").encode(errors="backslashreplace"))


def fault_at(file: str, line: int | None, message: str) -> NoReturn:
    if not line:
        fault(message)
    _host.place(file, line)
    fault(f"line {line}{'' if file == SCRIPT_FILE else f' of {file}'}: {message}")


def _keep_own_frames(report: traceback.TracebackException) -> None:
    waiting = [report]
    while waiting:
        part = waiting.pop()
        part.stack[:] = [frame for frame in part.stack if not frame.filename.startswith("<")]
        waiting += filter(None, [part.__cause__, part.__context__, *(part.exceptions or [])])


def _shortened(line: str) -> str:
    return line if len(line) <= _MAX_PART_CHARS else line[:_MAX_PART_CHARS] + "...\n"


def _hidden_file(error: BaseException) -> str | None:
    """Advice for an error about a module that has the name of one of the script's files."""
    name = error.name if isinstance(error, ImportError) else None
    if isinstance(error, AttributeError) and type(error.obj) is type(sys):
        name = error.obj.__name__
    if name in own_modules and (name in sys.builtin_module_names or _host.read(name)):
        return f"Your file {name}.py is not used, since a module has that name; rename the file"
    return None


def describe(error: BaseException) -> NoReturn:
    report = traceback.TracebackException.from_exception(error, limit=-_MAX_FRAMES, compact=True)
    _keep_own_frames(report)
    parts = [_shortened(part) for part in report.format()]
    if isinstance(error, SystemExit):
        parts[-1] = "SystemExit: it called sys.exit(), which loses the match; return instead"
    if parts[-1].startswith("TypeError: id() takes exactly one argument (0 given)"):
        parts.append("That is Python's own id. For your seat, write tank.id() or seat().")
    if advice := _hidden_file(error):
        parts.append(advice + ".")
    # The end says the most.
    while len(parts) > 2 and len("".join(parts).encode(errors="backslashreplace")) > _MAX_BYTES:
        del parts[1]
    fault("".join(parts).rstrip())


def refuse(error: Exception, file: str, line: int | None) -> NoReturn:
    """On one line, as every refusal is."""
    report = traceback.TracebackException.from_exception(error, limit=0, compact=True)
    reason = list(report.format_exception_only())[-1].rstrip().removesuffix(".")
    quoted = ""
    if isinstance(error, SyntaxError) and error.text and error.text.strip():
        quoted = f"; the line reads `{error.text.strip().splitlines()[0][:_MAX_QUOTED_CHARS]}`"
    if advice := _hidden_file(error):
        quoted = f". {advice}"
    fault_at(file, line, reason[:_MAX_PART_CHARS] + quoted)


def _is_too_deep(error: BaseException) -> bool:
    return isinstance(error, RecursionError) or "stack overflowed" in str(error)


def refuse_as_too_deep(error: BaseException, file: str, lines: list[str]) -> None:
    """Returns if the error has another cause. Python gives no line, so this searches for it."""

    def fails(count: int) -> bool:
        # A beginning that ends within a statement is no Python, so it takes a few more lines.
        for end in range(count, min(count + _MAX_STATEMENT_LINES, len(lines)) + 1):
            try:
                compile(ast.parse("".join(lines[:end])), file, "exec", dont_inherit=True)
                return False
            except SyntaxError:
                continue
            except (MemoryError, RecursionError):
                return True
        return False

    if _is_too_deep(error):
        fault_at(
            file,
            bisect.bisect_left(range(len(lines)), True, key=fails),
            "the code here is nested too deeply for Python to compile. Each `elif` and each "
            "operator in a row is one level, so use a loop, a list or a dictionary",
        )
