//! The result of every match of a tournament, each in a numbered slot.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use tank_games::Game;

use crate::error::{Result, bail, ensure};
use crate::matches::MatchResult;
use crate::text::grouped;

/// A result takes 8 bytes of the [`Slots`], so this is 2 GB.
pub(super) const MAX_MATCHES: u64 = 250_000_000;

/// Match `number` between bots `a` and `b`, which count in byte order of name, with `a < b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub a: usize,
    /// `None` in a solo game.
    pub b: Option<usize>,
    pub number: u32,
}

/// Numbers the matches: by `a`, then by `b`, then within the pairing.
pub(crate) struct Schedule {
    is_solo: bool,
    matches: u32,
    /// For each bot, how many pairings have an earlier `a`; and at the end, how many there are.
    pairings_before: Vec<u32>,
}

impl Schedule {
    pub(crate) fn new(game: Game, bots: usize, matches: u32) -> Result<Self> {
        let (is_solo, bots) = (game.is_solo(), bots as u64);
        let before = |a: u64| if is_solo { a } else { a * bots - a * (a + 1) / 2 };
        let total = before(bots).saturating_mul(matches.into());
        let [count, most] = [total, MAX_MATCHES].map(grouped);
        ensure!(
            (1..=MAX_MATCHES).contains(&total),
            invalid: "that makes {count} matches, and a tournament holds from 1 to {most}; lower " [Matches]
        );
        let pairings_before = (0..=bots).map(|a| before(a) as u32).collect();
        Ok(Schedule { is_solo, matches, pairings_before })
    }

    pub(crate) fn slots(&self) -> u32 {
        self.pairings_before.last().map_or(0, |pairings| pairings * self.matches)
    }

    /// `None` if the pairing has no match of that number.
    pub(crate) fn slot(&self, Place { a, b, number }: Place) -> Option<u32> {
        let pairing = self.pairings_before[a] + b.map_or(0, |b| (b - a - 1) as u32);
        (number < self.matches).then(|| pairing * self.matches + number)
    }

    pub(crate) fn place(&self, slot: u32) -> Place {
        let (pairing, number) = (slot / self.matches, slot % self.matches);
        let a = self.pairings_before.partition_point(|&before| before <= pairing) - 1;
        let b = (!self.is_solo).then(|| a + 1 + (pairing - self.pairings_before[a]) as usize);
        Place { a, b, number }
    }
}

/// Numbered results. Threads fill them without a lock.
pub(crate) struct Slots(Box<[AtomicU64]>);

impl Slots {
    /// The system gives zeroed memory only as it is written to.
    pub(crate) fn new(count: u32) -> Result<Self> {
        let Ok(slots) = bytemuck::try_zeroed_slice_box(count as usize) else {
            let count = grouped(count);
            bail!(host: "there is not enough memory for the results of {count} matches; lower " [Matches] ", or use a machine with more");
        };
        Ok(Slots(slots))
    }

    pub(crate) fn get(&self, slot: u32) -> Option<MatchResult> {
        MatchResult::from_bits(self.0[slot as usize].load(Relaxed))
    }

    pub(crate) fn set(&self, slot: u32, result: MatchResult) {
        self.0[slot as usize].store(result.bits(), Relaxed);
    }

    /// In order of slot.
    pub(crate) fn played(&self) -> impl Iterator<Item = (u32, MatchResult)> {
        (0..self.0.len() as u32).filter_map(|slot| Some((slot, self.get(slot)?)))
    }
}
