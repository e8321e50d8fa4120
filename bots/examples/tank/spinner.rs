//! Actions: sweep the gun round and keep firing. A shot at nothing costs nothing.

use tank_sdk::tank::*;

#[derive(Default)]
struct Spinner;

impl TankBot for Spinner {
    fn maneuver(&mut self, tank: &mut Tank) {
        tank.rotate_turret(Rotation::Left);
        tank.fire();
    }
}

tank_bot!(Spinner);
