package tankharness;

/** Where the snark lies, seen from your shot. NORTH_EAST is not always on the diagonal. */
public enum Hint {
    /** You gave up, or shot before {@code hunt} was called. */
    NO_SHOT(0, 0),
    HIT(0, 0),
    NORTH(0, 1),
    NORTH_EAST(1, 1),
    EAST(1, 0),
    SOUTH_EAST(1, -1),
    SOUTH(0, -1),
    SOUTH_WEST(-1, -1),
    WEST(-1, 0),
    NORTH_WEST(-1, 1);

    static final Hint[] ALL = values();

    private final int dx;
    private final int dy;

    Hint(int dx, int dy) {
        this.dx = dx;
        this.dy = dy;
    }

    /** 1 if the snark's x is larger than the shot's, -1 if it is smaller, and otherwise 0. */
    public int dx() {
        return dx;
    }

    /** 1 if the snark's y is larger than the shot's, -1 if it is smaller, and otherwise 0. */
    public int dy() {
        return dy;
    }
}
