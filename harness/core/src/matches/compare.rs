//! Is a new bot better than an old one?

use std::cmp::Ordering;

use serde::Serialize;
use tank_arena::{Arena, Sandbox};
use tank_games::{BotId, Game, Rules, Seed};

use super::series::Played;
use super::{Hunts, MatchSetup, Series, Tally};
use crate::bots::{self, Source};
use crate::error::Result;
use crate::progress::Progress;
use crate::stats::{Finding, SequentialTest};

/// Matches are played ahead in batches, each this share of those so far, so that few are wasted.
const BATCH_SHARE: u32 = 8;
const MIN_BATCH_MATCHES: u32 = 16;

pub struct CompareRequest {
    /// The new one first.
    pub bots: [Source; 2],
    pub game: Option<Game>,
    pub rules: Rules,
    pub seed: Seed,
    /// An even number.
    pub max_matches: u32,
    /// A score within this of a half is no difference.
    pub margin: f64,
    pub sandbox: Sandbox,
}

#[derive(Serialize)]
pub struct CompareReport {
    pub game: Game,
    pub seed: Seed,
    /// The new one first.
    pub bots: [BotId; 2],
    #[serde(flatten)]
    pub result: Comparison,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Comparison {
    Duel(Duel),
    /// Both bots play from every start, so there is nothing to estimate.
    Solo {
        verdict: Finding,
        results: [Hunts; 2],
    },
}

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
    /// The first match that the new bot lost.
    #[serde(skip)]
    pub first_loss: Option<MatchSetup>,
}

pub fn compare(request: &CompareRequest, progress: &dyn Progress) -> Result<CompareReport> {
    let CompareRequest { rules, seed, max_matches, .. } = request;
    let arena = Arena::new(&request.sandbox, rules.clone())?;
    let (game, bots) = bots::load_all(&arena, &request.bots, request.game)?;
    let [new, old] = [&bots[0], &bots[1]];
    if new.id().sha256 == old.id().sha256 {
        progress.warn(
            "the two bots are the same, byte for byte; was the new one built after the change?"
                .into(),
        );
    }
    let series = |bot, opponent| Series { game, seed, bot, opponent };
    let result = match game.solo(rules).map(|solo| solo.matches()) {
        Some(each) => progress.step(2 * u64::from(each), "hunts", || {
            solo(&arena, [series(new, None), series(old, None)], each, progress)
        })?,
        None => progress.up_to((*max_matches).into(), "matches", || {
            duel(&arena, series(new, Some(old)), request, progress).map(Comparison::Duel)
        })?,
    };
    let bots = [new, old].map(|bot| bot.id().clone());
    Ok(CompareReport { game, seed: seed.clone(), bots, result })
}

/// Plays seat-swapped pairs until the test knows. It sees them in order, whatever the threads do.
fn duel(
    arena: &Arena,
    series: Series<'_>,
    request: &CompareRequest,
    progress: &dyn Progress,
) -> Result<Duel> {
    let mut test = SequentialTest::new(request.margin);
    let (mut tally, mut first_loss, mut first_half) = (Tally::default(), None, None);
    let add = |played: Played| {
        let result = played.result();
        tally.add(result);
        if result.winner() == Some(1) {
            first_loss.get_or_insert(played.setup);
        }
        let Some(points) = first_half.take() else {
            first_half = Some(result.points());
            return None;
        };
        test.add((points + result.points()) / 2.0)
    };
    let batch = |played: u32| (played / BATCH_SHARE).max(MIN_BATCH_MATCHES);
    let finding = series.play(arena, request.max_matches, batch, progress, add)?;
    Ok(Duel {
        verdict: finding.unwrap_or(Finding::NoDifference),
        conclusive: finding.is_some(),
        matches: tally.matches(),
        wins: tally.wins,
        draws: tally.draws,
        losses: tally.losses,
        score: tally.score(),
        faults: [tally.faults, tally.opponent_faults],
        first_loss,
    })
}

fn solo(
    arena: &Arena,
    both: [Series<'_>; 2],
    each: u32,
    progress: &dyn Progress,
) -> Result<Comparison> {
    let mut tallies = [Tally::default(); 2];
    for (series, tally) in both.iter().zip(&mut tallies) {
        series.play_all(arena, each, progress, |played| tally.add(played.result()))?;
    }
    let verdict = match tallies[0].solo_merit().cmp(&tallies[1].solo_merit()) {
        Ordering::Greater => Finding::Better,
        Ordering::Less => Finding::Worse,
        Ordering::Equal => Finding::NoDifference,
    };
    Ok(Comparison::Solo { verdict, results: tallies.map(Hunts::from) })
}
