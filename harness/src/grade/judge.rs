//! Holds one bot to one standard, by the same path in every game.

use anyhow::Result;
use serde::Serialize;
use tank_arena::{Arena, Bot};
use tank_games::snark::perfect_play;
use tank_games::{Game, Rules, Seed};

use super::setbacks::{self, Setback};
use crate::contest::Grading;
use crate::series::{self, Series};
use crate::{bots, stats};

/// Outcomes held at once, so that memory does not grow with `--matches`.
const BATCH_MATCHES: u32 = 2_000;

/// What a bot must do to pass. Make it once, and judge any number of bots by it.
#[derive(Clone)]
pub struct Standard {
    pub game: Game,
    /// `None` for Snark.
    pub opponent: Option<Bot>,
    /// For Snark, one hunt for each cell.
    pub matches: u32,
    /// Of the matches, or of the kills of perfect play.
    pub percent: f64,
}

/// How a bot did. For Snark, a win is a kill.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Judgement {
    pub passed: bool,
    pub matches: u32,
    pub wins: u32,
    pub draws: u32,
    pub losses: u32,
    pub wins_needed: u32,
    pub faults: u32,
    /// Ticks, over all matches, that ended because the bot's fuel ran out.
    pub overruns: u64,
    /// `None` for Snark, whose result is exact.
    #[serde(flatten)]
    pub rate: Option<WinRate>,
    #[serde(flatten)]
    pub hunting: Option<Hunting>,
    /// The matches that were not won, commonest cause first.
    pub setbacks: Vec<Setback>,
}

/// From 0 to 1, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct WinRate {
    pub win_rate: f64,
    pub win_rate_low: f64,
    pub win_rate_high: f64,
}

/// A Snark bot beside perfect play under the same rules. Shots are those spent on kills.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Hunting {
    pub hunts: u32,
    pub kills: u32,
    pub shots: u32,
    pub perfect_kills: u32,
    pub perfect_shots: u32,
}

impl Standard {
    /// Defeating `random`, or for Snark coming close to perfect play.
    pub fn lab(arena: &Arena, game: Game, grading: &Grading) -> Result<Self> {
        Self::against(arena, game, bots::RANDOM, grading)
    }

    /// The same against another built-in bot, which Snark ignores.
    pub fn against(arena: &Arena, game: Game, opponent: &str, grading: &Grading) -> Result<Self> {
        let (matches, percent) = match game {
            Game::Tank => (grading.tank_matches, grading.tank_win_percent),
            Game::Atlas => (grading.atlas_matches, grading.atlas_win_percent),
            Game::Snark => (series::hunts(arena.rules()), grading.snark_kill_percent),
        };
        let opponent = (game.seats() == 2).then(|| bots::load_builtin(arena, game, opponent));
        Ok(Standard { game, opponent: opponent.transpose()?, matches, percent })
    }

    /// Such as "defeat the random tank".
    pub fn goal(&self) -> String {
        match (&self.opponent, self.game) {
            (None, _) => "hunt the snark".into(),
            (Some(bot), Game::Atlas) => format!("defeat the {} Atlas player", bot.name()),
            (Some(bot), _) => format!("defeat the {} tank", bot.name()),
        }
    }

    pub fn series<'a>(&'a self, bot: &'a Bot, seed: &'a Seed) -> Series<'a> {
        Series { game: self.game, seed, bot, opponent: self.opponent.as_ref() }
    }

    pub fn wins_needed(&self, rules: &Rules) -> u32 {
        let most =
            if self.game == Game::Snark { perfect_play(&rules.snark).kills } else { self.matches };
        share_rounded_up(most, self.percent)
    }
}

/// In whole millionths, since in floating point 7% of 100 is a little over 7.
fn share_rounded_up(whole: u32, percent: f64) -> u32 {
    let millionths = (percent * 10_000.0).round() as u64;
    (u64::from(whole) * millionths).div_ceil(1_000_000) as u32
}

/// Plays on the arena's threads, and calls `on_each` after every match. An error is a failure of the host.
pub fn judge(
    arena: &Arena,
    standard: &Standard,
    bot: &Bot,
    seed: &Seed,
    on_each: impl Fn() + Sync,
) -> Result<Judgement> {
    let (series, matches) = (standard.series(bot, seed), standard.matches);
    let wins_needed = standard.wins_needed(arena.rules());
    let mut tally = Judgement { matches, wins_needed, ..Judgement::default() };
    let mut shots = 0;
    for first in (0..matches).step_by(BATCH_MATCHES as usize) {
        let numbers = first..matches.min(first.saturating_add(BATCH_MATCHES));
        for (number, (seat, outcome)) in numbers.clone().zip(series.play(arena, numbers, &on_each)?)
        {
            tally.faults += u32::from(outcome.fault_of(seat).is_some());
            tally.overruns += u64::from(outcome.overruns[seat]);
            if outcome.winner == Some(seat) {
                tally.wins += 1;
                shots = outcome.ticks.saturating_add(shots);
                continue;
            }
            let is_draw = outcome.winner.is_none() && standard.opponent.is_some();
            *(if is_draw { &mut tally.draws } else { &mut tally.losses }) += 1;
            setbacks::add(&mut tally.setbacks, number, seat, &outcome);
        }
    }
    tally.setbacks.sort_by_key(|setback| (std::cmp::Reverse(setback.count), setback.cause));
    tally.passed = tally.wins >= wins_needed;
    tally.rate = standard.opponent.is_some().then(|| {
        let (win_rate_low, win_rate_high) = stats::wilson_interval(tally.wins, matches);
        WinRate {
            win_rate: f64::from(tally.wins) / f64::from(matches),
            win_rate_low,
            win_rate_high,
        }
    });
    tally.hunting = (standard.game == Game::Snark).then(|| {
        let perfect = perfect_play(&arena.rules().snark);
        let (perfect_kills, perfect_shots) = (perfect.kills, perfect.shots);
        Hunting { hunts: matches, kills: tally.wins, shots, perfect_kills, perfect_shots }
    });
    Ok(tally)
}

#[cfg(test)]
mod tests {
    use super::share_rounded_up;

    #[test]
    fn the_pass_mark_is_exact() {
        assert_eq!(share_rounded_up(1_000, 75.0), 750);
        assert_eq!(share_rounded_up(100, 7.0), 7);
        assert_eq!(share_rounded_up(961, 95.0), 913);
        assert_eq!(share_rounded_up(10, 75.0), 8);
    }
}
