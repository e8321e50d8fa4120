//! Plays bots against each other in a sandbox, and gives back one record a match.
//!
//! This crate is a part of `tank-harness` and has no stable API.

#![warn(unreachable_pub)]

mod atlas;
mod bot;
mod lock;
mod probes;
mod sandbox;
mod snark;
mod stopwatch;
mod tank;
mod trace;

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use anyhow::{Result, bail, ensure};
pub use atlas::AtlasMatch;
pub use bot::{Bot, LoadError, Problem, sha256_hex};
pub use lock::lock;
pub use probes::{Answer, Probes};
pub use sandbox::{
    COMPILE_ARGUMENT, Options, RuntimeFile, Sandbox, Script, own_program, serve_compile,
};
use sandbox::{Engines, StartedRuntime};
pub use stopwatch::time_seats;
use tank_games::atlas::Dictionary;
use tank_games::{Game, Language, Location, LogLine, Outcome, Play, Replay, Rules, Seed};
pub use trace::{OfEachTick, Step, TextId, Trace, Watch};

/// One match to play.
#[derive(Clone, Copy)]
pub struct MatchSpec<'a> {
    pub game: Game,
    pub seed: &'a Seed,
    /// By seat.
    pub bots: &'a [&'a Bot],
    /// Where the snark hides; without it, the seed decides.
    pub snark_at: Option<tank_games::snark::Cell>,
}

/// A moment in one bot's work. Stopping a bot for good is the only way to read a script's calls, so
/// each look at one is a new match.
#[derive(Clone, Copy, Debug)]
pub struct Moment {
    pub seat: usize,
    /// In a real-time game, one that the match has, from 1.
    pub tick: u32,
    /// What the bot has used of its allowance for that tick, or else for the match.
    pub fuel: u64,
}

/// Where a bot was at a [`Moment`].
#[derive(Default)]
pub struct Stopped {
    /// Its functions, innermost first. A script's are written as `line 7 (think)`.
    pub calls: Vec<String>,
    pub location: Option<Location>,
}

/// What a game's match loop gives back. `play` and `log` are there only if it was recording.
struct Played {
    outcome: Outcome,
    play: Option<Play>,
    log: Vec<LogLine>,
}

/// One set of rules. Any number of arenas can share a sandbox.
pub struct Arena {
    rules: Rules,
    dictionary: Arc<Dictionary>,
    sandbox: Sandbox,
    engines: Arc<Engines>,
    runtime_files: HashMap<Language, RuntimeFile>,
    /// By language. Each is started when its first script is loaded.
    runtimes: [OnceLock<Result<StartedRuntime, LoadError>>; Language::ALL.len()],
}

impl Arena {
    pub fn new(sandbox: &Sandbox, rules: Rules) -> Result<Self> {
        rules.validate()?;
        Ok(Arena {
            dictionary: Dictionary::of(&rules.atlas)?,
            engines: sandbox.engines(rules.memory_mib)?,
            runtime_files: sandbox.options().runtimes.clone(),
            runtimes: Default::default(),
            sandbox: sandbox.clone(),
            rules,
        })
    }

    /// These take the place of the sandbox's own, as the copies in a stored run must.
    pub fn with_runtimes(mut self, own: impl IntoIterator<Item = (Language, RuntimeFile)>) -> Self {
        self.runtime_files.extend(own);
        self
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Admits and compiles a file.
    pub fn load(&self, name: &str, wasm: Vec<u8>) -> Result<Bot, LoadError> {
        let admitted = tank_admission::admit(&wasm, self.rules.memory_mib)?;
        Ok(Bot::new(name, self.engines.load(wasm, admitted)?))
    }

    /// As [`Arena::load`], but the bot gets a new instance and a whole start-up for every match,
    /// and the host serves all its calls. Tests hold the two to the same results.
    pub fn load_plain(&self, name: &str, wasm: Vec<u8>) -> Result<Bot, LoadError> {
        let admitted = tank_admission::admit_plain(&wasm, self.rules.memory_mib)?;
        Ok(Bot::new(name, self.engines.load(wasm, admitted)?))
    }

    /// Has its runtime compile a script, in the sandbox.
    pub fn load_script(&self, name: &str, script: Script) -> Result<Bot, LoadError> {
        let (language, file) = (script.language, self.runtime_files.get(&script.language));
        let start = || Ok(self.sandbox.start_runtime(&self.engines, language, file)?);
        let runtime = self.runtimes[language as usize].get_or_init(start).clone()?;
        let fuel_factor = (language.info().fuel_factor)(&self.rules);
        Ok(Bot::new(name, runtime.load(&self.engines, script, fuel_factor)?))
    }

    /// [`Sandbox::in_parallel`].
    pub fn in_parallel<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.sandbox.in_parallel(work)
    }

    /// An error is a failure of the host. Whatever a bot does is in the outcome.
    pub fn play(&self, spec: MatchSpec<'_>) -> Result<Outcome> {
        Ok(self.run(spec, false)?.outcome)
    }

    /// The same match as [`Arena::play`], with all that happened in it. A script's exception has
    /// its whole traceback here, and only one line there.
    pub fn record(&self, spec: MatchSpec<'_>) -> Result<Replay> {
        let Played { outcome, play, log } = self.run(spec, true)?;
        let play = play.expect("a recorded match has a record");
        let bots = spec.bots.iter().map(|bot| bot.id().clone()).collect();
        Ok(Replay::new(spec.seed.clone(), bots, &self.rules, outcome, play, log))
    }

    /// Plays up to a moment, and stops that bot there.
    pub fn stop_at(&self, spec: MatchSpec<'_>, moment: Moment) -> Result<Stopped> {
        if spec.game.info().is_real_time {
            return tank::stop_at(self, spec, moment);
        }
        let faults = self.play_within(spec, moment)?.faults;
        let own = faults.into_iter().find(|fault| fault.seat == moment.seat);
        let stopped = own.map(|fault| Stopped { calls: fault.backtrace, location: fault.location });
        Ok(stopped.unwrap_or_default())
    }

    /// The same match as [`Arena::play`], as far as it is needed, with the lines that a script ran.
    pub fn trace(&self, spec: MatchSpec<'_>, watch: &Watch) -> Result<Trace> {
        match spec.game {
            Game::Tank => tank::trace(self, spec, watch),
            Game::Snark => snark::trace(self, spec, watch),
            Game::Atlas => atlas::trace(self, spec, watch),
        }
    }

    /// For a game of turns: the match of [`Arena::play`], unless the bot needs more fuel than that.
    /// The bot cannot tell that it has less.
    pub fn play_within(&self, spec: MatchSpec<'_>, limit: Moment) -> Result<Outcome> {
        let mut outcome = match spec.game {
            Game::Tank => bail!("tanks get their fuel a tick at a time"),
            Game::Snark => snark::play(self, spec, false, Some(limit))?.outcome,
            Game::Atlas => atlas::play(self, spec, false, Some(limit))?.outcome,
        };
        let (used, withheld) =
            (&mut outcome.fuel[limit.seat], spec.game.fuel(&self.rules) - limit.fuel);
        *used = used.saturating_sub(withheld);
        Ok(outcome)
    }

    fn run(&self, spec: MatchSpec<'_>, recording: bool) -> Result<Played> {
        let MatchSpec { game, bots, .. } = spec;
        let seats = game.seats();
        ensure!(bots.len() == seats, "{game} has {seats} seats, not {}", bots.len());
        match game {
            Game::Tank => tank::play(self, spec, recording),
            Game::Snark => snark::play(self, spec, recording, None),
            Game::Atlas => atlas::play(self, spec, recording, None),
        }
    }
}
