//! Drives an ever wider spiral, and spins its gun unless the enemy is near.

use tank_sdk::tank::*;

#[derive(Default)]
struct Spiral {
    heading: Direction,
    driven: u32,
    legs: u32,
}

impl TankBot for Spiral {
    fn maneuver(&mut self, tank: &mut Tank) {
        self.driven += 1;
        if self.driven > 8 + 4 * (self.legs % 12) {
            (self.heading, self.driven) = (self.heading.clockwise(), 0);
            self.legs += 1;
        }
        tank.drive(self.heading);
        let enemy = tank.enemy_position();
        let is_right = angle_difference(tank.gun_angle(), tank.bearing_to(enemy)) < 0.0;
        let is_near = tank.distance_to(enemy) < 250.0;
        tank.rotate_turret(if is_near && is_right { Rotation::Right } else { Rotation::Left });
        tank.fire();
    }
}

tank_bot!(Spiral);
