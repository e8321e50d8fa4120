"""The answer to a shot."""

from enum import IntEnum


class Hint(IntEnum):
    """Where the snark lies, seen from your shot. NORTH_EAST is not always on the diagonal."""

    NO_SHOT = -1
    """You gave up, or shot before `hunt` was called."""
    HIT = 0
    NORTH = 1
    NORTH_EAST = 2
    EAST = 3
    SOUTH_EAST = 4
    SOUTH = 5
    SOUTH_WEST = 6
    WEST = 7
    NORTH_WEST = 8

    @property
    def dx(self) -> int:
        """1 if the snark's x is larger than the shot's, -1 if it is smaller, and otherwise 0."""
        return ("EAST" in self.name) - ("WEST" in self.name)

    @property
    def dy(self) -> int:
        """1 if the snark's y is larger than the shot's, -1 if it is smaller, and otherwise 0."""
        return ("NORTH" in self.name) - ("SOUTH" in self.name)
