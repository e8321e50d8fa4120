import tankharness.*;

/** Keeps the gun on the enemy, and fires when it can. Call it after the tick's move. */
final class Gun {
    static void aimAndFire(Tank tank) {
        // The turret step could take the enemy out of sight, so try before it and after it.
        tank.fire();
        double error = Tank.angleDifference(tank.gunposition, tank.bearingTo(tank.enemy().position()));
        if (Math.abs(error) > 1) {
            tank.rotateTurret(error > 0 ? Tank.left : Tank.right);
        }
        // Where guns do not reload, a second shot would wait for the next tick.
        if (tank.reloading() == 0) {
            tank.fire();
        }
    }
}
