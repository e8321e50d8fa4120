//! The `[grading]` table of a contest file, and the bounds of any pass mark.

use serde::{Deserialize, Serialize};
use tank_games::Game;

use crate::text::grouped;

/// In one series.
pub const MAX_MATCHES: u32 = 10_000_000;
pub const MAX_FINALISTS: u32 = 50;

/// What it takes to pass.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Grading {
    pub tank_matches: u32,
    pub tank_win_percent: f64,
    /// Of the kills of perfect play.
    pub snark_kill_percent: f64,
    pub atlas_matches: u32,
    pub atlas_win_percent: f64,
}

impl Default for Grading {
    fn default() -> Self {
        Grading {
            tank_matches: 1_000,
            tank_win_percent: 75.0,
            snark_kill_percent: 95.0,
            atlas_matches: 200,
            atlas_win_percent: 75.0,
        }
    }
}

impl Grading {
    /// The matches of a duel, and the percentage to win. A solo game's rules say how many it has.
    pub(crate) fn of(&self, game: Game) -> (Option<u32>, f64) {
        match game {
            Game::Tank => (Some(self.tank_matches), self.tank_win_percent),
            Game::Snark => (None, self.snark_kill_percent),
            Game::Atlas => (Some(self.atlas_matches), self.atlas_win_percent),
        }
    }

    /// For every duel.
    pub fn set_matches(&mut self, matches: u32) {
        (self.tank_matches, self.atlas_matches) = (matches, matches);
    }
}

pub(super) fn check_count(matches: f64) -> Result<(), String> {
    let is_within = (1.0..=MAX_MATCHES.into()).contains(&matches);
    is_within.then_some(()).ok_or_else(|| format!("must be from 1 to {MAX_MATCHES}"))
}

pub(super) fn check_percent(percent: f64) -> Result<(), String> {
    if !(0.0..=100.0).contains(&percent) {
        Err("must be from 0 to 100".into())
    } else if percent > 0.0 && percent < 1.0 {
        Err("would pass nearly everyone; write a percentage from 1 to 100, such as 75 for three in four".into())
    } else {
        Ok(())
    }
}

/// The matches of a pairing come in twos: each seed is played from both seats.
pub fn check_matches(matches: u32) -> Result<u32, String> {
    if matches.is_multiple_of(2) && (2..=MAX_MATCHES).contains(&matches) {
        return Ok(matches);
    }
    let most = grouped(MAX_MATCHES);
    Err(format!(
        "must be an even number from 2 to {most}, since each seed is played from both seats"
    ))
}

pub fn check_finalists(count: u32) -> Result<u32, String> {
    if count == 0 || (2..=MAX_FINALISTS).contains(&count) {
        return Ok(count);
    }
    Err(format!("must be how many bots play on, from 2 to {MAX_FINALISTS}, or 0 for no finals"))
}
