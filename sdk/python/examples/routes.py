"""Beam search: the richest routes through the map, found one step at a time."""

import tank
from tank import Cell

# For each step of a route, from 0, a number for each beacon.
Table = list[dict[Cell, float]]

walls = tank.walls()
# Where one step can lead. The cell itself is first, so a route goes early and waits late.
exits = {
    cell: [cell] + [near for near in cell.neighbors() if near not in walls] for cell in tank.CELLS
}


class Search:
    """After each step it keeps only the best route into each cell. A route wins each prize once."""

    def __init__(self, start: Cell, prizes: Table) -> None:
        self.prizes = prizes
        # These two are by the cell in which a route ends.
        self.worth = {start: prizes[0].get(start, 0)}
        self.taken = {start: {start} if start in prizes[0] else set()}
        # For each step, the cell from which each route came.
        self.came_from: list[dict[Cell, Cell]] = []
        self.newest = [start]

    def is_done(self) -> bool:
        return len(self.came_from) + 1 == len(self.prizes)

    def step(self) -> None:
        prizes = self.prizes[len(self.came_from) + 1]
        old_worth, old_taken = self.worth, self.taken
        self.newest = [
            near for cell in self.newest for near in exits[cell] if near not in old_worth
        ]
        self.newest = list(dict.fromkeys(self.newest))
        self.worth, self.taken, came_from = {}, {}, {}
        for cell in [*old_worth, *self.newest]:
            prize = prizes.get(cell, 0)
            best, best_source = float("-inf"), cell
            for source in exits[cell]:
                if source in old_worth:
                    worth = old_worth[source]
                    if prize and cell not in old_taken[source]:
                        worth += prize
                    if worth > best:
                        best, best_source = worth, source
            self.worth[cell] = best
            self.taken[cell] = old_taken[best_source] | {cell} if prize else old_taken[best_source]
            came_from[cell] = best_source
        self.came_from.append(came_from)

    def route_to(self, end: Cell) -> list[Cell]:
        """The cells of the route that ends in this one, from the start on."""
        route = [end]
        for came_from in reversed(self.came_from):
            route.append(came_from[route[-1]])
        return route[::-1]
