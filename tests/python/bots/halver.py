"""A model solution of Snark: each hint halves the columns and the rows that remain."""

import snark


def narrowed(low, high, side):
    middle = (low + high) // 2
    return {1: (middle + 1, high), -1: (low, middle - 1), 0: (middle, middle)}[side]


def hunt():
    columns = rows = (0, snark.grid_size() - 1)
    while snark.shots_left() > 0:
        hint = snark.shoot(sum(columns) // 2, sum(rows) // 2)
        if hint == snark.Hint.HIT:
            return
        columns, rows = narrowed(*columns, hint.dx), narrowed(*rows, hint.dy)
