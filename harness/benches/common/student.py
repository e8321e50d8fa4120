"""A model-written beacons bot, in the styles that a class hands in. The benchmark sets these:

LEVEL   0 wanders, 1 drives straight at the nearest beacon, 2 searches for it, 3 weighs value
        against distance, and 4 also looks at who would be there first.
DAWDLE  The percentage of ticks in which it forgets to move.
"""

import random
from collections import deque

import tank
from tank import Cell

LEVEL = 0
DAWDLE = 0

walls = tank.walls()
heading = tank.NORTH


def search(start: Cell, goals: set[Cell]) -> tuple[dict[Cell, int], dict[Cell, Cell]]:
    """Gives the steps to each cell, and the first of them. It stops at a goal."""
    steps, first_step, queue = {start: 0}, {start: start}, deque([start])
    while queue:
        cell = queue.popleft()
        if cell in goals:
            break
        for neighbor in cell.neighbors():
            if neighbor not in walls and neighbor not in steps:
                steps[neighbor] = steps[cell] + 1
                first_step[neighbor] = neighbor if cell == start else first_step[cell]
                queue.append(neighbor)
    return steps, first_step


def next_cell(here: Cell, values: dict[Cell, int]) -> Cell:
    if LEVEL == 1:
        return min(values, key=lambda cell: tank.distance_to(cell.center()))
    steps, first_step = search(here, set(values) if LEVEL == 2 else set())
    if LEVEL == 2:
        return next((first_step[cell] for cell in steps if cell in values), here)
    enemy = search(Cell.at(tank.enemy_position()), set())[0] if LEVEL == 4 else steps

    def worth(cell: Cell) -> float:
        return values[cell] * (0.4 if enemy[cell] < steps[cell] else 1) / (steps[cell] + 0.2)

    return first_step[max(values, key=worth)]


def drive() -> None:
    global heading
    values = {cell: value for cell, value in tank.beacons().items() if value > 0}
    if LEVEL == 0 or not values:
        if random.random() < 0.05:
            heading = random.choice(list(tank.Direction))
        tank.move(heading)
    else:
        tank.move(walls.direction_to(tank.position(), next_cell(tank.cell(), values).center()))


def maneuver() -> None:
    if 100 * random.random() >= DAWDLE:
        drive()
    turn = tank.angle_difference(tank.gunposition(), tank.bearing_to(tank.enemy_position()))
    if abs(turn) > 1:
        tank.rotateTurret(tank.LEFT if turn > 0 else tank.RIGHT)
    tank.fire()
