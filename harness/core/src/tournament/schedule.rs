//! The result of every match of a tournament, each in a numbered slot.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use tank_games::{BotId, Game, Seed};

use super::sample::{self, Lot};
use crate::error::{Result, bail, ensure};
use crate::matches::MatchResult;
use crate::message::{Message, message};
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
pub(crate) enum Schedule {
    Full {
        is_solo: bool,
        matches: u32,
        /// For each bot, how many pairings have an earlier `a`; and at the end, how many there are.
        pairings_before: Vec<u32>,
    },
    /// The pairings that play, each with the slot after its last.
    Sampled(Vec<(u32, u32, u32)>),
}

fn check_total(total: u64, setting: Message) -> Result<()> {
    let [count, most] = [total, MAX_MATCHES].map(grouped);
    ensure!(
        (1..=MAX_MATCHES).contains(&total),
        invalid: "that makes {count} matches, and a tournament holds from 1 to {most}; lower " [..setting]
    );
    Ok(())
}

impl Schedule {
    pub(crate) fn full(game: Game, bots: usize, matches: u32) -> Result<Self> {
        let (is_solo, bots) = (game.is_solo(), bots as u64);
        let before = |a: u64| if is_solo { a } else { a * bots - a * (a + 1) / 2 };
        check_total(before(bots).saturating_mul(matches.into()), message!([Matches]))?;
        let pairings_before = (0..=bots).map(|a| before(a) as u32).collect();
        Ok(Schedule::Full { is_solo, matches, pairings_before })
    }

    pub(crate) fn sampled(seed: &Seed, bots: &[BotId], matches_each: u32) -> Result<Self> {
        let total =
            if bots.len() < 2 { 0 } else { bots.len() as u64 * u64::from(matches_each) / 2 };
        check_total(total, message!([MatchesEach]))?;
        let lots = Vec::from_iter(bots.iter().map(|bot| Lot::of(seed, &bot.name)));
        let (mut pairings, mut end) = (sample::pairings(&lots, matches_each), 0);
        for (.., matches) in &mut pairings {
            end += *matches;
            *matches = end;
        }
        Ok(Schedule::Sampled(pairings))
    }

    pub(crate) fn slots(&self) -> u32 {
        match self {
            Schedule::Full { matches, pairings_before, .. } => {
                pairings_before.last().map_or(0, |pairings| pairings * matches)
            }
            Schedule::Sampled(pairings) => pairings.last().map_or(0, |&(.., end)| end),
        }
    }

    /// Those of a pairing, which may have none.
    pub(crate) fn slots_of(&self, a: usize, b: Option<usize>) -> Range<u32> {
        match self {
            Schedule::Full { matches, pairings_before, .. } => {
                let pairing = pairings_before[a] + b.map_or(0, |b| (b - a - 1) as u32);
                pairing * matches..(pairing + 1) * matches
            }
            Schedule::Sampled(pairings) => {
                let wanted = (a as u32, b.unwrap_or(a) as u32);
                let found = pairings.binary_search_by_key(&wanted, |&(a, b, _)| (a, b));
                found.map_or(0..0, |at| start_of(pairings, at)..pairings[at].2)
            }
        }
    }

    /// `None` if the pairing has no match of that number.
    pub(crate) fn slot(&self, Place { a, b, number }: Place) -> Option<u32> {
        self.slots_of(a, b).nth(number as usize)
    }

    pub(crate) fn place(&self, slot: u32) -> Place {
        match self {
            Schedule::Full { is_solo, matches, pairings_before } => {
                let (pairing, number) = (slot / matches, slot % matches);
                let a = pairings_before.partition_point(|&before| before <= pairing) - 1;
                let b = (!is_solo).then(|| a + 1 + (pairing - pairings_before[a]) as usize);
                Place { a, b, number }
            }
            Schedule::Sampled(pairings) => {
                let at = pairings.partition_point(|&(.., end)| end <= slot);
                let (a, b, _) = pairings[at];
                Place { a: a as usize, b: Some(b as usize), number: slot - start_of(pairings, at) }
            }
        }
    }

    /// The first match of each pairing that has any.
    pub(crate) fn first_places(&self) -> impl Iterator<Item = Place> {
        std::iter::successors(Some(self.place(0)), |last| {
            let next = self.slots_of(last.a, last.b).end;
            (next < self.slots()).then(|| self.place(next))
        })
    }
}

fn start_of(pairings: &[(u32, u32, u32)], at: usize) -> u32 {
    at.checked_sub(1).map_or(0, |before| pairings[before].2)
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
