//! Drives to one random place after another.

use tank_sdk::tank::*;

#[derive(Default)]
struct Nomad {
    goal: Option<Point>,
}

impl TankBot for Nomad {
    fn maneuver(&mut self, tank: &mut Tank) {
        let fresh = || Point::new(random::between(80, 420), random::between(80, 320));
        let goal = *self.goal.get_or_insert_with(fresh);
        tank.drive(tank.position().direction_to(goal));
        if tank.distance_to(goal) < 15.0 {
            self.goal = None;
        }
        let turn = angle_difference(tank.gun_angle(), tank.bearing_to(tank.enemy_position()));
        tank.rotate_turret(if turn < 0.0 { Rotation::Right } else { Rotation::Left });
        tank.fire();
    }
}

tank_bot!(Nomad);
