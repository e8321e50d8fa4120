def grid_size() -> int:
    """The grid's side, 10 unless the contest changes it. Both x and y are in its `range`."""

def shots_left() -> int:
    """The shots that remain. A hunt has 5 unless the contest changes it."""

def fuel_left() -> int:
    """The fuel that is left for this hunt. A hunt usually has 10,000,000."""

def shoot(x: int, y: int, /) -> int: ...
