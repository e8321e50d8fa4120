//! The numbered matches of one pairing, or of one bot in a solo game.
//!
//! Tournaments, grading and comparisons all number them this way, so any of them can be played alone.

use rayon::prelude::*;
use tank_arena::{Arena, Bot, MatchSpec};
use tank_games::snark::Cell;
use tank_games::{Game, Outcome, Replay, Rules, Seed};

use super::{MatchResult, StuckNote, fuel_use};
use crate::error::{Context, Result};
use crate::message::{Message, message};
use crate::progress::Progress;

/// So that memory does not grow with the number of matches.
const MAX_BATCH_MATCHES: u32 = 2_000;

#[derive(Clone, Copy)]
pub(crate) struct Series<'a> {
    pub game: Game,
    pub seed: &'a Seed,
    /// The bot from whose side the results are seen.
    pub bot: &'a Bot,
    /// `None` in a solo game.
    pub opponent: Option<&'a Bot>,
}

/// All that it takes to play one match of a series alone, given the rules.
#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct MatchSetup {
    pub seed: Seed,
    /// Where the series' own bot sits.
    pub seat: usize,
    #[serde(skip)]
    pub solo_start: Option<Cell>,
}

/// One match of a series, ready to play.
pub(crate) struct Match<'a> {
    pub game: Game,
    /// By seat.
    pub bots: Vec<&'a Bot>,
    pub setup: MatchSetup,
}

pub(crate) struct Played {
    pub number: u32,
    pub setup: MatchSetup,
    pub outcome: Outcome,
}

impl MatchSetup {
    /// Matches `2k` and `2k + 1` share seed `k`, with the seats swapped. All solo matches share
    /// seed 0, so that a bot's random numbers tell it nothing.
    pub(crate) fn nth(
        game: Game,
        rules: &Rules,
        seed: &Seed,
        number: u32,
        starts_second: bool,
    ) -> Self {
        if game.is_solo() {
            let solo_start = game.solo(rules).map(|solo| solo.start(number));
            return MatchSetup { seed: seed.series(0), seat: 0, solo_start };
        }
        let seat = usize::from(starts_second != (number % 2 == 1));
        MatchSetup { seed: seed.series(u64::from(number / 2)), seat, solo_start: None }
    }
}

impl<'a> Series<'a> {
    pub(crate) fn nth(&self, number: u32, rules: &Rules) -> Match<'a> {
        Match::nth(self.game, self.seed, (self.bot, self.opponent), number, rules)
    }

    pub(crate) fn play_one(&self, arena: &Arena, number: u32) -> Result<Played> {
        let game = self.nth(number, arena.rules());
        Ok(Played { number, outcome: game.play(arena)?, setup: game.setup })
    }

    /// Plays up to `count` matches on the arena's threads, and shows them to `visit` in order until
    /// it gives an answer. `batch` says how many to play at once, after so many.
    pub(crate) fn play<T>(
        &self,
        arena: &Arena,
        count: u32,
        batch: impl Fn(u32) -> u32,
        progress: &dyn Progress,
        mut visit: impl FnMut(Played) -> Option<T>,
    ) -> Result<Option<T>> {
        let stuck = StuckNote::default();
        let play_one = |number| {
            progress.go_on()?;
            let played = self.play_one(arena, number)?;
            stuck.consider(self.bot, (&played.outcome, played.setup.seat), arena.rules(), progress);
            progress.advance(1);
            Ok(played)
        };
        let mut first = 0;
        while first < count {
            let numbers = first..count.min(first + batch(first).min(MAX_BATCH_MATCHES));
            first = numbers.end;
            let played: Result<Vec<Played>> =
                arena.in_parallel(|| numbers.into_par_iter().map(play_one).collect());
            if let Some(answer) = played?.into_iter().find_map(&mut visit) {
                return Ok(Some(answer));
            }
        }
        Ok(None)
    }

    /// The same, to the end.
    pub(crate) fn play_all(
        &self,
        arena: &Arena,
        count: u32,
        progress: &dyn Progress,
        mut visit: impl FnMut(Played),
    ) -> Result<()> {
        let visit = |played| {
            visit(played);
            None::<()>
        };
        self.play(arena, count, |_| MAX_BATCH_MATCHES, progress, visit).map(drop)
    }
}

impl Played {
    /// The fuel of side 0 or 1 as its module counts it, which is a measure of the host's time.
    pub(crate) fn work(&self, side: usize, bot: &Bot, rules: &Rules) -> u64 {
        self.outcome.fuel[self.setup.seat ^ side].saturating_mul(bot.id().fuel_factor(rules).into())
    }

    pub(crate) fn result(&self) -> MatchResult {
        MatchResult::new(&self.outcome, self.setup.seat)
    }
}

impl<'a> Match<'a> {
    /// Of a series. A seed's first match has the bots in byte order of name.
    pub(crate) fn nth(
        game: Game,
        seed: &Seed,
        (bot, opponent): (&'a Bot, Option<&'a Bot>),
        number: u32,
        rules: &Rules,
    ) -> Self {
        let starts_second = opponent.is_some_and(|other| bot.name() > other.name());
        let setup = MatchSetup::nth(game, rules, seed, number, starts_second);
        let bots = match opponent {
            None => vec![bot],
            Some(opponent) if setup.seat == 0 => vec![bot, opponent],
            Some(opponent) => vec![opponent, bot],
        };
        Match { game, bots, setup }
    }

    pub(crate) fn spec(&self) -> MatchSpec<'_> {
        let MatchSetup { seed, solo_start, .. } = &self.setup;
        MatchSpec { game: self.game, seed, bots: &self.bots, snark_at: *solo_start }
    }

    pub(crate) fn play(&self, arena: &Arena) -> Result<Outcome> {
        arena.play(self.spec()).with_context(|| self.host_failure())
    }

    pub(crate) fn record(&self, arena: &Arena) -> Result<Replay> {
        arena.record(self.spec()).with_context(|| self.host_failure())
    }

    /// For a person to study: it also tells where an overrunning tank's fuel goes.
    pub(crate) fn examine(&self, arena: &Arena) -> Result<Replay> {
        fuel_use::record(arena, self.spec()).with_context(|| self.host_failure())
    }

    /// The same for one seat, whose team is the only one to see it.
    pub(crate) fn examine_seat(&self, arena: &Arena, seat: usize) -> Result<Replay> {
        let replay = self.record(arena)?;
        Ok(Replay { fuel_use: fuel_use::shares(arena, self.spec(), &replay, seat)?, ..replay })
    }

    pub(crate) fn host_failure(&self) -> Message {
        let names = Vec::from_iter(self.bots.iter().map(|bot| bot.name())).join(" and ");
        let cell = self.setup.solo_start.map(|Cell { x, y }| format!("{x},{y}"));
        let start = cell.map(|cell| message!(" "[HidingPlace = cell]));
        message!(
            "the harness failed in the match of {names} with "[Seed = self.setup.seed]
                [..start.unwrap_or_default()]
        )
    }
}
