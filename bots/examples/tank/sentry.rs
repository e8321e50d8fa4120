//! Straight-line style: a plan written as loops. An action that has been used in this tick waits
//! for the next, so the bot needs no fields to remember how far it has got.

use tank_sdk::tank::*;

const POST: Point = Point::new(WALL_MARGIN, WALL_MARGIN);

#[derive(Default)]
struct Sentry;

impl TankBot for Sentry {
    fn maneuver(&mut self, tank: &mut Tank) {
        log!("driving from {} to the corner", tank.position());
        while tank.position() != POST {
            tank.drive(tank.position().direction_to(POST));
            if tank.gun_angle() > 0 {
                tank.rotate_turret(Rotation::Right);
            }
            tank.fire();
        }

        log!("on guard: the whole field lies between 0 and 90 degrees");
        loop {
            sweep(tank, Rotation::Right, 0);
            sweep(tank, Rotation::Left, 90);
        }
    }
}

fn sweep(tank: &mut Tank, rotation: Rotation, end_angle: i32) {
    while tank.gun_angle() != end_angle {
        tank.rotate_turret(rotation);
        if tank.enemy_in_range() {
            tank.draw_line(tank.gun_tip(), tank.enemy_position(), Color::ORANGE);
        }
        tank.fire();
    }
}

tank_bot!(Sentry);
