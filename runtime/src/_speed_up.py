"""Gives the tank SDK's busiest functions their twins in C. `native.h` describes those."""

import functools

import tank
from _native import speed_up_classes, with_twin
from tank import CELLS, Cell, Direction, Point, Pose, Rotation, Walls, _geometry

_METHODS: dict[type, str] = {
    Point: "distance_to bearing_to direction_to moved",
    Pose: "moved rotated gun_tip in_range sees",
    Cell: "center neighbors neighbor is_on_grid",
    Walls: "moved sees are_between direction_to",
}


def install() -> None:
    speed_up_classes(
        Point,
        Pose,
        Cell,
        Walls,
        Rotation,
        tuple(Direction),
        tuple(_geometry._SINES),
        CELLS,
        tuple(cell.neighbors() for cell in CELLS),
        tuple(cell.center() for cell in CELLS),
        vars(Walls)["_is_wall"],
    )
    faster: dict[tuple[object, str], object] = {
        (kind, name): with_twin(getattr(kind, name))
        for kind, names in _METHODS.items()
        for name in names.split()
    }
    faster[Pose, "position"] = property(with_twin(vars(Pose)["position"].fget))
    faster[Cell, "at"] = staticmethod(with_twin(Cell.at))
    faster[tank, "angle_difference"] = with_twin(tank.angle_difference)
    faster[_geometry, "angle_difference"] = faster[tank, "angle_difference"]
    faster[tank, "beacons"] = with_twin(tank.beacons)
    # Each match starts from a memory in which this has not been called.
    faster[tank, "walls"] = functools.cache(tank.walls)
    for (owner, name), value in faster.items():
        setattr(owner, name, value)
