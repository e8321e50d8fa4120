import java.util.*;
import java.util.stream.Collectors;
import tankharness.*;

/** Logs the SDK's geometry for random points at every gun angle, as whole numbers. */
public class Geometry extends SnarkHunter {
    static void log(Object... values) {
        System.out.println(Arrays.stream(values).map(String::valueOf).collect(Collectors.joining(" ")));
    }

    public void hunt() {
        Random random = new Random();
        for (int angle = -360; angle < 720; angle++) {
            Point here = new Point(random.nextInt(15, 486), random.nextInt(15, 386));
            int reach = angle % 2 == 0 ? 16 : 200;
            Point to =
                new Point(here.x() + random.nextInt(-reach, reach + 1), here.y() + random.nextInt(-reach, reach + 1));
            Pose pose = new Pose(here.x(), here.y(), angle);
            Point next = here.moved(here.directionTo(to));
            log(here.x(), here.y(), to.x(), to.y(), angle, pose.sees(to) ? 1 : 0, pose.gunTip().x(), pose.gunTip().y(),
                next.x(), next.y(), (long) (here.distanceTo(to) * 1e9), (long) (here.bearingTo(to) * 1e9),
                (long) (Tank.angleDifference(angle, to.x()) * 1e9));
        }
    }
}
