//! Advice from what a bot did, found by watching a few of its matches.

mod atlas;
mod mix_up;
mod tank;

pub use mix_up::MixUp;
use rayon::prelude::*;
use tank_arena::Arena;
use tank_games::Replay;

use super::{CauseCount, Series, fuel_use};
use crate::error::Result;
use crate::report;

/// Besides the examples of each cause.
const FIRST_MATCHES: u32 = 10;

/// A match, and where the bot sat in it.
struct Watched {
    replay: Replay,
    seat: usize,
}

/// Sentences that are safe to print, the most pressing first. They can quote what the bot said in
/// these matches. `causes` are those of the series' first `played` matches.
pub(crate) fn advice(
    arena: &Arena,
    series: Series<'_>,
    played: u32,
    causes: &[CauseCount],
) -> Result<Vec<String>> {
    let examples = causes.iter().flat_map(|same| same.examples.iter().copied());
    let mut numbers = Vec::from_iter((0..played.min(FIRST_MATCHES)).chain(examples));
    numbers.sort();
    numbers.dedup();
    let nth = |number| series.nth(number, arena.rules());
    let watch = |&number: &u32| {
        let game = nth(number);
        Ok(Watched { replay: game.record(arena)?, seat: game.setup.seat })
    };
    let watched: Vec<Watched> =
        arena.in_parallel(|| numbers.par_iter().map(watch).collect::<Result<_>>())?;

    let caution = tank_admission::caution(series.bot.file());
    let mut advice = Vec::from_iter(caution.map(|caution| format!("{caution}.")));
    let overruns = |(_, one): &(_, &Watched)| one.replay.outcome.overruns[one.seat];
    let functions = match numbers.iter().zip(&watched).max_by_key(overruns) {
        Some((&number, Watched { replay, seat })) => {
            report::fuel_use(&fuel_use::shares(arena, nth(number).spec(), replay, *seat)?)
        }
        None => None,
    };
    let idle_call = watched.iter().find_map(|one| report::idle_call(&one.replay, one.seat));
    let mix_up = MixUp::of_bot(series.bot).map(|found| found.text);
    advice.extend(mix_up.or(idle_call).map(|call| format!("It {call}")));
    advice.extend(tank::advice(&watched, functions));
    advice.extend(atlas::advice(&watched));
    Ok(advice)
}
