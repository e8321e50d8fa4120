//! Hits score: drive about at random, as the random tank does, but keep the gun on the enemy.

mod parts {
    pub mod gun;
}

use tank_sdk::beacons::*;

#[derive(Default)]
struct Wanderer {
    direction: Direction,
}

impl TankBot for Wanderer {
    fn maneuver(&mut self, tank: &mut Tank) {
        let before = tank.position();
        tank.drive(self.direction);
        if tank.position() == before || random::chance(0.05) {
            self.direction = random::pick(&Direction::ALL);
        }
        parts::gun::aim_and_fire(tank);
    }
}

tank_bot!(Wanderer);
