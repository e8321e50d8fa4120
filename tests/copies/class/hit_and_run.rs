//! Backs off for a while after each shot.

use tank_sdk::tank::*;

#[derive(Default)]
struct HitAndRun {
    retreat: u32,
}

impl TankBot for HitAndRun {
    fn maneuver(&mut self, tank: &mut Tank) {
        let enemy = tank.enemy_position();
        let towards = tank.position().direction_to(enemy);
        if self.retreat > 0 {
            self.retreat -= 1;
            tank.drive(towards.opposite());
        } else if tank.distance_to(enemy) > 100.0 {
            tank.drive(towards);
        }
        let swing = angle_difference(tank.gun_angle(), tank.bearing_to(enemy));
        tank.rotate_turret(if swing >= 0.0 { Rotation::Left } else { Rotation::Right });
        if tank.enemy_in_sight() {
            tank.fire();
            self.retreat = 12;
        }
    }
}

tank_bot!(HitAndRun);
