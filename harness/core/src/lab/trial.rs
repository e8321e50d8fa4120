//! The one match that a bot plays when it is handed in, so that its team learns of a crash.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};
use tank_arena::{Arena, Bot, Sandbox};
use tank_games::{Fault, Game, Location, Rules, Seed};

use super::Lab;
use crate::error::Result;
use crate::matches::{Match, MatchSetup, TRIAL_SEED};
use crate::text::printable;
use crate::{bots, report};

/// A receipt waits for the trial, so it must be short whatever the rules allow. The default rules fit.
const MAX_MATCH_FUEL: u64 = 1_000_000_000;
const MAX_SUMMARY_CHARS: usize = 300;
const MAX_MESSAGE_CHARS: usize = 2_000;

#[derive(Clone, Serialize, Deserialize)]
pub struct Crash {
    /// One line, which goes on from "it" or "this version".
    pub summary: String,
    /// With the calls that led to it.
    pub message: String,
    pub tick: u32,
    #[serde(flatten)]
    pub location: Option<Location>,
}

impl Crash {
    fn of(game: Game, fault: &Fault) -> Self {
        let when = match fault.tick {
            0 => "at the start".into(),
            tick => format!("at {} {tick}", game.tick_noun()),
        };
        let lines = report::fault_lines(game, "The bot", fault);
        let cause = printable(fault.message.lines().next().unwrap_or_default());
        // A compiled bot has no lines, so its innermost call says where.
        let call = lines.iter().find_map(|line| line.strip_prefix("    in "));
        let place = match (&fault.location, call) {
            (Some(at), _) if cause.contains(&format!("line {}", at.line)) => {
                format!(", in {}", printable(&at.file))
            }
            (Some(at), _) => format!(", in {}, line {}", printable(&at.file), at.line),
            (None, Some(name)) => format!(", in {name:.MAX_SUMMARY_CHARS$}"),
            (None, None) => String::new(),
        };
        let message = lines.join("\n");
        Crash {
            summary: format!("crashed {when} of a trial match{place}: {cause:.MAX_SUMMARY_CHARS$}"),
            message: format!("{message:.MAX_MESSAGE_CHARS$}"),
            tick: fault.tick,
            location: fault.location.clone(),
        }
    }
}

pub(super) struct Trials {
    arena: Arena,
    opponent: OnceLock<Option<Bot>>,
}

impl Trials {
    pub(super) fn new(sandbox: &Sandbox, mut rules: Rules) -> Result<Self> {
        rules.tank.fuel =
            rules.tank.fuel.min(MAX_MATCH_FUEL / u64::from(rules.tank.max_ticks.max(1)));
        rules.snark.fuel = rules.snark.fuel.min(MAX_MATCH_FUEL);
        rules.atlas.fuel = rules.atlas.fuel.min(MAX_MATCH_FUEL);
        Ok(Trials { arena: Arena::new(sandbox, rules)?, opponent: OnceLock::new() })
    }
}

impl Lab {
    /// Plays the match that `check` plays.
    pub fn trial(&self, bot: &Bot) -> Result<Option<Crash>> {
        let (Trials { arena, opponent }, game) = (&self.trials, self.game);
        if opponent.get().is_none() {
            let _ = opponent.set(bots::opponent(arena, game, bots::RANDOM)?);
        }
        let bots = [bot].into_iter().chain(opponent.get().into_iter().flatten()).collect();
        let setup = MatchSetup { seed: Seed::new(TRIAL_SEED), seat: 0, solo_start: None };
        let trial = Match { game, bots, setup };
        let outcome = trial.play(arena)?;
        let allowance = game.fuel(arena.rules());
        let ran_out = match game.info().is_real_time {
            true => outcome.overruns[0] > 0,
            false => outcome.fuel[0] >= allowance,
        };
        // With the contest's own fuel, it might have played on.
        if ran_out && allowance < game.fuel(self.arena.rules()) {
            return Ok(None);
        }
        let Some(mut fault) = outcome.fault_of(0).cloned() else { return Ok(None) };
        if bot.runtime().is_some() {
            fault.variables = trial
                .record(arena)?
                .outcome
                .fault_of(0)
                .map(|own| own.variables.clone())
                .unwrap_or_default();
        }
        Ok(Some(Crash::of(game, &fault)))
    }
}
