"""Search: guess the enemy's likely routes, and plan the richest route of many cells against them.

One plan takes more fuel than a tick has. So `make_plans` is a generator: at each `yield` it stops,
and in the next tick it goes on from there. Meanwhile the tank follows its last plan.
"""

from collections.abc import Iterator

from gun import aim_and_fire
from routes import Search, Table
from timetable import Timetable

import tank
from tank import Cell

OWN_STEPS = 12
ENEMY_STEPS = 8
TICKS_A_STEP = 12
# A beacon that is back within so many ticks is as good as there.
PATIENCE = 3
# A beacon is worth this much less for each step that it lies ahead, since plans go wrong.
DISCOUNT = 0.92
# The higher this power, the surer it is that the enemy takes its best route.
SURENESS = 12
# Enough for one more step of a search, and then to drive and to aim.
SPARE_FUEL = 50_000

walls = tank.walls()
timetable = Timetable()
plan: list[Cell] = []


def prizes_for(steps: int, threats: Table) -> Table:
    """A beacon is worth nothing once the enemy has it, and double if you take it away first."""
    now = tank.tick()
    prizes: Table = [{} for _ in range(steps + 1)]
    for cell, value in timetable.values.items():
        wait = timetable.ticks_until(cell, now) - PATIENCE
        if wait > steps * TICKS_A_STEP:
            continue
        chances = [of_step.get(cell, 0) for of_step in threats]
        chances += [0] * (steps + 1 - len(chances))
        worth, share = float(value), 1 + sum(chances)
        for step, chance in enumerate(chances):
            if step * TICKS_A_STEP >= wait:
                prizes[step][cell] = worth * (share - chance)
            worth *= DISCOUNT
            share -= 2 * chance
    return prizes


def threats_of(enemy: Search) -> Table:
    """The chance that the enemy takes each beacon at each step."""
    weights = {end: max(worth, 0.1) ** SURENESS for end, worth in enemy.worth.items()}
    total = sum(weights.values())
    threats: Table = [{} for _ in enemy.prizes]
    for end, weight in weights.items():
        if weight / total > 0.02:
            taken = set()
            for step, cell in enumerate(enemy.route_to(end)):
                if enemy.prizes[step].get(cell, 0) > 0 and cell not in taken:
                    taken.add(cell)
                    threats[step][cell] = threats[step].get(cell, 0) + weight / total
    return threats


def finish(search: Search) -> Iterator[None]:
    """Takes as many steps in each tick as its fuel allows."""
    yield
    while not search.is_done():
        if tank.fuel_left() < SPARE_FUEL:
            yield
        search.step()
    yield


def make_plans() -> Iterator[None]:
    threats: Table = []
    while True:
        own = Search(tank.cell(), prizes_for(OWN_STEPS, threats))
        yield from finish(own)
        route = own.route_to(max(reversed(own.worth), key=lambda end: own.worth[end]))
        # The tank has driven on meanwhile, and may have left this route.
        if tank.cell() in route[:2]:
            plan[:] = route
        yield

        enemy = Search(Cell.at(tank.enemy_position()), prizes_for(ENEMY_STEPS, []))
        yield from finish(enemy)
        threats = threats_of(enemy)
        yield


def next_cell(here: Cell) -> "Cell | None":
    if here not in plan:
        return None
    del plan[: plan.index(here)]
    stays = 1
    while stays < len(plan) and plan[stays] == here:
        stays += 1
    is_due = timetable.ticks_until(here, tank.tick()) <= PATIENCE + (stays - 1) * TICKS_A_STEP
    if is_due and timetable.values.get(here, 0) > 0:
        return here
    return plan[stays] if stays < len(plan) else None


thinking = make_plans()


def maneuver() -> None:
    timetable.update()
    next(thinking)
    goal = next_cell(tank.cell())
    if goal is not None:
        tank.move(walls.direction_to(tank.position(), goal.center()))
    aim_and_fire()
