//! The shape of a hunt: shoot anywhere until the shots run out, and ignore the hints.

use tank_sdk::snark::*;

fn hunt(swamp: &mut Swamp) {
    let last = swamp.grid_size() - 1;
    while swamp.shots_left() > 0 {
        if swamp.shoot(random::between(0, last), random::between(0, last)) == Hint::Hit {
            return;
        }
    }
}

snark_bot!(hunt);
