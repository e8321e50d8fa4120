//! Aims at a running mean of the enemy's places, and follows that.

use tank_sdk::tank::*;

#[derive(Default)]
struct Averager {
    mean_x: f64,
    mean_y: f64,
}

impl TankBot for Averager {
    fn maneuver(&mut self, tank: &mut Tank) {
        let enemy = tank.enemy_position();
        let weight = if tank.tick() == 1 { 1.0 } else { 0.4 };
        self.mean_x += weight * (f64::from(enemy.x) - self.mean_x);
        self.mean_y += weight * (f64::from(enemy.y) - self.mean_y);
        let guess = Point::new(self.mean_x as i32, self.mean_y as i32);
        if tank.distance_to(guess) > 125.0 {
            tank.drive(tank.position().direction_to(guess));
        }
        let error = angle_difference(tank.gun_angle(), tank.bearing_to(guess));
        tank.rotate_turret(if error > 0.0 { Rotation::Left } else { Rotation::Right });
        tank.fire();
    }
}

tank_bot!(Averager);
