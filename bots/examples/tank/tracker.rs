//! Aiming: stand still, and turn the gun the shorter way towards the enemy.

use tank_sdk::tank::*;

#[derive(Default)]
struct Tracker;

impl TankBot for Tracker {
    fn maneuver(&mut self, tank: &mut Tank) {
        let bearing = tank.bearing_to(tank.enemy_position());
        let error = angle_difference(tank.gun_angle(), bearing);
        // A step is 2 degrees, so within 1 degree it would only make the aim worse.
        if error.abs() > 1.0 {
            tank.rotate_turret(if error > 0.0 { Rotation::Left } else { Rotation::Right });
        }
        tank.fire();
    }
}

tank_bot!(Tracker);
