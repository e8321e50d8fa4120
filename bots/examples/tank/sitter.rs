//! The smallest bot there is: it does nothing, and never wins.

use tank_sdk::tank::*;

#[derive(Default)]
struct Sitter;

impl TankBot for Sitter {
    fn maneuver(&mut self, _tank: &mut Tank) {}
}

tank_bot!(Sitter);
