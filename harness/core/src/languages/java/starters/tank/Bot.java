import tankharness.*;

/**
 * A tank that drives in a square and fires at whatever crosses its gun.
 * It never turns the gun, so it loses a lot. Make it better!
 */
public class Bot extends Tank {
    static final int TICKS_PER_SIDE = 40;

    // Fields last for the whole match.
    int heading = north;

    /** Runs in every tick. A tick allows one move, one turret step and one shot. */
    public void maneuver() {
        if (tick() % TICKS_PER_SIDE == 0) {
            heading = (heading + 1) % 4;
            System.out.println("turning at (" + xcord() + ", " + ycord() + ")");
        }
        move(heading);
        // Try this here: rotateTurret(left);
        fire();
    }
}
