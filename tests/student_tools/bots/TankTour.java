import java.util.*;
import java.util.stream.Collectors;
import tankharness.*;

/** Makes the tank's calls, and logs what tests/fixtures/sdk/tour.rs logs. */
public class TankTour extends Tank {
    static void log(Object... values) {
        System.out.println(Arrays.stream(values).map(String::valueOf).collect(Collectors.joining(" ")));
    }

    public void maneuver() {
        Target own = A.Targ[ID];
        Target other = A.Targ[1 - ID];
        ID = gunposition = other.xpos = other.ID = 7;
        A.Targ[1 - ID] = null;
        log(List.of("Black", "Blue").get(own.ID), "(" + xcord() + ", " + ycord() + ")", gunposition);
        log("(" + other.xpos + ", " + other.ypos + ")", A.Targ[1 - ID].gunposition, other.destroyed);
        log(inrange(own), insight(own), (int) gunslope());
        log(inrange(enemy()), target_insight());
        log((int) distanceTo(xcord() + 3, ycord() - 4));
        log((int) (1 + Math.random()));
        drawLine(1, 2, 3.2, 3.8, 0x010203);
        drawCircle(5, 6, 7, Color.RED);
        drawLabel(8, 9, "héllo", Color.BLUE);

        move(north);
        rotateTurret(left);
        fire();
        move(east);
        rotateTurret(left);
        waitTick();
        move(south);
        rotateTurret(right);
        move(west);
        move(west);
        waitTick();
        throw new IllegalStateException("the tour ends in tick " + tick());
    }
}
