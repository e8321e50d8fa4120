"""Calls the tank SDK with usual and odd arguments, and prints a digest of each function's answers.

The harness runs much of the SDK in C. Its output must be that of the pure-Python copy.
"""

import copy
import pickle
import random

import tank
from tank import Cell, Direction, Point, Pose, Rotation, Walls

draw = random.Random(1)


class OwnPoint(Point):
    def moved(self, direction):
        return "its own"


def number(most):
    if draw.random() < 0.92:
        return draw.choice([draw.randrange(-20, most + 20), draw.randrange(0, most, 5)])
    return draw.choice([-0.0, 0.5, most / 3, True, 10_000, -10_000, 1e300, float("nan"), "1", None])


def place():
    x, y = number(500), number(400)
    kinds = [Point(x, y)] * 8 + [(x, y), (x, y), [x, y], Pose(x, y, 0), OwnPoint(x, y), (x,)]
    return draw.choice(kinds)


def point():
    return Point(number(500), number(400))


def pose():
    return Pose(number(500), number(400), number(360))


def cell():
    column, row = draw.randrange(-1, 11), draw.choice([draw.randrange(-1, 9)] * 9 + [2.0])
    return draw.choice([Cell(column, row)] * 5 + [(column, row)])


def direction():
    return draw.choice([*Direction, 0, 1, 2, 3, 4, -1, 1.0, Rotation.LEFT])


def rotation():
    return draw.choice([*Rotation, 1, -1, 0, 45, 0.5])


def angle():
    return draw.choice([number(360), draw.uniform(-720, 720), 180, -180, 360.0, 10**12])


MAPS = [Walls(draw.sample(tank.CELLS, count)) for count in (0, 16, 16, 30)]


def walls():
    return draw.choice(MAPS)


def aimed():
    """A pose and a target that is near its line of fire."""
    own = Pose(draw.randrange(15, 486), draw.randrange(15, 386), draw.randrange(360))
    (dx, dy), far = own.gun_vector(), draw.randrange(-20, 220)
    return own, Point(round(own.x + dx * far) + draw.randrange(-14, 15), round(own.y + dy * far))


CASES = {
    Point.distance_to: lambda: (point(), place()),
    Point.bearing_to: lambda: (point(), place()),
    Point.direction_to: lambda: (point(), place()),
    Point.moved: lambda: (place(), direction()),
    tank.angle_difference: lambda: (angle(), angle()),
    Pose.position.fget: lambda: (pose(),),
    Pose.moved: lambda: (pose(), direction()),
    Pose.rotated: lambda: (pose(), rotation()),
    Pose.gun_tip: lambda: (pose(),),
    Pose.in_range: lambda: (pose(), place()),
    Pose.sees: lambda: draw.choice([aimed(), aimed(), (pose(), place())]),
    Cell.at: lambda: (place(),),
    Cell.center: lambda: (cell(),),
    Cell.neighbors: lambda: (cell(),),
    Cell.neighbor: lambda: (cell(), direction()),
    Cell.is_on_grid: lambda: (cell(),),
    Walls.moved: lambda: (walls(), (draw.randrange(510), draw.randrange(410)), direction()),
    Walls.sees: lambda: (walls(), *aimed()),
    Walls.are_between: lambda: (walls(), aimed()[1], draw.choice([aimed()[1], [5, 5], (0.5, 1)])),
    Walls.direction_to: lambda: (walls(), aimed()[1], place()),
    (lambda walls, cell: cell in walls): lambda: (walls(), draw.choice([cell(), cell(), place()])),
}


def answer(function, arguments):
    try:
        return repr(function(*arguments))
    except (TypeError, ValueError, AttributeError, IndexError, OverflowError) as error:
        return repr(error)


def hunt():
    for function, arguments in CASES.items():
        digest, seen = 0, set()
        for _ in range(1500):
            given = arguments()
            said = answer(function, given)
            in_python = answer(getattr(function, "__wrapped__", function), given)
            assert said == in_python, (function, given, said, in_python)
            # Two C libraries may differ in the last digits of an arctangent.
            said = said[:10] if function is Point.bearing_to else said
            digest = (digest * 31 + int.from_bytes(said.encode(), "big")) % (2**61 - 1)
            seen.add(said)
        assert len(seen) > 1
        print(function.__qualname__, digest)

    for value in (
        Point(1, 2.5),
        Pose(y=2, x=1, gun_angle=3),
        Cell(1, 2),
        Cell(True, 9),
        OwnPoint(1, 2),
    ):
        twins = copy.deepcopy(value), pickle.loads(pickle.dumps(value)), value._make(value)
        print(value, twins, value._asdict(), value == tuple(value), {tuple(value): 1}[value])
    print(Point(1, 2)._replace(y=5), OwnPoint(1, 2).moved(0), Cell(1, 2) < Cell(2, 0))
    print(answer(Point, (1,)), Point(0, 0).moved(direction=1), list(copy.deepcopy(MAPS[1])))
    print(copy.deepcopy([tank.angle_difference])[0](1, 2), sorted(dir(Point))[-9:])
    print(answer(setattr, (Point(1, 2), "x", 3)).split("(")[0])


if __name__ == "__main__":
    hunt()
