//! Plays bots against each other in a sandbox, and gives back one record a match.
//!
//! This crate is a part of `tank-harness` and has no stable API.

#![warn(unreachable_pub)]

mod atlas;
mod bot;
mod probes;
mod sandbox;
mod snark;
mod stopwatch;
mod tank;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
pub use atlas::AtlasMatch;
pub use bot::{Bot, LoadError, sha256_hex};
pub use probes::{Answer, Aspect, Probes};
pub use sandbox::{COMPILE_ARGUMENT, Python, RuntimeFile, Script, own_program, serve_compile};
pub use stopwatch::time_seats;
pub use tank::Moment;
use tank_games::atlas::Dictionary;
use tank_games::{Game, LogLine, Outcome, Play, Replay, Rules, Seed};

/// How the arena uses the machine. None of it changes the result of a bot with a given id.
#[derive(Clone, Debug)]
pub struct Options {
    /// How many matches run at once.
    pub jobs: usize,
    /// A program that calls [`serve_compile`] when its first argument is [`COMPILE_ARGUMENT`],
    /// such as [`own_program`]. Without one, bots are compiled in this process, with no limit on
    /// time or memory.
    pub compiler: Option<PathBuf>,
    /// A private folder for compiled bots.
    pub cache: Option<PathBuf>,
    pub python: Python,
}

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

/// What a game's match loop gives back. `play` and `log` are there only if it was recording.
struct Played {
    outcome: Outcome,
    play: Option<Play>,
    log: Vec<LogLine>,
}

pub struct Arena {
    rules: Rules,
    dictionary: Arc<Dictionary>,
    sandbox: sandbox::Sandbox,
}

impl Arena {
    pub fn new(rules: Rules, options: Options) -> Result<Self> {
        rules.validate()?;
        let dictionary = Dictionary::of(&rules.atlas)?;
        let sandbox = sandbox::Sandbox::new(rules.memory_mib, options)?;
        Ok(Arena { rules, dictionary, sandbox })
    }

    pub fn rules(&self) -> &Rules {
        &self.rules
    }

    /// Admits and compiles a file.
    pub fn load(&self, name: &str, wasm: Vec<u8>) -> Result<Bot, LoadError> {
        Ok(Bot::new(name, self.sandbox.load(wasm, tank_admission::admit)?))
    }

    /// As [`Arena::load`], but the bot gets a new instance and a whole start-up for every match,
    /// and the host serves all its calls. Tests hold the two to the same results.
    pub fn load_plain(&self, name: &str, wasm: Vec<u8>) -> Result<Bot, LoadError> {
        Ok(Bot::new(name, self.sandbox.load(wasm, tank_admission::admit_plain)?))
    }

    /// Has Python compile a script, in the sandbox. The first one starts the runtime.
    pub fn load_script(&self, name: &str, script: Script) -> Result<Bot, LoadError> {
        Ok(Bot::new(name, self.sandbox.load_script(script, self.rules.python_fuel_factor)?))
    }

    /// Runs `work` on the arena's threads, which rayon's parallel iterators then share.
    /// Matches are fastest there. Outside, play only one at a time.
    pub fn in_parallel<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        self.sandbox.threads().install(work)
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

    /// The functions that a tank is in at a moment of a duel, innermost first. A script's are
    /// written as `line 7 (think)`.
    pub fn calls_at(&self, spec: MatchSpec<'_>, moment: Moment) -> Result<Vec<String>> {
        tank::calls_at(self, spec, moment)
    }

    fn run(&self, spec: MatchSpec<'_>, recording: bool) -> Result<Played> {
        let MatchSpec { game, bots, .. } = spec;
        ensure!(
            bots.len() == game.seats(),
            "{game} has {} seats, not {}",
            game.seats(),
            bots.len()
        );
        match game {
            Game::Tank => tank::play(self, spec, recording),
            Game::Snark => snark::play(self, spec, recording),
            Game::Atlas => atlas::play(self, spec, recording),
        }
    }
}
