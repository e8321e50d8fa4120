def move(direction: int, /) -> None:
    """Moves 4 pixels NORTH, EAST, SOUTH or WEST (0 to 3). A second move waits for the next tick."""

def rotateTurret(rotation: int, /) -> None:
    """Turns the gun 2 degrees LEFT (1) or RIGHT (-1). A second step waits for the next tick."""

def fire() -> None:
    """Shoots if the enemy is in sight, and otherwise does nothing, so it is always worth trying.

    Now and then the tank reacts too slowly, or the shot glances off.
    """

def wait() -> None:
    """Ends this tick, and returns in the next."""

def tick() -> int:
    """The current tick. The first is 1."""

def max_ticks() -> int:
    """The last tick that the match can have."""

def fuel_left() -> int:
    """The fuel that is left in this tick. A tick has 100,000, unless the contest changes that.

    A search can ask this, and stop in time.
    """

def id() -> int:
    """Your seat: 0 for the black tank, and 1 for the blue."""

def xcord() -> int:
    """Pixels from the left edge: 15 to 485."""

def ycord() -> int:
    """Pixels from the top edge: 15 to 385."""

def gunposition() -> int:
    """Your gun's angle, from 0 up to 360: 0 is down, and 90 is right."""

def gunslope() -> float:
    """The gun's dy over dx. It is infinite when the gun points straight up or down."""

def distanceTo(x: int, y: int, /) -> float:
    """Pixels from you to `(x, y)`."""

def target_xpos(seat: int, /) -> int:
    """The x of the tank in `seat`."""

def target_ypos(seat: int, /) -> int:
    """The y of the tank in `seat`."""

def target_gunposition(seat: int, /) -> int:
    """The gun angle of the tank in `seat`."""

def target_destroyed(seat: int, /) -> bool:
    """Whether the tank in `seat` is lost. That ends a duel, so a running bot reads False."""

def inrange(seat: int, /) -> bool:
    """Whether the tank in `seat` is within 200 pixels. You always are."""

def insight(seat: int, /) -> bool:
    """Whether you could fire at the tank in `seat`. You are never in your own sight."""

def target_insight() -> bool:
    """Whether the enemy is in range and your gun points at it, so that `fire` would shoot."""

def wall(column: int, row: int, /) -> bool:
    """Whether this cell is a wall, or is off the grid. For a `Cell`, write `wall(*cell)`."""

def beacon(column: int, row: int, /) -> int:
    """The value of the beacon that is in this cell now, or 0. Some contests have negative ones."""

def beacon_ticks() -> int:
    """How many ticks a beacon stays away after a tank has taken it."""

def score(seat: int, /) -> int: ...
def reloading(seat: int, /) -> int: ...
def draw_line(x1: int, y1: int, x2: int, y2: int, color: int, /) -> None: ...
def draw_circle(x: int, y: int, radius: int, color: int, /) -> None: ...
def draw_label(x: int, y: int, text: str, color: int, /) -> None: ...
