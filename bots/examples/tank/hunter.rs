//! Order within a tick: chase first, then aim from the new position, then fire.

use tank_sdk::tank::*;

/// Any closer, and the enemy can circle faster than the turret turns.
const CLOSE_ENOUGH: f64 = 150.0;

#[derive(Default)]
struct Hunter;

impl TankBot for Hunter {
    fn maneuver(&mut self, tank: &mut Tank) {
        let enemy = tank.enemy_position();
        let mut here = tank.position();
        if here.distance_to(enemy) > CLOSE_ENOUGH {
            let direction = here.direction_to(enemy);
            tank.drive(direction);
            here = here.moved(direction);
        }

        let error = angle_difference(tank.gun_angle(), here.bearing_to(enemy));
        if error.abs() > 1.0 {
            tank.rotate_turret(if error > 0.0 { Rotation::Left } else { Rotation::Right });
        }
        tank.fire();
    }
}

tank_bot!(Hunter);
