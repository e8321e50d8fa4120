import tankharness.*;

/**
 * A hunter that starts in a corner and steps one cell towards the snark after each miss.
 * It runs out of shots long before the far side. Make it better!
 */
public class Bot extends SnarkHunter {
    /** Plays one whole hunt. (0, 0) is the bottom left cell. */
    public void hunt() {
        int x = 0;
        int y = 0;
        while (shotsLeft() > 0) {
            System.out.println("aiming at (" + x + ", " + y + ")");
            Hint hint = shoot(x, y);
            if (hint == Hint.HIT) {
                return;
            }
            // Each of these is -1, 0 or 1. Which cells has the hint just ruled out?
            x += hint.dx();
            y += hint.dy();
        }
    }
}
