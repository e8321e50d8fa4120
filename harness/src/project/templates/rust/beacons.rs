//! A tank that drives straight at the nearest beacon, and fires at whatever crosses its gun.
//! The first wall in its way stops it, so it loses a lot. Make it better!
//!
//! `cargo doc -p tank-sdk --open` lists all that a tank can do.

use tank_sdk::beacons::*;

/// Fields that you add last for the whole match.
#[derive(Default)]
struct MyTank;

impl TankBot for MyTank {
    /// Runs in every tick. A tick allows one move, one turret step and one shot.
    fn maneuver(&mut self, tank: &mut Tank) {
        if let Some(goal) = nearest_beacon(tank) {
            let direction = tank.position().direction_to(goal.center());
            tank.drive(direction);
        }
        tank.fire();
    }
}

/// It counts cells as if there were no walls. `tank.is_wall(cell)` says where they are.
fn nearest_beacon(tank: &Tank) -> Option<Cell> {
    let here = tank.cell();
    let steps = |cell: &Cell| (cell.column - here.column).abs() + (cell.row - here.row).abs();
    let beacons = Cell::all().filter(|&cell| tank.beacon(cell) > 0);
    beacons.min_by_key(steps)
}

tank_bot!(MyTank);

/// Run these with `cargo test`.
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn takes_the_beacons_in_the_open() {
        // A word is a row of cells: a digit is a beacon, and # is a wall.
        let map = PracticeMap::new("..5 #.3");
        // A pose is x, y and the gun angle. (25, 25) is the middle of the first cell.
        let (me, enemy) = (Pose::new(25, 25, 90), Pose::new(475, 375, 90));
        let result = practice_on(&map, &mut MyTank, me, enemy, 50);
        assert_eq!(result.score, 8);
    }
}
