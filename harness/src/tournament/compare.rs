//! Is a new bot better than an old one?

use anyhow::Result;
use serde::Serialize;
use tank_arena::Arena;

use super::standings::Hunts;
use super::table::{MatchResult, Tally};
use crate::series::{self, Series};
use crate::stats::{Finding, SequentialTest};

/// Matches are played ahead in batches, each this share of those so far, so that few are wasted.
const BATCH_SHARE: u32 = 8;
const MIN_BATCH_MATCHES: u32 = 16;

/// From the new bot's side.
#[derive(Debug, Serialize)]
pub struct Duel {
    pub verdict: Finding,
    /// False if the matches ran out before the test knew.
    pub conclusive: bool,
    pub matches: u32,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    pub score: f64,
    /// The matches in which the new bot faulted, and the old one.
    pub faults: [u32; 2],
    /// The number of the first match that the new bot lost.
    #[serde(skip)]
    pub first_loss: Option<u32>,
}

/// Plays seat-swapped pairs until the test knows, or `most` matches, an even number, are played.
/// The test sees the pairs in order, so the number of threads changes nothing.
pub fn duel(
    arena: &Arena,
    series: Series<'_>,
    most: u32,
    margin: f64,
    on_each: impl Fn() + Sync,
) -> Result<Duel> {
    let mut test = SequentialTest::new(margin);
    let (mut results, mut finding) = (Vec::new(), None);
    while finding.is_none() && results.len() < most as usize {
        let first = results.len() as u32;
        let size = (first / BATCH_SHARE).max(MIN_BATCH_MATCHES).next_multiple_of(2);
        let batch = series.play(arena, first..most.min(first + size), &on_each)?;
        finding = batch.chunks_exact(2).find_map(|pair| {
            let pair = [0, 1].map(|half| MatchResult::new(&pair[half].1, pair[half].0));
            results.extend(pair);
            test.add((pair[0].points() + pair[1].points()) / 2.0)
        });
    }
    let tally: Tally = results.iter().copied().collect();
    let old_faults = results.iter().filter(|result| result.faulted(1)).count() as u32;
    Ok(Duel {
        verdict: finding.unwrap_or(Finding::NoDifference),
        conclusive: finding.is_some(),
        matches: tally.matches(),
        wins: tally.wins,
        draws: tally.draws,
        losses: tally.losses,
        score: tally.score(),
        faults: [tally.faults, old_faults],
        first_loss: results
            .iter()
            .position(|result| result.winner() == Some(1))
            .map(|at| at as u32),
    })
}

/// Both bots hunt in every cell, so there is nothing to estimate.
#[derive(Debug, Serialize)]
pub struct Hunt {
    pub verdict: Finding,
    /// The new bot's, then the old one's.
    pub results: [Hunts; 2],
}

pub fn hunt(
    arena: &Arena,
    new: Series<'_>,
    old: Series<'_>,
    on_each: impl Fn() + Sync,
) -> Result<Hunt> {
    let play = |series: Series<'_>| -> Result<Hunts> {
        let outcomes = series.play(arena, 0..series::hunts(arena.rules()), &on_each)?;
        Ok(Hunts::of(outcomes.iter().map(|(seat, outcome)| MatchResult::new(outcome, *seat))))
    };
    let results = [play(new)?, play(old)?];
    let verdict = match results[0].merit().cmp(&results[1].merit()) {
        std::cmp::Ordering::Greater => Finding::Better,
        std::cmp::Ordering::Less => Finding::Worse,
        std::cmp::Ordering::Equal => Finding::NoDifference,
    };
    Ok(Hunt { verdict, results })
}
