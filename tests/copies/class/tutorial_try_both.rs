//! The tutorial's tank. It tries both steps, and takes the one that ends nearer.

use tank_sdk::tank::*;

#[derive(Default)]
struct MyTank;

impl TankBot for MyTank {
    fn maneuver(&mut self, tank: &mut Tank) {
        if tank.distance_to(Point::CENTER) > 4.0 {
            let direction = tank.position().direction_to(Point::CENTER);
            tank.drive(direction);
        }
        let wanted = tank.bearing_to(tank.enemy_position());
        let after_left = angle_difference(tank.gun_angle() + 2, wanted).abs();
        let after_right = angle_difference(tank.gun_angle() - 2, wanted).abs();
        if !tank.enemy_in_sight() {
            let rotation = if after_left < after_right { Rotation::Left } else { Rotation::Right };
            tank.rotate_turret(rotation);
        }
        tank.fire();
    }
}

tank_bot!(MyTank);
