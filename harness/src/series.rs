//! The numbered matches of one pairing, or the hunts of one Snark bot.
//!
//! Tournaments, grading and comparisons all number them this way, so any of them can be played alone.

use anyhow::{Context, Result};
use rayon::prelude::*;
use tank_arena::{Arena, Bot, MatchSpec};
use tank_games::snark::Cell;
use tank_games::{Game, Outcome, Replay, Rules, Seed};

use crate::text;

#[derive(Clone, Copy)]
pub struct Series<'a> {
    pub game: Game,
    pub seed: &'a Seed,
    /// The bot from whose side the results are told.
    pub bot: &'a Bot,
    /// `None` for Snark.
    pub opponent: Option<&'a Bot>,
}

/// One match of a series, ready to play.
pub struct Match<'a> {
    game: Game,
    pub seed: Seed,
    /// By seat.
    pub bots: Vec<&'a Bot>,
    /// Where [`Series::bot`] sits.
    pub seat: usize,
    pub snark_at: Option<Cell>,
}

/// How many hunts it takes to hide the snark in every cell once.
pub fn hunts(rules: &Rules) -> u32 {
    rules.snark.grid_size.pow(2)
}

impl<'a> Series<'a> {
    /// Matches `2k` and `2k + 1` share seed `k`: first in byte order of name, then swapped.
    /// All hunts share seed 0, so that a bot's random numbers tell it nothing.
    pub fn nth(&self, number: u32, rules: &Rules) -> Match<'a> {
        let Series { game, seed, bot, opponent } = *self;
        let Some(opponent) = opponent else {
            let snark_at = Some(Cell::of_hunt(number, rules.snark.grid_size));
            return Match { game, seed: seed.series(0), bots: vec![bot], seat: 0, snark_at };
        };
        let seat = usize::from((bot.name() > opponent.name()) != (number % 2 == 1));
        let bots = if seat == 0 { vec![bot, opponent] } else { vec![opponent, bot] };
        Match { game, seed: seed.series(u64::from(number / 2)), bots, seat, snark_at: None }
    }

    /// Plays the matches on the arena's threads, and gives each one's outcome with the bot's seat.
    pub fn play(
        &self,
        arena: &Arena,
        numbers: std::ops::Range<u32>,
        on_each: impl Fn() + Sync,
    ) -> Result<Vec<(usize, Outcome)>> {
        let play_one = |number| {
            let game = self.nth(number, arena.rules());
            let outcome = game.play(arena)?;
            on_each();
            Ok((game.seat, outcome))
        };
        arena.in_parallel(|| numbers.into_par_iter().map(play_one).collect())
    }
}

impl Match<'_> {
    fn fixture(&self) -> MatchSpec<'_> {
        MatchSpec { game: self.game, seed: &self.seed, bots: &self.bots, snark_at: self.snark_at }
    }

    pub fn play(&self, arena: &Arena) -> Result<Outcome> {
        arena.play(self.fixture()).with_context(|| self.host_failure())
    }

    pub fn record(&self, arena: &Arena) -> Result<Replay> {
        arena.record(self.fixture()).with_context(|| self.host_failure())
    }

    fn host_failure(&self) -> String {
        let names: Vec<&str> = self.bots.iter().map(|bot| bot.name()).collect();
        format!("the harness failed in the match of {} with {}", names.join(" and "), self.flags())
    }

    /// The flags that make `harness match` play this match, given its bots in seat order.
    pub fn flags(&self) -> String {
        let at = self.snark_at.map(|cell| format!(" --at {},{}", cell.x, cell.y));
        text::shell_flag("seed", self.seed.as_str()) + &at.unwrap_or_default()
    }
}
