//! `hunter` and `random` compiled natively against the rules crate: the floor for the sandbox's time.

use tank_games::tank::{Duel, Turn};
use tank_games::{Rng, Seed, Stream, TankRules};
use tank_sdk::tank::{Point, angle_difference};

fn hunter(turn: &mut Turn) {
    let enemy = Point::new(turn.other().x, turn.other().y);
    let here = |turn: &Turn| Point::new(turn.own().x, turn.own().y);
    if here(turn).distance_to(enemy) > 150.0 {
        turn.drive(here(turn).direction_to(enemy) as i32);
    }
    let error = angle_difference(turn.own().gun, here(turn).bearing_to(enemy));
    if error.abs() > 1.0 {
        turn.rotate_turret(if error > 0.0 { 1 } else { -1 });
    }
    turn.fire();
}

struct Random {
    rng: Rng,
    direction: i32,
    rotation: i32,
    ticks_left: u64,
}

impl Random {
    fn maneuver(&mut self, turn: &mut Turn) {
        if self.ticks_left == 0 {
            self.direction = (self.rng.bits() % 4) as i32;
            self.rotation = 1 - (self.rng.bits() % 3) as i32;
            self.ticks_left = 5 + self.rng.bits() % 21;
        }
        self.ticks_left -= 1;
        turn.drive(self.direction);
        turn.rotate_turret(self.rotation);
        turn.fire();
    }
}

/// Plays the matches that a tournament of the two would, and counts their ticks.
pub fn play(seed: &Seed, matches: u32) -> u64 {
    let play_one = |number: u32| {
        let (seed, seat) = (seed.series((number / 2).into()), number as usize % 2);
        let mut duel = Duel::new(&TankRules::default(), &seed);
        let rng = seed.rng(Stream::Bot { seat: 1 - seat });
        let mut random = Random { rng, direction: 0, rotation: 0, ticks_left: 0 };
        while duel.result().is_none() {
            let mut turns = [duel.turn(0), duel.turn(1)];
            hunter(&mut turns[seat]);
            random.maneuver(&mut turns[1 - seat]);
            duel.end_tick(turns.each_ref());
        }
        u64::from(duel.ticks())
    };
    (0..matches).map(play_one).sum()
}
