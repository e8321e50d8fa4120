//! A trial match for one bot, and what it used in it.

use anyhow::Result;
use serde::Serialize;
use tank_arena::{Arena, Bot, MatchSpec};
use tank_games::{Game, Play, Replay, Seed};

use crate::bots;

pub const TRIAL_SEED: &str = "check";

/// The bot plays in seat 0, against `random` where the game has an opponent.
pub fn trial(arena: &Arena, bot: &Bot, game: Game, seed: &Seed) -> Result<Replay> {
    let opponent =
        (game.seats() == 2).then(|| bots::load_builtin(arena, game, bots::RANDOM)).transpose()?;
    let bots: Vec<&Bot> = [bot].into_iter().chain(&opponent).collect();
    arena.record(MatchSpec { game, seed, bots: &bots, snark_at: None })
}

/// The fuel that seat 0 used.
#[derive(Debug, Serialize)]
pub struct FuelReport {
    pub total: u64,
    /// For each tick, shot or turn.
    pub mean: u64,
    /// In one tick; only tanks have one.
    pub peak: Option<u64>,
    /// For a tank's tick, or for a puzzle's whole match.
    pub allowance: u64,
    pub overruns: u32,
}

impl FuelReport {
    pub fn of(replay: &Replay) -> Self {
        let (rules, outcome) = (&replay.rules, &replay.outcome);
        let (allowance, peak) = match &replay.play {
            Play::Tank(record) => (
                rules.tank.fuel,
                Some(record.tracks[0].fuel.iter().map(|tick| tick.used).max().unwrap_or(0)),
            ),
            Play::Snark(_) => (rules.snark.fuel, None),
            Play::Atlas(_) => (rules.atlas.fuel, None),
        };
        let total = outcome.fuel[0];
        let mean = total / u64::from(outcome.ticks.max(1));
        FuelReport { total, mean, peak, allowance, overruns: outcome.overruns[0] }
    }
}
