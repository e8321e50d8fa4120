"""Makes up scripts, and prints each as JSON with the lines that CPython's own tracing reports.

Usage: traced.py SCRIPTS TICKS
"""

import contextlib
import io
import json
import random
import sys
import types

START = """import tank
from collections import deque, namedtuple
from dataclasses import dataclass
from enum import Enum

Pair = namedtuple("Pair", "left right")
Mood = Enum("Mood", "CALM WILD")
total = 0

@dataclass
class Box:
    size: int
    label: str = "b"
    def __enter__(self):
        return self
    def __exit__(self, *error):
        return self.size % 2
    @property
    def twice(self):
        return 2 * self.size

def count(n):
    for i in range(n):
        yield i
    yield from (n, -n)

def down(n):
    return n if n < 1 else down(n - 1) + 1
"""
NUMBERS = ["a", "b", "total", "tank.tick()", "3", "down(a % 3)", "Box(b).twice", "len(str(v))"]
VALUES = [
    "{n}", "{n} / 7", "{n} ** 30", "-{n} * 1e20", "{n} > 2", "None", "'é\\n\\'' * ({n} % 3)",
    "({n},)", "[{n}, 'x', ({n}, 0.5)]", "{{{n}: [a], 'k': {{}}}}", "{{{n} % 5, 1}}", "set()",
    "frozenset([{n} % 4])", "deque([{n}], 3)", "Pair({n}, [b])", "Box({n})", "Mood.WILD",
    "range({n} % 9)", "b'\\x00' * ({n} % 2)", "[i * i for i in range({n} % 4) if i != 1]",
    "sum(i for i in count({n} % 3))", "(lambda x: x + a)({n})", "{{1: {n}}}.items()",
    "sorted([{n}, 2], key=lambda x: -x)", "KeyError({n})", "(\n{n},\n  {n}\n)",
]  # fmt: skip
HEADS = [
    "if {n} % 2:", "if {n} % 3 and {n} > 1:", "for i in range({n} % 3):", "for i in count(1):",
    "with Box({n}) as box:",
]  # fmt: skip


def statement(rng, depth, in_loop):
    def filled(text):
        while "{n}" in text:
            text = text.replace("{n}", rng.choice(NUMBERS), 1)
        return text.replace("{{", "{").replace("}}", "}")

    def body(in_loop=in_loop):
        return ["    " + line for line in block(rng, depth + 1, in_loop)]

    kind = rng.randrange(13 if depth < 2 else 7)
    if kind < 2:
        return [filled("v = " + rng.choice(VALUES)), "print('v', repr(v))"]
    if kind < 4:
        name = rng.choice(["a", "b", "total"])
        return [filled(name + " = ({n} + {n}) % 11"), f"print('{name}', repr({name}))"]
    if kind == 4:
        return [filled(rng.choice(["pass", "b = 12 // ({n} % 3)", "while b > 2: b -= 2"]))]
    if kind < 7:
        leave = rng.choice(["break", "continue"]) if in_loop else "return a"
        return [filled("if {n} % 4 == 0:"), "    " + leave]
    if kind < 11:
        head = filled(rng.choice(HEADS))
        lines = [head, *body(in_loop or head.startswith("for"))]
        return lines if head.startswith("with") or kind < 9 else [*lines, "else:", *body()]
    if kind == 11:
        return [
            "try:",
            *body(),
            "except ZeroDivisionError as error:",
            *body(),
            "finally:",
            "    a += 1",
        ]
    return [filled("match {n} % 3:"), "    case 0:", "        a = 5", "    case _:", "        pass"]


def block(rng, depth, in_loop):
    return [line for _ in range(rng.randint(1, 3)) for line in statement(rng, depth, in_loop)]


def script(rng):
    lines = [line for _ in range(3) for line in block(rng, 0, False)]
    return "\n".join([
        START, "def think(a, b, v):", "    global total", *("    " + line for line in lines),
        "def maneuver():", "    try:", "        think(tank.tick(), total, 0)",
        "    except ZeroDivisionError:", "        tank.fire()", "",
    ])  # fmt: skip


def trace(text, ticks):
    tank, bot, lines = types.ModuleType("tank"), types.ModuleType("bot"), []
    tank.tick, tank.fire = lambda: len(lines), lambda: None
    sys.modules.update(tank=tank, bot=bot)
    exec(compile(text, "bot.py", "exec"), vars(bot))

    def note(frame, event, _):
        if event == "line" and frame.f_code.co_filename == "bot.py":
            lines[-1].append(frame.f_lineno)
        return note

    for _ in range(ticks):
        lines.append([])
        with contextlib.redirect_stdout(io.StringIO()):
            sys.settrace(note)
            bot.maneuver()
            sys.settrace(None)
    return lines


scripts, ticks = map(int, sys.argv[1:])
texts = [script(random.Random(seed)) for seed in range(scripts)]
print(json.dumps([(text, trace(text, ticks)) for text in texts]))
