//! The tutorial's tank. It aims before it drives.

use tank_sdk::tank::*;

#[derive(Default)]
struct MyTank;

impl TankBot for MyTank {
    fn maneuver(&mut self, tank: &mut Tank) {
        let turn = angle_difference(tank.gun_angle(), tank.bearing_to(tank.enemy_position()));
        if turn.abs() >= 3.0 {
            tank.rotate_turret(if turn > 0.0 { Rotation::Left } else { Rotation::Right });
        }
        tank.fire();
        if tank.distance_to(Point::CENTER) > 4.0 {
            let direction = tank.position().direction_to(Point::CENTER);
            tank.drive(direction);
        }
    }
}

tank_bot!(MyTank);
