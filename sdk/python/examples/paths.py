"""Breadth-first search: the shortest paths from one cell to all the others."""

from collections import deque

from tank import Cell, Walls

# Longer than any path. Walls are this far away.
UNREACHED = 80


def steps_from(start: Cell, walls: Walls) -> dict[Cell, int]:
    """How many steps it takes to each cell that can be reached."""
    steps = {start: 0}
    queue = deque([start])
    while queue:
        cell = queue.popleft()
        for neighbor in cell.neighbors():
            if neighbor not in walls and neighbor not in steps:
                steps[neighbor] = steps[cell] + 1
                queue.append(neighbor)
    return steps


def first_step_to(goal: Cell, steps: dict[Cell, int]) -> Cell:
    """The cell after the start on a shortest path to `goal`, found by walking back from there."""
    cell = goal
    while steps[cell] > 1:
        cell = min(cell.neighbors(), key=lambda neighbor: steps.get(neighbor, UNREACHED))
    return cell
