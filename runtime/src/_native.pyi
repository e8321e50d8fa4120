def with_twin[Function](function: Function, /) -> Function:
    """Something that behaves as `function` does, and runs its twin in C where it can."""

def speed_up_classes(*objects: object) -> None:
    """Takes the SDK's objects in the order of `struct sdk`, in `native.h`."""
