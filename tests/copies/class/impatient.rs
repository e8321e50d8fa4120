//! Waits for the enemy, and goes after it if it has not come for long.

use tank_sdk::tank::*;

#[derive(Default)]
struct Impatient {
    waited: u32,
}

impl TankBot for Impatient {
    fn maneuver(&mut self, tank: &mut Tank) {
        let enemy = tank.enemy_position();
        self.waited = if tank.distance_to(enemy) < 210.0 { 0 } else { self.waited + 1 };
        if self.waited > 20 {
            tank.drive(tank.position().direction_to(enemy));
        } else if tank.distance_to(enemy) < 90.0 {
            tank.drive(enemy.direction_to(tank.position()));
        }
        let error = angle_difference(tank.gun_angle(), tank.bearing_to(enemy));
        if error.abs() > 2.0 {
            tank.rotate_turret(if error > 0.0 { Rotation::Left } else { Rotation::Right });
        }
        tank.fire();
    }
}

tank_bot!(Impatient);
