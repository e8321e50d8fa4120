//! Is pulled by the enemy and pushed by the edges.

use tank_sdk::tank::*;

#[derive(Default)]
struct Fields;

impl TankBot for Fields {
    fn maneuver(&mut self, tank: &mut Tank) {
        let (here, there) = (tank.position(), tank.enemy_position());
        let pull = (tank.distance_to(there) - 150.0) / tank.distance_to(there).max(1.0);
        let push = |at: i32, side: i32| 3000.0 / f64::from(at) - 3000.0 / f64::from(side - at);
        let force_x = pull * f64::from(there.x - here.x) + push(here.x, FIELD_WIDTH);
        let force_y = pull * f64::from(there.y - here.y) + push(here.y, FIELD_HEIGHT);
        if force_x.abs().max(force_y.abs()) > 10.0 {
            let goal = Point::new(here.x + force_x as i32, here.y + force_y as i32);
            tank.drive(here.direction_to(goal));
        }
        let error = angle_difference(tank.gun_angle(), tank.bearing_to(there));
        if !tank.enemy_in_sight() {
            tank.rotate_turret(if error < 0.0 { Rotation::Right } else { Rotation::Left });
        }
        tank.fire();
    }
}

tank_bot!(Fields);
