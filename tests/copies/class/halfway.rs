//! Stands between the enemy and the middle.

use tank_sdk::tank::*;

#[derive(Default)]
struct Halfway;

impl TankBot for Halfway {
    fn maneuver(&mut self, tank: &mut Tank) {
        let enemy = tank.enemy_position();
        let spot = Point::new((enemy.x + 2 * 250) / 3, (enemy.y + 2 * 200) / 3);
        if tank.distance_to(spot) > 8.0 {
            tank.drive(tank.position().direction_to(spot));
        }
        let offset = angle_difference(tank.gun_angle(), tank.bearing_to(enemy));
        if offset > 1.5 {
            tank.rotate_turret(Rotation::Left);
        } else if offset < -1.5 {
            tank.rotate_turret(Rotation::Right);
        }
        tank.fire();
    }
}

tank_bot!(Halfway);
