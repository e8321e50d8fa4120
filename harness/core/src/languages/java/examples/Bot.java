import tankharness.*;

public class Bot extends Tank {
    void aim() {
        // A.Targ has both tanks. Your ID is 0 or 1, so the enemy has the other number.
        Target enemy = A.Targ[1 - ID];
        drawLine(xcord(), ycord(), enemy.xpos, enemy.ypos, Color.ORANGE);
        if (tick() % 10 == 0) {
            long bearing = Math.round(bearingTo(enemy.position()));
            System.out.println("gun at " + gunposition + " enemy at " + bearing);
        }

        if (!insight(enemy)) {
            rotateTurret(left);
        }
    }

    public void maneuver() {
        if (position().distanceTo(Point.CENTER) > 4) {
            move(position().directionTo(Point.CENTER));
        }
        aim();
        fire();
    }
}
