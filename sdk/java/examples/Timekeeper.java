import java.util.*;
import tankharness.*;

/** Memory: know when each beacon will be back, and count on those that you can reach first. */
public class Timekeeper extends Tank {
    static final double TICKS_A_STEP = 12;
    /** Added to each path, since even the next cell takes time to reach and to leave. */
    static final double EXTRA_STEPS = 0.2;
    /** What is left of a beacon's worth if the enemy can have it sooner. */
    static final double IF_ENEMY_IS_CLOSER = 0.4;
    /** How much the beacons next to a beacon add to its worth. */
    static final double NEIGHBOR_SHARE = 0.3;

    /** As the match starts, every beacon is there. */
    final Map<Cell, Integer> values = beacons();

    /** For each beacon that is away, the tick in which it was first missed. */
    final Map<Cell, Integer> missed = new HashMap<>();

    public void maneuver() {
        Map<Cell, Integer> there = beacons();
        for (Cell cell : values.keySet()) {
            if (there.containsKey(cell)) {
                missed.remove(cell);
            } else {
                missed.putIfAbsent(cell, tick());
            }
        }

        Steps own = new Steps(cell(), walls());
        Steps enemy = new Steps(Cell.at(enemy().position()), walls());
        Cell goal = null;
        double best = 0;
        for (Cell cell : values.keySet()) {
            double worth = worth(cell, own, enemy);
            if (values.get(cell) > 0 && (goal == null || worth >= best)) {
                goal = cell;
                best = worth;
            }
        }
        if (goal != null) {
            move(walls().directionTo(position(), own.firstStepTo(goal).center()));
        }
        Gun.aimAndFire(this);
    }

    /** A beacon that returns under a tank is taken again unseen, and so misses a whole round. */
    double stepsUntil(Cell cell) {
        Integer since = missed.get(cell);
        return since == null ? 0 : (beaconTicks() - (tick() - since) % beaconTicks()) / TICKS_A_STEP;
    }

    double worth(Cell cell, Steps own, Steps enemy) {
        double steps = Math.max(own.to(cell), stepsUntil(cell));
        int nearby = 0;
        for (Cell neighbor : cell.neighbors()) {
            if (stepsUntil(neighbor) <= steps + 1) {
                nearby += values.getOrDefault(neighbor, 0);
            }
        }
        double share = Math.max(enemy.to(cell), stepsUntil(cell)) < steps ? IF_ENEMY_IS_CLOSER : 1;
        return share * (values.get(cell) + NEIGHBOR_SHARE * nearby) / (steps + EXTRA_STEPS);
    }
}
