"""timekeeper.rs and its parts, line for line: lists by index, and a call for each cell."""

from collections import deque

import tank

UNREACHED = 80


def index(cell):
    return cell.row * tank.COLUMNS + cell.column


class Paths:
    def __init__(self, start, walls):
        steps = [UNREACHED] * 80
        steps[index(start)] = 0
        queue = deque([start])
        while queue:
            cell = queue.popleft()
            for near in cell.neighbors():
                if near not in walls and steps[index(near)] == UNREACHED:
                    steps[index(near)] = steps[index(cell)] + 1
                    queue.append(near)
        self.steps = steps

    def steps_to(self, cell):
        return self.steps[index(cell)] if cell.is_on_grid() else UNREACHED

    def first_step_to(self, goal):
        cell = goal
        while self.steps_to(cell) > 1:
            cell = min(cell.neighbors(), key=self.steps_to)
        return cell


class Timetable:
    def __init__(self):
        self.values, self.missed, self.shortest_absence = [0] * 80, [None] * 80, None

    def update(self):
        now = tank.tick()
        for at, cell in enumerate(tank.CELLS):
            if now == 1:
                self.values[at] = tank.beacon(*cell)
            elif self.values[at] == 0:
                continue
            elif tank.beacon(*cell) == 0:
                if self.missed[at] is None:
                    self.missed[at] = now
            elif self.missed[at] is not None:
                absence, self.missed[at] = now - self.missed[at], None
                self.shortest_absence = min(self.shortest_absence or absence, absence)

    def ticks_until(self, cell, now):
        period, missed = self.shortest_absence or 300, self.missed[index(cell)]
        return 0 if missed is None else period - (now - missed) % period


walls, timetable = tank.walls(), Timetable()


def maneuver():
    timetable.update()
    now = tank.tick()
    own, enemy = (Paths(tank.Cell.at(at), walls) for at in (tank.position(), tank.enemy_position()))

    def value(cell):
        return timetable.values[index(cell)]

    def steps_until(cell):
        return timetable.ticks_until(cell, now) / 12

    def worth(cell):
        steps = max(own.steps_to(cell), steps_until(cell))
        nearby = sum(
            value(near)
            for near in cell.neighbors()
            if near.is_on_grid() and steps_until(near) <= steps + 1
        )
        is_enemys = max(enemy.steps_to(cell), steps_until(cell)) < steps
        return (0.4 if is_enemys else 1) * (value(cell) + 0.3 * nearby) / (steps + 0.2)

    offers = [(worth(cell), cell) for cell in tank.CELLS if value(cell) > 0]
    if offers:
        goal = max(reversed(offers), key=lambda offer: offer[0])[1]
        tank.move(walls.direction_to(tank.position(), own.first_step_to(goal).center()))
    tank.fire()
    error = tank.angle_difference(tank.gunposition(), tank.bearing_to(tank.enemy_position()))
    if abs(error) > 1:
        tank.rotateTurret(tank.LEFT if error > 0 else tank.RIGHT)
    if tank.reloading() == 0:
        tank.fire()
