import java.util.*;
import tankharness.*;

/** Value for distance: go for the beacon that pays most for each step of the way. */
public class Appraiser extends Tank {
    /** Added to each path, since even the next cell takes time to reach and to leave. */
    static final double EXTRA_STEPS = 0.2;

    public void maneuver() {
        Steps steps = new Steps(cell(), walls());
        Cell goal = null;
        double best = 0;
        for (Map.Entry<Cell, Integer> beacon : beacons().entrySet()) {
            double worth = beacon.getValue() / (steps.to(beacon.getKey()) + EXTRA_STEPS);
            if (worth > 0 && worth >= best) {
                goal = beacon.getKey();
                best = worth;
            }
        }
        if (goal != null) {
            move(walls().directionTo(position(), steps.firstStepTo(goal).center()));
        }
        Gun.aimAndFire(this);
    }
}
