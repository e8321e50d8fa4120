//! Drives the way that brings the enemy nearest to its line of fire.

use tank_sdk::tank::*;

#[derive(Default)]
struct Lookahead;

impl TankBot for Lookahead {
    fn maneuver(&mut self, tank: &mut Tank) {
        let (pose, enemy) = (tank.pose(), tank.enemy_position());
        let cost = |direction: Direction| {
            let place = (0..5).fold(pose.position, |place, _| place.moved(direction));
            let error = angle_difference(pose.gun_angle, place.bearing_to(enemy)).abs();
            (error * 4.0 + (place.distance_to(enemy) - 170.0).max(0.0)) as i32
        };
        if let Some(direction) = Direction::ALL.into_iter().min_by_key(|&way| cost(way)) {
            tank.drive(direction);
        }
        let error = angle_difference(tank.gun_angle(), tank.bearing_to(enemy));
        if error.abs() > 1.0 {
            tank.rotate_turret(if error > 0.0 { Rotation::Left } else { Rotation::Right });
        }
        tank.fire();
    }
}

tank_bot!(Lookahead);
