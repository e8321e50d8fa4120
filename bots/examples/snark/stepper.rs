//! Following hints: start in the middle, and step one cell towards the snark after each miss.

use tank_sdk::snark::*;

fn hunt(swamp: &mut Swamp) {
    let middle = swamp.grid_size() / 2;
    let (mut x, mut y) = (middle, middle);
    while swamp.shots_left() > 0 {
        let hint = swamp.shoot(x, y);
        if hint == Hint::Hit {
            return;
        }
        x += hint.dx();
        y += hint.dy();
    }
}

snark_bot!(hunt);
