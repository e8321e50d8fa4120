//! The result of every match of a tournament, each in a numbered slot.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use anyhow::{Result, ensure};
use serde::Serialize;
use tank_games::{Game, Outcome};

use crate::text::grouped;

/// A match takes 12 bytes of memory, so this is 3 GB.
const MAX_MATCHES: u64 = 250_000_000;

/// One match, told from the side of the pairing's first bot: side 0. Side 1 is its opponent.
///
/// From the lowest bit: 2 for a win (1), draw (2) or loss (3), 1 for each side's fault, and 20 each
/// for the ticks and the two sides' overruns. Results files store these bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

    pub(super) fn from_bits(bits: u64) -> Option<Self> {
        (bits & VERDICT_MASK != 0).then_some(MatchResult(bits))
    }

    pub(super) fn bits(self) -> u64 {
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

    /// The same match, told from the other side.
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
}

impl Tally {
    pub fn add(&mut self, result: MatchResult) {
        match result.winner() {
            Some(0) => self.wins += 1,
            Some(_) => self.losses += 1,
            None => self.draws += 1,
        }
        self.faults += u32::from(result.faulted(0));
        self.overruns += u64::from(result.overruns(0));
    }

    pub fn matches(&self) -> u32 {
        self.wins + self.draws + self.losses
    }

    pub fn half_points(&self) -> u32 {
        2 * self.wins + self.draws
    }

    /// From 0 to 1.
    pub fn score(&self) -> f64 {
        f64::from(self.half_points()) / f64::from(2 * self.matches().max(1))
    }
}

impl FromIterator<MatchResult> for Tally {
    fn from_iter<T: IntoIterator<Item = MatchResult>>(results: T) -> Self {
        let mut tally = Tally::default();
        results.into_iter().for_each(|result| tally.add(result));
        tally
    }
}

/// Match `number` between bots `a` and `b`, which count in byte order of name, with `a < b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub a: usize,
    /// `None` for Snark.
    pub b: Option<usize>,
    pub number: u32,
}

/// Numbers the matches: by `a`, then by `b`, then within the pairing.
pub struct Schedule {
    is_solo: bool,
    matches: u32,
    /// For each bot, how many pairings have an earlier `a`; and at the end, how many there are.
    pairings_before: Vec<u32>,
}

impl Schedule {
    pub fn new(game: Game, bots: usize, matches: u32) -> Result<Self> {
        let (is_solo, bots) = (game.seats() == 1, bots as u64);
        let before = |a: u64| if is_solo { a } else { a * bots - a * (a + 1) / 2 };
        let total = before(bots).saturating_mul(matches.into());
        ensure!(
            (1..=MAX_MATCHES).contains(&total),
            "that makes {} matches, and a tournament holds from 1 to {}; lower --matches",
            grouped(total),
            grouped(MAX_MATCHES)
        );
        let pairings_before = (0..=bots).map(|a| before(a) as u32).collect();
        Ok(Schedule { is_solo, matches, pairings_before })
    }

    pub fn slots(&self) -> u32 {
        self.pairings_before.last().map_or(0, |pairings| pairings * self.matches)
    }

    /// `None` if the pairing has no match of that number.
    pub fn slot(&self, Place { a, b, number }: Place) -> Option<u32> {
        let pairing = self.pairings_before[a] + b.map_or(0, |b| (b - a - 1) as u32);
        (number < self.matches).then(|| pairing * self.matches + number)
    }

    pub fn place(&self, slot: u32) -> Place {
        let (pairing, number) = (slot / self.matches, slot % self.matches);
        let a = self.pairings_before.partition_point(|&before| before <= pairing) - 1;
        let b = (!self.is_solo).then(|| a + 1 + (pairing - self.pairings_before[a]) as usize);
        Place { a, b, number }
    }
}

/// Threads fill it without a lock.
pub struct Table {
    pub schedule: Schedule,
    slots: Vec<AtomicU64>,
}

impl Table {
    pub fn new(schedule: Schedule) -> Self {
        Table { slots: (0..schedule.slots()).map(|_| AtomicU64::new(0)).collect(), schedule }
    }

    pub fn get(&self, slot: u32) -> Option<MatchResult> {
        MatchResult::from_bits(self.slots[slot as usize].load(Relaxed))
    }

    pub fn set(&self, slot: u32, result: MatchResult) {
        self.slots[slot as usize].store(result.bits(), Relaxed);
    }

    /// In order of slot.
    pub fn played(&self) -> impl Iterator<Item = (u32, MatchResult)> {
        (0..self.schedule.slots()).filter_map(|slot| Some((slot, self.get(slot)?)))
    }
}
