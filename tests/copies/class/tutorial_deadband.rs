//! The tutorial's tank. It leaves the gun alone within a degree.

use tank_sdk::tank::*;

#[derive(Default)]
struct MyTank;

impl TankBot for MyTank {
    fn maneuver(&mut self, tank: &mut Tank) {
        if tank.distance_to(Point::CENTER) > 4.0 {
            let direction = tank.position().direction_to(Point::CENTER);
            tank.drive(direction);
        }
        let error = angle_difference(tank.gun_angle(), tank.bearing_to(tank.enemy_position()));
        match error {
            it if it > 1.0 => tank.rotate_turret(Rotation::Left),
            it if it < -1.0 => tank.rotate_turret(Rotation::Right),
            _ => {}
        }
        tank.fire();
    }
}

tank_bot!(MyTank);
