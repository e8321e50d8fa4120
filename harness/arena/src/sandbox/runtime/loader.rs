//! Does once what would be the same in every match of a script, and keeps the memory that results.
//!
//! It runs in the sandbox, on fuel and a fixed seed, so every machine gets the same memory.

use std::pin::pin;
use std::sync::Arc;
use std::task::Poll;

use anyhow::{Context, Result, anyhow, bail};
use tank_admission::runtime::Step;
use tank_games::{Game, Language, Seed};

use crate::sandbox::engines::Engines;
use crate::sandbox::fault::{self, OUT_OF_FUEL, TOO_DEEP};
use crate::sandbox::host::{Host, Player};
use crate::sandbox::imports::{GameImports, Imports};
use crate::sandbox::instance::{Entry, Instance, poll_once};
use crate::sandbox::program::{Mode, Program, Runtime, START_UP_FUEL, Script, Sources};
use crate::sandbox::snapshot::Snapshot;
use crate::{LoadError, Problem};

/// For each step of ours. Compiling the longest ordinary script takes under half.
const LOAD_FUEL: i64 = 20_000_000_000;
/// What the top level may add to a snapshot, which is held for as long as the bot is.
const MAX_AHEAD_BYTES: usize = 4 << 20;

/// A stored run's scripts must get the same memory again, so it can never change.
const LOAD_SEED: &str = "python";

/// Stands in for a game's player.
struct NoMatch;

impl GameImports for NoMatch {
    fn define(_: &mut Imports<Self>) -> wasmtime::Result<()> {
        Ok(())
    }
}

impl Player for NoMatch {
    const GAME: Option<Game> = None;

    fn tick(&self) -> u32 {
        0
    }
}

struct Loader(Box<Instance<NoMatch>>);

impl Loader {
    fn new(
        engines: &Engines,
        sources: &Arc<Sources>,
        start: Option<Arc<Snapshot>>,
    ) -> Result<Self> {
        engines.make_room([None, None]);
        let program = Program::of_script(Arc::clone(sources), start);
        let linked = engines.link(&program.compiled, Mode::Pausable)?;
        let host = Host::new(NoMatch, 0, &Seed::new(LOAD_SEED), false, engines.memory_mib);
        let (instance, set_up) = Instance::new(linked, &program, Mode::Pausable, host);
        set_up?;
        Ok(Loader(instance))
    }

    /// Gives the fuel that is left, or the message of a fault.
    fn run(&mut self, entry: Entry, fuel: i64) -> Result<Result<i64, String>> {
        match poll_once(pin!(self.0.call_async(entry, fuel))) {
            Poll::Ready(Ok(left @ 0..)) => Ok(Ok(left)),
            Poll::Ready(Ok(_)) => Ok(Err(OUT_OF_FUEL.into())),
            Poll::Ready(Err(error)) => fault::message_of(&error).map(Err).ok_or(error.into()),
            Poll::Pending => bail!("a runtime paused outside a match"),
        }
    }

    fn must_run(&mut self, entry: Entry) -> Result<()> {
        self.run(entry, LOAD_FUEL)?.map(drop).map_err(|message| anyhow!(message))
    }

    fn run_or_refuse(&mut self, step: Step, language: Language) -> Result<(), LoadError> {
        let Err(reason) = self.run(Entry::Runtime(step), LOAD_FUEL)? else { return Ok(()) };
        let message = match reason.as_str() {
            OUT_OF_FUEL => format!("{language} ran out of fuel as it compiled it; make it shorter"),
            TOO_DEEP => format!("it is nested too deeply for {language} to compile; simplify it"),
            _ => reason,
        };
        Err(LoadError::Refused(Problem { message, location: self.0.host().location.take() }))
    }

    /// Runs up to `most` statements of the top level. Gives how many were the same as they would
    /// be in any match, and their fuel. If that is fewer, the instance is spoilt.
    fn run_ahead(&mut self, most: usize, allowance: i64) -> Result<(usize, i64)> {
        let (mut done, mut left) = (0, allowance);
        self.0.host().forget_calls();
        while done < most {
            match self.run(Entry::Runtime(Step::RunAhead), left)? {
                Ok(rest) if self.is_still_ahead() => (done, left) = (done + 1, rest),
                _ => break,
            }
        }
        Ok((done, allowance - left))
    }

    fn is_still_ahead(&mut self) -> bool {
        !self.0.host().was_called && self.0.written_bytes() <= MAX_AHEAD_BYTES
    }

    fn snapshot(&mut self) -> Result<Arc<Snapshot>> {
        self.0.keep_as_origin(false).context("the runtime's memory cannot be kept")
    }
}

pub(super) fn boot(engines: &Engines, runtime: &Arc<Runtime>) -> Result<Arc<Snapshot>> {
    let sources = Arc::new(Sources { runtime: Arc::clone(runtime), script: Script::default() });
    let mut loader = Loader::new(engines, &sources, None)?;
    loader.0.needs_start_up().then(|| loader.must_run(Entry::StartUp)).transpose()?;
    loader.must_run(Entry::Runtime(Step::Boot))?;
    loader.snapshot()
}

/// Gives the script's snapshot, and the fuel of its start-up that has gone into that.
pub(super) fn prepare(
    engines: &Engines,
    sources: &Arc<Sources>,
    booted: Arc<Snapshot>,
    fuel_factor: u32,
) -> Result<(Arc<Snapshot>, i64), LoadError> {
    let (allowance, language) = (START_UP_FUEL * i64::from(fuel_factor), sources.script.language);
    let mut loader = Loader::new(engines, sources, Some(booted))?;
    loader.run_or_refuse(Step::Compile, language)?;
    let compiled = loader.snapshot()?;
    // Only running a statement shows whether it needs a match, and by then it has had effects.
    let (count, fuel_spent) = loader.run_ahead(usize::MAX, allowance)?;
    drop(loader);
    let mut loader = Loader::new(engines, sources, Some(compiled))?;
    loader.run_ahead(count, allowance)?;
    // In a stored run's runtime, a finaliser of the script's may run here, and may do anything.
    loader.run_or_refuse(Step::Settle, language)?;
    Ok((loader.snapshot()?, fuel_spent))
}
