//! Reading the enemy: keep out of range until our gun is better placed than theirs.

use tank_sdk::tank::*;

/// The range, and a few moves to spare.
const SAFE_DISTANCE: f64 = 230.0;
/// How many degrees better our aim must be before we go in.
const HEAD_START: f64 = 4.0;

#[derive(Default)]
struct Kiter;

impl TankBot for Kiter {
    fn maneuver(&mut self, tank: &mut Tank) {
        let (here, enemy) = (tank.position(), tank.enemy());
        let bearing = here.bearing_to(enemy.position);
        let our_error = angle_difference(tank.gun_angle(), bearing);
        let their_error = angle_difference(enemy.gun_angle, bearing + 180.0);

        let distance = here.distance_to(enemy.position);
        if our_error.abs() + HEAD_START < their_error.abs() {
            if distance > f64::from(RANGE - MOVE_PIXELS) {
                tank.drive(here.direction_to(enemy.position));
            }
        } else if distance < SAFE_DISTANCE {
            tank.drive(escape(here, enemy.position));
        }

        if our_error.abs() > 1.0 {
            tank.rotate_turret(if our_error > 0.0 { Rotation::Left } else { Rotation::Right });
        }
        tank.fire();
    }
}

/// The move that ends farthest from `threat`. Trying all four takes care of the walls.
fn escape(here: Point, threat: Point) -> Direction {
    let gap = |direction| {
        let there = here.moved(direction);
        (there.x - threat.x).pow(2) + (there.y - threat.y).pow(2)
    };
    Direction::ALL.into_iter().max_by_key(|&direction| gap(direction)).unwrap_or_default()
}

tank_bot!(Kiter);
