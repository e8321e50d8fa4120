import java.util.Map;
import tankharness.*;

/**
 * A tank that drives straight at the nearest beacon, and fires at whatever crosses its gun.
 * The first wall in its way stops it, so it loses a lot. Make it better!
 */
public class Bot extends Tank {
    /** It counts cells as if there were no walls. walls() says where they are. */
    int stepsTo(Cell goal) {
        Cell here = cell();
        return Math.abs(goal.column() - here.column()) + Math.abs(goal.row() - here.row());
    }

    /** Runs in every tick. A tick allows one move, one turret step and one shot. */
    public void maneuver() {
        Cell goal = null;
        for (Map.Entry<Cell, Integer> beacon : beacons().entrySet()) {
            if (beacon.getValue() > 0 && (goal == null || stepsTo(beacon.getKey()) < stepsTo(goal))) {
                goal = beacon.getKey();
            }
        }
        if (goal != null) {
            move(position().directionTo(goal.center()));
        }
        fire();
    }
}
