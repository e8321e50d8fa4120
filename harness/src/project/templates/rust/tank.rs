//! A tank that drives in a square and fires at whatever crosses its gun.
//! It never turns the gun, so it loses a lot. Make it better!
//!
//! `cargo doc -p tank-sdk --open` lists all that a tank can do.

use tank_sdk::tank::*;

const TICKS_PER_SIDE: u32 = 40;

/// The fields last for the whole match.
#[derive(Default)]
struct MyTank {
    heading: Direction,
}

impl TankBot for MyTank {
    /// Runs in every tick. A tick allows one move, one turret step and one shot.
    fn maneuver(&mut self, tank: &mut Tank) {
        if tank.tick() % TICKS_PER_SIDE == 0 {
            self.heading = self.heading.clockwise();
            log!("turning at {}", tank.position());
        }
        tank.drive(self.heading);
        // Try this here: tank.rotate_turret(Rotation::Left);
        tank.fire();
    }
}

tank_bot!(MyTank);

/// Run these with `cargo test`.
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn fires_at_an_enemy_in_front_of_the_gun() {
        // A pose is x, y and the gun angle, and 90 points right.
        let me = Pose::new(200, 200, 90);
        let enemy = Pose::new(300, 200, 90);
        let result = practice(&mut MyTank::default(), me, enemy, 1);
        assert_eq!(result.shots, [1]);
    }
}
