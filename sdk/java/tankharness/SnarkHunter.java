package tankharness;

/**
 * The Snark hunt. Your bot is a class that extends this one, and has a method {@code hunt}.
 *
 * <p>The snark hides in one cell of a square grid. (0, 0) is the bottom left, and north is towards
 * larger y. Every miss tells you which way it lies.
 */
public abstract class SnarkHunter {
    /** The harness calls this once in a match. If it returns without a hit, the snark wins. */
    public abstract void hunt();

    /** Shoots at a cell. A hit or the last miss ends the hunt. A cell off the grid is a fault. */
    public Hint shoot(int x, int y) {
        return Hint.ALL[Host.shoot(x, y) + 1];
    }

    /** The side of the grid. */
    public int gridSize() {
        return Host.grid_size();
    }

    /** The shots that remain. */
    public int shotsLeft() {
        return Host.shots_left();
    }

    /** Ends the hunt, and the snark wins. */
    public void giveUp() {
        Host.shoot(-1, -1);
    }

    /** The fuel that is left in this match. */
    public long fuelLeft() {
        return Host.fuel_left();
    }
}
