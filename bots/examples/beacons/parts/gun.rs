//! Keeps the gun on the enemy, and fires when it can. Call it after the tick's move.

use tank_sdk::beacons::*;

pub fn aim_and_fire(tank: &mut Tank) {
    // The turret step could take the enemy out of sight, so try before it and after it.
    tank.fire();
    let error = angle_difference(tank.gun_angle(), tank.bearing_to(tank.enemy_position()));
    if error.abs() > 1.0 {
        tank.rotate_turret(if error > 0.0 { Rotation::Left } else { Rotation::Right });
    }
    // Where guns do not reload, a second shot would wait for the next tick.
    if tank.reloading() == 0 {
        tank.fire();
    }
}
