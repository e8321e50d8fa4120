//! State and random numbers: the random tank, which every bot is graded against.

use tank_sdk::tank::*;

#[derive(Default)]
struct Random {
    direction: Direction,
    rotation: Option<Rotation>,
    ticks_left: i32,
}

impl TankBot for Random {
    fn maneuver(&mut self, tank: &mut Tank) {
        if self.ticks_left == 0 {
            self.direction = random::pick(&Direction::ALL);
            self.rotation = random::pick(&[Some(Rotation::Left), None, Some(Rotation::Right)]);
            self.ticks_left = random::between(5, 25);
        }
        self.ticks_left -= 1;

        tank.drive(self.direction);
        if let Some(rotation) = self.rotation {
            tank.rotate_turret(rotation);
        }
        tank.fire();
    }
}

tank_bot!(Random);
