//! Breadth-first search: take the shortest path round the walls, to the nearest beacon.

mod parts {
    pub mod gun;
    pub mod paths;
}

use parts::paths::Paths;
use tank_sdk::beacons::*;

#[derive(Default)]
struct Pathfinder {
    walls: Option<Walls>,
}

impl TankBot for Pathfinder {
    fn maneuver(&mut self, tank: &mut Tank) {
        let walls = self.walls.get_or_insert_with(|| tank.walls());
        let paths = Paths::from(tank.cell(), walls);
        let beacons = Cell::all().filter(|&cell| tank.beacon(cell) > 0);
        if let Some(goal) = beacons.min_by_key(|&cell| paths.steps_to(cell)) {
            tank.drive(walls.direction_to(tank.position(), paths.first_step_to(goal).center()));
        }
        parts::gun::aim_and_fire(tank);
    }
}

tank_bot!(Pathfinder);
