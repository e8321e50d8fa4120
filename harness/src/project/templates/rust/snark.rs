//! A hunter that starts in a corner and steps one cell towards the snark after each miss.
//! It runs out of shots long before the far side. Make it better!
//!
//! `cargo doc -p tank-sdk --open` lists all that a hunter can do.

use tank_sdk::snark::*;

/// Plays one whole hunt. (0, 0) is the bottom left cell.
fn hunt(swamp: &mut Swamp) {
    let (mut x, mut y) = (0, 0);
    while swamp.shots_left() > 0 {
        log!("aiming at ({x}, {y})");
        let hint = swamp.shoot(x, y);
        if hint == Hint::Hit {
            return;
        }
        // Each of these is -1, 0 or 1. Which cells has the hint just ruled out?
        x += hint.dx();
        y += hint.dy();
    }
}

snark_bot!(hunt);

/// Run these with `cargo test`.
#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn kills_a_snark_near_the_corner() {
        let (grid_size, shots) = (10, 5);
        assert!(practice(hunt, (3, 1), grid_size, shots).killed);
    }
}
