import java.util.*;
import tankharness.*;

/** Breadth-first search: take the shortest path round the walls, to the nearest beacon. */
public class Pathfinder extends Tank {
    public void maneuver() {
        Steps steps = new Steps(cell(), walls());
        Cell goal = null;
        for (Map.Entry<Cell, Integer> beacon : beacons().entrySet()) {
            if (beacon.getValue() > 0 && (goal == null || steps.to(beacon.getKey()) < steps.to(goal))) {
                goal = beacon.getKey();
            }
        }
        if (goal != null) {
            move(walls().directionTo(position(), steps.firstStepTo(goal).center()));
        }
        Gun.aimAndFire(this);
    }
}
