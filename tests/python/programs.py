# Programs of a first course. Each cell runs alone, here and in native CPython.

# %% hello
name = "world"
print("Hello,", name + "!", sep=" ", end="\n\n")
print("a", "b", sep="-")

# %% arithmetic
print(7 // 2, -7 // 2, 7 % -3, 7 / 2, 2**-1, divmod(-17, 5), abs(-3), round(2.5), round(3.5))

# %% big numbers
print(2**100, 3**200 % 1007, (10**30) // 7, len(str(7**500)), pow(3, 1000, 97), 1 << 70)

# %% floats
print(
    0.1 + 0.2, 1e16, 1e-7, 1 / 3, float("inf"), round(2.675, 2), 5e-324, (0.75).as_integer_ratio()
)

# %% fizzbuzz
for n in range(1, 31):
    print("Fizz" * (n % 3 == 0) + "Buzz" * (n % 5 == 0) or n)

# %% formatting
price, item = 1234.5678, "tea"
print(f"{item:>8}|{price:,.2f}|{255:#x}|{5:03d}|{0.256:.1%}|{item!r}|{price=:.1f}|{item:*^9}")
print("%-5s|%6.2f|%d" % (item, price, 7), "{1} {0}".format("a", "b"))

# %% string methods
line = "  The Quick brown Fox  "
print(line.strip().split(), line.lower().count("o"), line.title(), line.find("z"), line.swapcase())
print("-".join(reversed("abc")), ["a", "b", "", "c"], "x".zfill(3), "abc".partition("b"))

# %% slices
digits = list(range(10))
digits[2:5] = [0]
del digits[::3]
print(digits, digits[::-1], digits[-3:], "racecar"[1:-1:2])


# %% palindromes
def is_palindrome(text):
    letters = [c.lower() for c in text if c.isalnum()]
    return letters == letters[::-1]


print([is_palindrome(text) for text in ("Never odd or even", "tank", "")])


# %% caesar
def shift(text, by):
    return "".join(chr((ord(c) - 97 + by) % 26 + 97) if c.islower() else c for c in text)


print(shift("attack at dawn", 3), shift(shift("zebra", 5), -5))

# %% other alphabets
größe, π = 3, 3.14
print(größe * π, "straße".upper(), "ΟΔΟΣ".lower(), len("坦克"), "é".encode(), "\N{DEGREE SIGN}")

# %% sieve
is_prime = [True] * 200
for n in range(2, 15):
    is_prime[n * n :: n] = [False] * len(range(n * n, 200, n))
print([n for n in range(2, 200) if is_prime[n]])

# %% collatz
n, steps = 27, 0
while n != 1:
    n = n // 2 if n % 2 == 0 else 3 * n + 1
    steps += 1
print(steps)


# %% recursion
def factorial(n):
    return 1 if n == 0 else n * factorial(n - 1)


print(factorial(25), len(str(factorial(900))))


# %% hanoi
def hanoi(discs, source, spare, goal):
    if discs:
        hanoi(discs - 1, source, goal, spare)
        print(f"{source} to {goal}")
        hanoi(discs - 1, spare, source, goal)


hanoi(3, "A", "B", "C")


# %% endless recursion
def forever(n):
    return forever(n + 1)


try:
    forever(0)
except RecursionError as error:
    print(type(error).__name__)

# %% memoising
from functools import lru_cache


@lru_cache(maxsize=None)
def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


print(fibonacci(400), fibonacci.cache_info())

# %% bubble sort
items = [5, 2, 9, 1, 5, 6]
for end in range(len(items) - 1, 0, -1):
    for at in range(end):
        if items[at] > items[at + 1]:
            items[at], items[at + 1] = items[at + 1], items[at]
    print(items)


# %% merge sort
def merge_sort(items):
    if len(items) < 2:
        return items
    left, right = merge_sort(items[::2]), merge_sort(items[1::2])
    merged = []
    while left and right:
        merged.append((left if left[0] <= right[0] else right).pop(0))
    return merged + left + right


print(merge_sort([n * 37 % 41 for n in range(41)]))

# %% stable sorting
from operator import itemgetter

marks = [("d", 70), ("a", 90), ("c", 70), ("b", 90)]
print(sorted(marks, key=itemgetter(1)), sorted(marks, key=lambda it: -it[1]), max(marks, key=len))

# %% dictionaries
stock = {"pear": 2, "apple": 0}
stock["fig"] = 5
del stock["pear"]
stock.setdefault("pear", 1)
print(stock, stock.get("kiwi", -1), list(stock.items()), stock | {"fig": 6}, stock.popitem())

# %% sets
evens, squares = set(range(0, 20, 2)), {n * n for n in range(5)}
print(evens & squares, evens - squares, squares <= evens, sorted(set("mississippi")))

# %% word counts
from collections import Counter

counts = Counter(["the", "cat", "and", "the", "hat", "and", "the", "bat"])
print(counts.most_common(2), counts["dog"], counts.total(), counts - Counter(["the"]))

# %% grouping
from collections import OrderedDict, defaultdict

groups = defaultdict(list)
for word in ["tea", "eat", "tan", "ate", "nat"]:
    groups["".join(sorted(word))].append(word)
print(dict(groups), OrderedDict(b=1, a=2))

# %% breadth-first search
from collections import deque

maze = ["..#.", ".##.", "....", "#.#."]
steps, queue = {(0, 0): 0}, deque([(0, 0)])
while queue:
    row, column = here = queue.popleft()
    for r, c in [(row + 1, column), (row - 1, column), (row, column + 1), (row, column - 1)]:
        if 0 <= r < 4 and 0 <= c < 4 and maze[r][c] == "." and (r, c) not in steps:
            steps[r, c] = steps[here] + 1
            queue.append((r, c))
print(steps)

# %% shortest paths
import heapq

roads = {"a": {"b": 7, "c": 2}, "b": {"d": 1}, "c": {"b": 3, "d": 9}, "d": {}}
best, heap = {}, [(0, "a")]
while heap:
    cost, town = heapq.heappop(heap)
    if town not in best:
        best[town] = cost
        for other, length in roads[town].items():
            heapq.heappush(heap, (cost + length, other))
print(best, heapq.nlargest(2, best, key=best.get))

# %% letter grades
import bisect

limits = [60, 70, 80, 90]
print(["FDCBA"[bisect.bisect(limits, mark)] for mark in (33, 99, 77, 70, 89)])
bisect.insort(limits, 75)
print(limits)

# %% matrices
a = [[1, 2], [3, 4], [5, 6]]
product = [[sum(x * y for x, y in zip(row, other)) for other in a] for row in a]
print(list(zip(*a)), product)

# %% shared rows
grid = [[0] * 2] * 2
grid[0][0] = 1
print(grid, grid[0] is grid[1])

# %% copies
import copy

board = {"rows": [[1], [2]]}
shallow, deep = copy.copy(board), copy.deepcopy(board)
board["rows"][0].append(9)
print(shallow, deep)

# %% life
cells = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
for _ in range(8):
    near = [(x + i, y + j) for x, y in cells for i in (-1, 0, 1) for j in (-1, 0, 1) if i or j]
    cells = {it for it in near if near.count(it) == 3 or (near.count(it) == 2 and it in cells)}
print(sorted(cells))


# %% queens
def queens(placed, size):
    if len(placed) == size:
        yield placed
    for column in range(size):
        if all(abs(column - c) not in (0, len(placed) - r) for r, c in enumerate(placed)):
            yield from queens([*placed, column], size)


print(list(queens([], 6)))

# %% generators
from itertools import islice


def powers():
    n = 1
    while True:
        reset = yield n
        n = reset or n * 2


source = powers()
print(list(islice(source, 5)), source.send(3), next(source))

# %% itertools
import itertools as it

print(list(it.permutations("abc", 2)), list(it.combinations(range(4), 2)), list(it.pairwise("abc")))
print([(k, len(list(g))) for k, g in it.groupby("aaabcc")], list(it.accumulate([1, 2, 3])))
print(list(it.product("ab", repeat=2)), list(it.zip_longest("ab", "c")))

# %% functools
import functools
import operator

print(functools.reduce(operator.mul, range(1, 8)), functools.partial(int, base=2)("1011"))
print(sorted(["bb", "a", "ccc"], key=functools.cmp_to_key(lambda a, b: len(b) - len(a))))


# %% closures
def counter():
    count = 0

    def step(by=1):
        nonlocal count
        count += by
        return count

    return step


first, second = counter(), counter()
print(first(), first(5), second())

# %% decorators
from functools import wraps


def traced(function):
    @wraps(function)
    def wrapper(*args, **kwargs):
        print("calling", function.__name__, args, kwargs)
        return function(*args, **kwargs)

    return wrapper


@traced
def add(a, b=0):
    """Adds."""
    return a + b


print(add(1, b=2), add.__name__, add.__doc__)

# %% unpacking
first, *middle, last = range(5)
print(first, middle, last, [*"ab", *middle], {**{"a": 1}, "b": 2})
if (size := len(middle)) > 2:
    print(size, 1 < size <= 3, any([]), all([]))

# %% loops with else
for n in (9, 11):
    for divisor in range(2, n):
        if n % divisor == 0:
            print(n, "has", divisor)
            break
    else:
        print(n, "is prime")


# %% classes
class Account:
    opened = 0

    def __init__(self, balance):
        self._balance = balance
        Account.opened += 1

    @property
    def balance(self):
        return self._balance

    @classmethod
    def empty(cls):
        return cls(0)


print(Account(5).balance, Account.empty().balance, Account.opened, Account)

# %% inheritance
from abc import ABC, abstractmethod


class Shape(ABC):
    @abstractmethod
    def area(self): ...

    def __str__(self):
        return f"{type(self).__name__} of {self.area()}"


class Square(Shape):
    def area(self):
        return 4

    def __str__(self):
        return "a " + super().__str__()


print(Square(), isinstance(Square(), Shape), [it.__name__ for it in Square.__mro__])


# %% operators
class Vector:
    def __init__(self, x, y):
        self.x, self.y = x, y

    def __add__(self, other):
        return Vector(self.x + other.x, self.y + other.y)

    def __rmul__(self, factor):
        return Vector(self.x * factor, self.y * factor)

    def __repr__(self):
        return f"Vector({self.x}, {self.y})"


print([Vector(1, 2) + 3 * Vector(1, 0.5)])


# %% linked list
class Node:
    def __init__(self, value, rest):
        self.value, self.rest = value, rest


head = None
for n in range(5000):
    head = Node(n, head)
print(head.rest.rest.value)
head = None
print("freed")

# %% dataclasses
from dataclasses import asdict, dataclass, field, replace


@dataclass(order=True, frozen=True)
class Card:
    rank: int
    suit: str = "hearts"
    notes: list[str] = field(default_factory=list, compare=False)


print(sorted([Card(9), Card(2, "clubs")]), asdict(replace(Card(1), rank=3)), Card(1) == Card(1))

# %% enums
from enum import Enum, Flag, auto


class Light(Enum):
    RED = auto()
    GREEN = auto()


class Side(Flag):
    LEFT = 1
    RIGHT = 2


print(Light.RED, Light(2).name, list(Light), Light["RED"].value, Side.LEFT | Side.RIGHT)


# %% match
def obey(command):
    match command:
        case ["go", ("north" | "south") as way]:
            return f"going {way}"
        case {"wait": int(ticks)} if ticks > 0:
            return ticks
        case [_, *rest]:
            return rest
        case _:
            return None


print([obey(it) for it in (["go", "north"], {"wait": 3}, [1, 2], "x")])

# %% typing
from typing import Generic, NamedTuple, Optional, TypeVar

T = TypeVar("T")


class Box(Generic[T]):
    item: Optional[T] = None


class Pair(NamedTuple):
    x: int
    y: int = 0


print(Box[int]().item, Pair(1)._replace(y=2), Pair.__annotations__, list[int] | None)


# %% exceptions
class TooLow(ValueError):
    pass


for act in (lambda: 1 / 0, lambda: [][0], lambda: {}["k"], lambda: int("x"), lambda: "a" + 1):
    try:
        act()
    except (ArithmeticError, LookupError, ValueError, TypeError) as error:
        print(type(error).__name__, error)
    finally:
        print(repr(TooLow("done")))

# %% with
import io
from contextlib import contextmanager, redirect_stdout


@contextmanager
def tag(name):
    print(f"<{name}>")
    yield
    print(f"</{name}>")


with redirect_stdout(io.StringIO()) as kept, tag("b"):
    print("text")
print(kept.getvalue().split())

# %% math
import math

print(math.sqrt(2), math.hypot(3, 4), math.gcd(84, 36), math.comb(52, 5), math.floor(-2.5))
print([round(f(0.7), 12) for f in (math.sin, math.cos, math.tan, math.exp, math.log, math.acos)])
print(
    round(math.degrees(math.atan2(-1, -1)), 9),
    math.isclose(0.1 * 3, 0.3),
    math.dist((0, 0), (5, 12)),
)

# %% dice
import random

random.seed(2024)
deck = list(range(10))
random.shuffle(deck)
print(deck, random.randint(1, 6), random.random(), random.choice("abc"), random.sample(deck, 3))
print(
    random.choices("xy", [1, 9], k=5), round(random.gauss(0, 1), 9), random.Random("text").random()
)

# %% statistics
import statistics

marks = [55, 70, 70, 82, 91]
print(statistics.mean(marks), statistics.median(marks), statistics.mode(marks))
print(statistics.stdev(marks), statistics.quantiles(marks), statistics.fmean(marks))

# %% exact numbers
from decimal import Decimal
from fractions import Fraction

print(
    Fraction(1, 3) + Fraction(1, 6), Decimal("0.1") * 3, Decimal(1) / 7, (1 + 2j) * 3j, abs(3 + 4j)
)

# %% json
import json

text = json.dumps({"name": "é", "marks": [1, 2.5, None, True]}, indent=1, sort_keys=True)
print(text, json.loads(text))

# %% regular expressions
import re

print(re.findall(r"\d+", "a1 b22"), re.sub(r"(\w+) (\w+)", r"\2 \1", "hello world"))
print(
    re.fullmatch(r"(?P<x>-?\d+),\s*(?P<y>-?\d+)", "3, -4").groupdict(), re.split(r"[;,]", "a;b,c")
)

# %% dates and time
import time
from datetime import date, datetime, timedelta

print(date(2024, 2, 28) + timedelta(days=2), date(2024, 1, 1).strftime("%A %d %B"))
print(datetime.strptime("2024-03-05 14:30", "%Y-%m-%d %H:%M"), time.gmtime(86400)[:3])
started = time.perf_counter()
time.sleep(0.01)
print(time.perf_counter() > started)

# %% laying out text
import pprint
import string
import textwrap

print(textwrap.fill("one two three four five six", 10), string.ascii_uppercase[:5])
pprint.pprint({n: list(range(n)) for n in range(4)}, width=20)

# %% bits and bytes
import struct

print(bin(0b1100 ^ 0b1010), ~5, (255).to_bytes(2, "big"), int("ff", 16), (7).bit_count())
print(struct.pack("<hB", -2, 7), bytes.fromhex("6869").decode(), bytearray(b"ab")[::-1])

# %% queues
from queue import PriorityQueue, Queue

line, urgent = Queue(), PriorityQueue()
for n in (3, 1, 2):
    line.put(n)
    urgent.put(n)
print([(line.get(), urgent.get()) for _ in range(3)], line.empty())

# %% a main function
import csv
import sys


def main():
    rows = list(csv.DictReader(["name,mark", '"a, b",7']))
    sys.stdout.write(f"{rows}\n")


if __name__ == "__main__":
    main()
