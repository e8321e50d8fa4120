"""A breadth-first search over tuples, which calls no SDK."""

from collections import deque

import tank

WALLS = {(c, r) for c in range(10) for r in range(8) if (c * 7 + r * 3) % 5 == 0 and c + r}


def search(start: tuple[int, int]) -> dict[tuple[int, int], int]:
    steps = {start: 0}
    queue = deque([start])
    while queue:
        cell = queue.popleft()
        column, row = cell
        for right, down in ((0, -1), (1, 0), (0, 1), (-1, 0)):
            near = (column + right, row + down)
            if 0 <= near[0] < 10 and 0 <= near[1] < 8 and near not in WALLS and near not in steps:
                steps[near] = steps[cell] + 1
                queue.append(near)
    return steps


def maneuver() -> None:
    # A bot that never asks for the tick has its repeats skipped.
    tank.tick()
    search((0, 0))
