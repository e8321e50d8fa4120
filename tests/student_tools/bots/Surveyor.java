import java.util.*;
import java.util.stream.Collectors;
import tankharness.*;

/** Does and logs what beacons.rs does, with the Java SDK. */
public class Surveyor extends Tank {
    static void log(Object... values) {
        System.out.println(Arrays.stream(values).map(String::valueOf).collect(Collectors.joining(" ")));
    }

    public void maneuver() {
        int now = tick();
        Cell asked = new Cell(now % 12 - 1, now / 12 % 10 - 1);
        Point enemy = enemy().position();
        int chase = walls().directionTo(position(), enemy);
        boolean isWall = wall(asked.column(), asked.row());
        long fuel = fuelLeft();
        if (walls().contains(asked) != isWall || maxTicks() != 1000 || beaconTicks() != 70 || fuel >= 10_000_000
            || fuelLeft() >= fuel || beacons().getOrDefault(asked, 0) != beacon(asked.column(), asked.row())) {
            throw new AssertionError(asked);
        }
        Point moved = walls().moved(position(), now % 4);
        Point next = cell().neighbor(now % 4).center();
        log(score(), enemy().score(), reloading(), enemy().reloading(), isWall ? 1 : 0,
            beacon(asked.column(), asked.row()), moved.x(), moved.y(), next.x(), next.y(),
            walls().areBetween(position(), enemy) ? 1 : 0, walls().sees(pose(), enemy) ? 1 : 0, chase);

        move(now / 30 % 2 == 0 ? chase : now / 60 % 4);
        rotateTurret(angleDifference(gunposition, bearingTo(enemy)) > 0 ? left : right);
        fire();
    }
}
