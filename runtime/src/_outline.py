"""What a script's top level says about it: how it is played, and slips that would leave it idle."""

import ast

# Python's own measure, from its "Did you mean" hints.
from _suggestions import _generate_suggestions  # type: ignore[import-not-found]
from collections.abc import Iterator

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
_ACTIONS = {"move", "rotateTurret", "fire", "wait", "shoot", "recite", "add_place", "declare"}
# Too far from the right spelling for that measure.
_OTHER_SPELLINGS = {"manoeuvre": "maneuver", "manouvre": "maneuver", "manuvre": "maneuver"}


class Refusal(Exception):
    """Why a script may not play."""

    def __init__(self, line: int, reason: str) -> None:
        super().__init__(reason)
        self.line = line


def statements(body: list[ast.stmt], enter_definitions: bool) -> Iterator[ast.stmt]:
    """These statements and those inside them. It skips expressions, which are most of a tree."""
    # A long chain of `elif` is deeper than Python's limit on recursion.
    waiting = body[::-1]
    while waiting:
        statement = waiting.pop()
        yield statement
        if enter_definitions or not isinstance(statement, _DEFINITIONS):
            clauses = getattr(statement, "handlers", []) + getattr(statement, "cases", [])
            blocks = [getattr(statement, name, []) for name in ("body", "orelse", "finalbody")]
            for block in reversed(blocks + [clause.body for clause in clauses]):
                waiting += block[::-1]


def _defines(statement: ast.stmt, name: str) -> bool:
    match statement:
        case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
            return statement.name == name
        case ast.Assign(targets=targets):
            return any(isinstance(target, ast.Name) and target.id == name for target in targets)
        case ast.AnnAssign(target=ast.Name(id=target), value=value):
            return target == name and value is not None
        case ast.ImportFrom(names=aliases):
            return any((alias.asname or alias.name) == name for alias in aliases)
    return False


def defines_entry_point(tree: ast.Module, name: str, modules: dict[str, ast.Module]) -> bool:
    """`modules` are the script's other files, by path, from which `import *` may bring it."""
    found = [part for part in statements(tree.body, False) if _defines(part, name)]
    if found:
        _check_signature(found[-1], name)
    return bool(found) or _is_star_imported(tree, name, modules)


def without_main_block(tree: ast.Module) -> ast.Module:
    """Without what runs only under `if __name__ == "__main__":`."""
    body: list[ast.stmt] = []
    for statement in tree.body:
        if isinstance(statement, ast.If) and "__name__" in _names_in(statement.test):
            body += statement.orelse
        else:
            body.append(statement)
    return ast.Module(body, [])


def _is_star_imported(tree: ast.Module, name: str, modules: dict[str, ast.Module]) -> bool:
    for part in statements(tree.body, False):
        if isinstance(part, ast.ImportFrom) and part.names[0].name == "*":
            stem = (part.module or "").replace(".", "/")
            for path in modules.keys() & {f"{stem}.py", f"{stem}/__init__.py"}:
                if any(_defines(own, name) for own in statements(modules[path].body, False)):
                    return True
    return False


def _check_signature(definition: ast.stmt, name: str) -> None:
    fix = f"write `def {name}():`"
    if isinstance(definition, ast.AsyncFunctionDef):
        raise Refusal(definition.lineno, f"`{name}` cannot be async; {fix}")
    if isinstance(definition, ast.FunctionDef) and not definition.decorator_list:
        parameters = definition.args.posonlyargs + definition.args.args
        if len(parameters) > len(definition.args.defaults):
            raise Refusal(
                definition.lineno,
                f"`{name}` is called with no arguments, and asks for `{parameters[0].arg}`; {fix}",
            )


def _names_in(node: ast.AST) -> set[str]:
    parts = list(ast.walk(node))
    names = {part.id for part in parts if isinstance(part, ast.Name)}
    return names | {part.attr for part in parts if isinstance(part, ast.Attribute)}


def _is_idle(statement: ast.stmt, defined: set[str]) -> bool:
    match statement:
        case ast.Import() | ast.ImportFrom() | ast.Expr(value=ast.Constant()):
            return True
        case ast.Assign() | ast.AnnAssign():
            return not _names_in(statement) & (defined | _ACTIONS)
    return isinstance(statement, _DEFINITIONS)


def check_whole_script_plays(tree: ast.Module, name: str) -> None:
    """For a script that lacks the entry point `name`: refuses it if it was meant to have one."""
    definitions = [it for it in tree.body if isinstance(it, _DEFINITIONS)]
    if not definitions:
        return
    used = _names_in(tree)
    for unused in (it for it in statements(tree.body, True) if isinstance(it, ast.FunctionDef)):
        if unused.name in used:
            continue
        spelling = unused.name.lower()
        if unused.name == name:
            raise Refusal(
                unused.lineno,
                f"`{name}` is inside a class or a function, where nothing "
                f"calls it; write `def {name}():` at the start of a line",
            )
        is_close = spelling == name or _generate_suggestions([name], spelling)
        if unused in definitions and (is_close or _OTHER_SPELLINGS.get(spelling) == name):
            raise Refusal(unused.lineno, f"nothing calls `{unused.name}`; did you mean `{name}`?")
    defined = {definition.name for definition in definitions}
    if all(_is_idle(statement, defined) for statement in tree.body):
        last = definitions[-1]
        raise Refusal(
            last.lineno,
            f"nothing calls `{last.name}`, so the bot would do nothing; "
            f"the harness calls only `def {name}():`",
        )
