//! The result of one match in a word, and the sum of many.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};
use tank_games::Outcome;

/// One match, seen from the side of the pairing's first bot: side 0. Side 1 is its opponent.
///
/// From the lowest bit: 2 for a win (1), draw (2) or loss (3), 1 for each side's fault, and 20 each
/// for the ticks and the two sides' overruns. Results files store these bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct MatchResult(u64);

const WIN: u64 = 1;
const DRAW: u64 = 2;
const LOSS: u64 = 3;
const VERDICT_MASK: u64 = 0b11;
const FAULTS_AT: usize = 2;
const COUNTS_AT: usize = 4;
/// Enough for the longest match that the rules allow.
const COUNT_BITS: usize = 20;
const MAX_COUNT: u64 = (1 << COUNT_BITS) - 1;

impl MatchResult {
    /// `seat` is where side 0 sat.
    pub fn new(outcome: &Outcome, seat: usize) -> Self {
        let mut bits =
            outcome.winner.map_or(DRAW, |winner| if winner == seat { WIN } else { LOSS });
        for fault in &outcome.faults {
            bits |= 1 << (FAULTS_AT + usize::from(fault.seat != seat));
        }
        let counts = [outcome.ticks, outcome.overruns[seat], outcome.overruns[1 - seat]];
        for (index, count) in counts.into_iter().enumerate() {
            bits |= u64::from(count).min(MAX_COUNT) << (COUNTS_AT + index * COUNT_BITS);
        }
        MatchResult(bits)
    }

    pub(crate) fn from_bits(bits: u64) -> Option<Self> {
        (bits & VERDICT_MASK != 0).then_some(MatchResult(bits))
    }

    pub(crate) fn bits(self) -> u64 {
        self.0
    }

    /// A side; `None` is a draw, or the snark's win.
    pub fn winner(self) -> Option<usize> {
        match self.0 & VERDICT_MASK {
            WIN => Some(0),
            LOSS => Some(1),
            _ => None,
        }
    }

    /// Of side 0: 1 for a win, a half for a draw.
    pub fn points(self) -> f64 {
        self.winner().map_or(0.5, |side| (1 - side) as f64)
    }

    pub fn faulted(self, side: usize) -> bool {
        self.0 >> (FAULTS_AT + side) & 1 == 1
    }

    /// Ticks, shots or turns.
    pub fn ticks(self) -> u32 {
        self.count(0)
    }

    pub fn overruns(self, side: usize) -> u32 {
        self.count(1 + side)
    }

    fn count(self, index: usize) -> u32 {
        (self.0 >> (COUNTS_AT + index * COUNT_BITS) & MAX_COUNT) as u32
    }

    /// The same match, seen from the other side.
    pub fn reversed(self) -> Self {
        let verdict = WIN + LOSS - (self.0 & VERDICT_MASK);
        let faults = u64::from(self.faulted(1)) | u64::from(self.faulted(0)) << 1;
        let counts = [self.overruns(0), self.overruns(1), self.ticks()];
        let counts =
            counts.into_iter().fold(0, |bits, count| bits << COUNT_BITS | u64::from(count));
        MatchResult(verdict | faults << FAULTS_AT | counts << COUNTS_AT)
    }
}

/// Some matches, summed from one bot's side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    /// The matches in which the bot faulted.
    pub faults: u32,
    /// The ticks in which it ran out of fuel.
    pub overruns: u64,
    #[serde(skip)]
    pub opponent_faults: u32,
    /// The ticks, shots or turns of the matches that it won.
    #[serde(skip)]
    pub ticks_to_win: u64,
}

impl Tally {
    pub(crate) fn add(&mut self, result: MatchResult) {
        match result.winner() {
            Some(0) => {
                self.wins += 1;
                self.ticks_to_win += u64::from(result.ticks());
            }
            Some(_) => self.losses += 1,
            None => self.draws += 1,
        }
        self.faults += u32::from(result.faulted(0));
        self.opponent_faults += u32::from(result.faulted(1));
        self.overruns += u64::from(result.overruns(0));
    }

    /// A solo game has no draws: a match without a winner is lost.
    pub(crate) fn of_solo(self) -> Self {
        Tally { draws: 0, losses: self.losses + self.draws, ..self }
    }

    /// Of a solo game: the more wins the better, and then the quicker.
    pub(crate) fn solo_merit(&self) -> impl Ord + use<> {
        (self.wins, Reverse(self.ticks_to_win))
    }

    pub(crate) fn matches(&self) -> u32 {
        self.wins + self.draws + self.losses
    }

    pub(crate) fn half_points(&self) -> u32 {
        2 * self.wins + self.draws
    }

    /// From 0 to 1.
    pub(crate) fn score(&self) -> f64 {
        f64::from(self.half_points()) / f64::from(2 * self.matches().max(1))
    }
}

impl std::ops::AddAssign for Tally {
    fn add_assign(&mut self, other: Tally) {
        self.wins += other.wins;
        self.draws += other.draws;
        self.losses += other.losses;
        self.faults += other.faults;
        self.overruns += other.overruns;
        self.opponent_faults += other.opponent_faults;
        self.ticks_to_win += other.ticks_to_win;
    }
}

impl FromIterator<MatchResult> for Tally {
    fn from_iter<T: IntoIterator<Item = MatchResult>>(results: T) -> Self {
        let mut tally = Tally::default();
        results.into_iter().for_each(|result| tally.add(result));
        tally
    }
}

/// A solo game's [`Tally`], under the keys that its reports have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Hunts {
    pub hunts: u32,
    pub kills: u32,
    /// Spent on the kills.
    pub shots: u64,
    pub faults: u32,
}

impl From<Tally> for Hunts {
    fn from(tally: Tally) -> Self {
        let Tally { wins: kills, ticks_to_win: shots, faults, .. } = tally;
        Hunts { hunts: tally.matches(), kills, shots, faults }
    }
}
