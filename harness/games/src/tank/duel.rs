//! The referee: start positions, shot luck and the end of the match.

use serde::{Deserialize, Serialize};

use super::{Step, Tank, Turn, X_BOUNDS, Y_BOUNDS};
use crate::{Ending, Rng, Seed, Stream, TankRules};

const START_DISTANCE: i32 = 250;
const START_GUN: i32 = 90;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ShotResult {
    Hit,
    Glance,
    Slow,
}

#[derive(Clone, Debug)]
pub struct Duel {
    rules: TankRules,
    tanks: [Tank; 2],
    luck: [Rng; 2],
    ticks: u32,
    hit: [bool; 2],
    faulted: [bool; 2],
}

impl Duel {
    pub fn new(rules: &TankRules, seed: &Seed) -> Self {
        Duel {
            rules: rules.clone(),
            tanks: start_positions(&mut seed.rng(Stream::Setup)),
            luck: [0, 1].map(|seat| seed.rng(Stream::ShotLuck { seat })),
            ticks: 0,
            hit: [false; 2],
            faulted: [false; 2],
        }
    }

    #[inline]
    pub fn tanks(&self) -> [Tank; 2] {
        self.tanks
    }

    /// How many ticks have ended.
    #[inline]
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    #[inline]
    pub fn turn(&self, seat: usize) -> Turn {
        let (own, other) = (self.tanks[seat], self.tanks[1 - seat]);
        Turn { seat, own, other, step: Step::default(), fired_from: None }
    }

    pub fn fault(&mut self, seat: usize) {
        self.faulted[seat] = true;
    }

    /// Makes both seats' turns take effect, and says what became of their shots.
    #[inline]
    pub fn end_tick(&mut self, turns: [&Turn; 2]) -> [Option<ShotResult>; 2] {
        self.ticks += 1;
        self.tanks = [turns[0].own, turns[1].own];
        [0, 1].map(|seat| turns[seat].fired_from.is_some().then(|| self.shoot(seat)))
    }

    /// For a match that is not over, and that repeats itself every `period` ticks with no shot:
    /// passes over as many repeats as leave a tick to play, and says how many.
    pub fn skip_repeats(&mut self, period: u32) -> u32 {
        let repeats = (self.rules.max_ticks - 1 - self.ticks) / period;
        self.ticks += repeats * period;
        repeats
    }

    fn shoot(&mut self, seat: usize) -> ShotResult {
        if self.luck[seat].chance(self.rules.slow_percent) {
            ShotResult::Slow
        } else if self.luck[seat].chance(self.rules.glance_percent) {
            ShotResult::Glance
        } else {
            self.hit[1 - seat] = true;
            ShotResult::Hit
        }
    }

    /// Once the match is over: the winner, if any, and why.
    #[inline]
    pub fn result(&self) -> Option<(Option<usize>, Ending)> {
        result_of(self.hit, self.faulted, self.ticks >= self.rules.max_ticks)
    }
}

/// `hit` and `faulted` are by seat.
#[inline]
pub(super) fn result_of(
    hit: [bool; 2],
    faulted: [bool; 2],
    is_time_up: bool,
) -> Option<(Option<usize>, Ending)> {
    let lost = [0, 1].map(|seat| hit[seat] || faulted[seat]);
    if lost == [false; 2] {
        return is_time_up.then_some((None, Ending::OutOfTime));
    }
    let winner = lost.iter().position(|&lost| !lost);
    let ending = match winner {
        _ if faulted.contains(&true) => Ending::Fault,
        Some(_) => Ending::Shot,
        None => Ending::BothShot,
    };
    Some((winner, ending))
}

fn start_positions(rng: &mut Rng) -> [Tank; 2] {
    loop {
        let [black, blue] = [(); 2].map(|()| Tank {
            x: rng.between(*X_BOUNDS.start(), *X_BOUNDS.end()),
            y: rng.between(*Y_BOUNDS.start(), *Y_BOUNDS.end()),
            gun: START_GUN,
        });
        if (black.x - blue.x).pow(2) + (black.y - blue.y).pow(2) >= START_DISTANCE.pow(2) {
            return [black, blue];
        }
    }
}
