//! Beacons score: drive straight at the nearest, and back out at random when a wall is in the way.

mod parts {
    pub mod gun;
}

use tank_sdk::beacons::*;

#[derive(Default)]
struct Seeker {
    escape: Direction,
    escape_ticks: i32,
}

impl TankBot for Seeker {
    fn maneuver(&mut self, tank: &mut Tank) {
        let here = tank.position();
        let beacons = Cell::all().filter(|&cell| tank.beacon(cell) > 0).map(Cell::center);
        let nearest = beacons.min_by_key(|at| (at.x - here.x).abs() + (at.y - here.y).abs());
        if self.escape_ticks > 0 {
            self.escape_ticks -= 1;
            tank.drive(self.escape);
        } else if let Some(goal) = nearest {
            tank.drive(here.direction_to(goal));
            if tank.position() == here {
                self.escape = random::pick(&Direction::ALL);
                self.escape_ticks = random::between(3, 15);
            }
        }
        parts::gun::aim_and_fire(tank);
    }
}

tank_bot!(Seeker);
