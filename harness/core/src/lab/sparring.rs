//! Practice matches against an example, a few at a time, so that no request holds a thread for long.

use tank_arena::{Arena, Bot};
use tank_games::Seed;

use super::Lab;
use crate::bots;
use crate::contest::PRACTICE_SEED;
use crate::error::Result;
use crate::matches::{MatchSetup, Played, Series};

/// Against each example.
const SPAR_MATCHES: u32 = 40;
/// Fuel as a module counts it. It takes under a second.
const WORK_AT_ONCE: u64 = 2_000_000_000;
const MATCHES_AT_ONCE: u32 = 400;

pub struct Sparred {
    /// In the whole series.
    pub matches: u32,
    /// Each with the bot's points: 1, a half or 0.
    pub results: Vec<(MatchSetup, f64)>,
}

/// Plays on from match `first`, until it has done some work or `ends` says so.
pub(super) fn play_some(
    arena: &Arena,
    series: Series<'_>,
    first: u32,
    matches: u32,
    mut ends: impl FnMut(Played) -> Result<bool>,
) -> Result<()> {
    let mut work = 0u64;
    for number in (first..matches).take(MATCHES_AT_ONCE as usize) {
        let played = series.play_one(arena, number)?;
        let bots = [series.bot].into_iter().chain(series.opponent).enumerate();
        work = bots.fold(work, |sum, (side, bot)| {
            sum.saturating_add(played.work(side, bot, arena.rules()))
        });
        if ends(played)? || work >= WORK_AT_ONCE {
            break;
        }
    }
    Ok(())
}

/// A hunt that fails has no winner, as a draw has none.
pub(super) fn points_of(played: &Played, series: Series<'_>) -> f64 {
    let points = played.result().points();
    if series.game.is_solo() { points.floor() } else { points }
}

impl Lab {
    /// `example` is passed over in a solo game.
    pub fn spar(&self, bot: &Bot, example: &str, first: u32) -> Result<Sparred> {
        let (opponent, seed) =
            (bots::opponent(&self.arena, self.game, example)?, &Seed::new(PRACTICE_SEED));
        let series = Series { game: self.game, seed, bot, opponent: opponent.as_ref() };
        let (matches, mut results) =
            (if self.game.is_solo() { self.matches() } else { SPAR_MATCHES }, Vec::new());
        play_some(&self.arena, series, first, matches, |played| {
            results.push((played.setup.clone(), points_of(&played, series)));
            Ok(false)
        })?;
        Ok(Sparred { matches, results })
    }
}
