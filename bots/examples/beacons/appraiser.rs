//! Value for distance: go for the beacon that pays most for each step of the way.

mod parts {
    pub mod gun;
    pub mod paths;
}

use parts::paths::Paths;
use tank_sdk::beacons::*;

/// Added to each path, since even the next cell takes time to reach and to leave.
const EXTRA_STEPS: f64 = 0.2;

#[derive(Default)]
struct Appraiser {
    walls: Option<Walls>,
}

impl TankBot for Appraiser {
    fn maneuver(&mut self, tank: &mut Tank) {
        let walls = self.walls.get_or_insert_with(|| tank.walls());
        let paths = Paths::from(tank.cell(), walls);
        let worth = |cell: Cell| {
            f64::from(tank.beacon(cell)) / (f64::from(paths.steps_to(cell)) + EXTRA_STEPS)
        };
        let offers = Cell::all().map(|cell| (worth(cell), cell)).filter(|offer| offer.0 > 0.0);
        if let Some((_, goal)) = offers.max_by(|a, b| a.0.total_cmp(&b.0)) {
            tank.drive(walls.direction_to(tank.position(), paths.first_step_to(goal).center()));
        }
        parts::gun::aim_and_fire(tank);
    }
}

tank_bot!(Appraiser);
