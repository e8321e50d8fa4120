//! The referee: turns, shot luck and the end of the match.

use serde::{Deserialize, Serialize};

use super::turn::Gun;
use super::{Cells, Map, Scoreboard, Step, Tank, Turn, start};
use crate::{Ending, Rng, Seed, Stream, TankRules};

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
    map: Map,
    walls: Cells,
    /// `None` where nothing scores or reloads.
    scoreboard: Option<Box<Scoreboard>>,
    /// By seat, for the next tick.
    guns: [Gun; 2],
    luck: [Rng; 2],
    ticks: u32,
    killed: [bool; 2],
    faulted: [bool; 2],
}

impl Duel {
    pub fn new(rules: &TankRules, seed: &Seed) -> Self {
        let (tanks, map) = start::draw(rules, seed);
        let reloads = rules.reload_ticks > 0;
        Duel {
            rules: rules.clone(),
            tanks,
            walls: map.wall_set(),
            scoreboard: (rules.has_scores() || reloads)
                .then(|| Scoreboard::new(rules, &map).into()),
            map,
            guns: [if reloads { Gun::Loaded } else { Gun::NeverReloads }; 2],
            luck: [0, 1].map(|seat| seed.rng(Stream::ShotLuck { seat })),
            ticks: 0,
            killed: [false; 2],
            faulted: [false; 2],
        }
    }

    #[inline]
    pub fn tanks(&self) -> [Tank; 2] {
        self.tanks
    }

    /// The same start, with each tank in the other's place. Shot luck stays with the seats.
    pub fn with_seats_swapped(mut self) -> Self {
        self.tanks.reverse();
        self
    }

    /// For a staged situation. Both must stand on the field, clear of its walls.
    pub fn place(&mut self, tanks: [Tank; 2]) {
        self.tanks = tanks;
    }

    pub fn map(&self) -> &Map {
        &self.map
    }

    #[inline]
    pub fn scoreboard(&self) -> Option<&Scoreboard> {
        self.scoreboard.as_deref()
    }

    /// By seat, under rules that keep them.
    pub fn scores(&self) -> Option<[i32; 2]> {
        Some(self.scoreboard().filter(|_| self.rules.has_scores())?.status().scores)
    }

    /// Whether no beacon is away and no gun is reloading, so that the tanks and the scores are
    /// all that there is to know of the match.
    pub fn is_at_rest(&self) -> bool {
        self.scoreboard().is_none_or(Scoreboard::is_at_rest)
    }

    /// How many ticks have ended.
    #[inline]
    pub fn ticks(&self) -> u32 {
        self.ticks
    }

    #[inline]
    pub fn turn(&self, seat: usize) -> Turn {
        let (own, other) = (self.tanks[seat], self.tanks[1 - seat]);
        let (walls, gun) = (self.walls, self.guns[seat]);
        Turn { seat, own, other, step: Step::default(), fired_from: None, walls, gun }
    }

    pub fn fault(&mut self, seat: usize) {
        self.faulted[seat] = true;
    }

    /// Makes both seats' turns take effect, and says what became of their shots.
    #[inline]
    pub fn end_tick(&mut self, turns: [&Turn; 2]) -> [Option<ShotResult>; 2] {
        self.ticks += 1;
        self.tanks = [turns[0].own, turns[1].own];
        let shots = [0, 1].map(|seat| turns[seat].fired_from.is_some().then(|| self.shoot(seat)));
        if self.scoreboard.is_some() {
            self.keep_score(shots);
        }
        shots
    }

    #[inline(never)]
    fn keep_score(&mut self, shots: [Option<ShotResult>; 2]) {
        let Some(scoreboard) = &mut self.scoreboard else { return };
        scoreboard.end_tick(self.ticks, self.tanks, shots);
        if self.rules.reload_ticks > 0 {
            let gun = |ticks| if ticks > 0 { Gun::Reloading } else { Gun::Loaded };
            self.guns = scoreboard.status().reloading.map(gun);
        }
    }

    /// For a match that is not over, is at rest, and repeats itself every `period` ticks with no
    /// shot and no gain: passes over as many repeats as leave a tick to play, and says how many.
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
            self.killed[1 - seat] = self.rules.hits_kill();
            ShotResult::Hit
        }
    }

    /// Once the match is over: the winner, if any, and why.
    #[inline]
    pub fn result(&self) -> Option<(Option<usize>, Ending)> {
        result_of(self.killed, self.faulted, self.ticks >= self.rules.max_ticks, || self.scores())
    }
}

/// Pairs are by seat.
#[inline]
pub(super) fn result_of(
    killed: [bool; 2],
    faulted: [bool; 2],
    is_time_up: bool,
    scores: impl FnOnce() -> Option<[i32; 2]>,
) -> Option<(Option<usize>, Ending)> {
    let lost = [0, 1].map(|seat| killed[seat] || faulted[seat]);
    if lost == [false; 2] {
        return is_time_up.then(|| match scores() {
            Some([black, blue]) => {
                ((black != blue).then_some((blue > black).into()), Ending::Points)
            }
            None => (None, Ending::OutOfTime),
        });
    }
    let winner = lost.iter().position(|&lost| !lost);
    let ending = match winner {
        _ if faulted.contains(&true) => Ending::Fault,
        Some(_) => Ending::Shot,
        None => Ending::BothShot,
    };
    Some((winner, ending))
}
