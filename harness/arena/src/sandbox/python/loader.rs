//! Does once what would be the same in every match of a script, and keeps the memory that results.
//!
//! It runs in the sandbox, on fuel and a fixed seed, so every machine gets the same memory.

use std::pin::pin;
use std::sync::Arc;
use std::task::Poll;

use anyhow::{Context, Result, anyhow, bail};
use tank_admission::Refusal;
use tank_admission::python::Step;
use tank_games::{Game, Seed};

use super::{Runtime, Script, Sources};
use crate::LoadError;
use crate::sandbox::fault::{self, OUT_OF_FUEL};
use crate::sandbox::host::Host;
use crate::sandbox::instance::{Entry, Instance, poll_once};
use crate::sandbox::snapshot::Snapshot;
use crate::sandbox::{Imports, Mode, Player, Program, START_UP_FUEL, Sandbox};

/// For each step of ours. Compiling the longest ordinary script takes under half.
const LOAD_FUEL: i64 = 20_000_000_000;
/// What the top level may add to a snapshot, which is held for as long as the bot is.
const MAX_AHEAD_BYTES: usize = 4 << 20;

/// Stands in for a game's player.
struct NoMatch;

impl Player for NoMatch {
    const GAME: Option<Game> = None;

    fn define(_: &mut Imports<Self>) -> wasmtime::Result<()> {
        Ok(())
    }

    fn tick(&self) -> u32 {
        0
    }
}

struct Loader(Box<Instance<NoMatch>>);

/// The fuel that is left, or the message of a fault.
type Ran = std::result::Result<i64, String>;

impl Loader {
    fn new(
        sandbox: &Sandbox,
        sources: &Arc<Sources>,
        start: Option<Arc<Snapshot>>,
    ) -> Result<Self> {
        sandbox.make_room([None, None]);
        let program = Program::of_script(Arc::clone(sources), start);
        let linked = sandbox.link(&program.compiled, Mode::Pausable)?;
        let (instance, set_up) = Instance::new(linked, &program, Mode::Pausable, host(sandbox));
        set_up?;
        Ok(Loader(instance))
    }

    fn run(&mut self, entry: Entry, fuel: i64) -> Result<Ran> {
        match poll_once(pin!(self.0.call_async(entry, fuel))) {
            Poll::Ready(Ok(left @ 0..)) => Ok(Ok(left)),
            Poll::Ready(Ok(_)) => Ok(Err(OUT_OF_FUEL.into())),
            Poll::Ready(Err(error)) => fault::message_of(&error).map(Err).ok_or(error.into()),
            Poll::Pending => bail!("Python paused outside a match"),
        }
    }

    fn must_run(&mut self, entry: Entry) -> Result<()> {
        self.run(entry, LOAD_FUEL)?.map(drop).map_err(|message| anyhow!(message))
    }

    /// Runs up to `most` statements of the top level. Gives how many were the same as they would
    /// be in any match, and their fuel. If that is fewer, the instance is spoilt.
    fn run_ahead(&mut self, most: usize, allowance: i64) -> Result<(usize, i64)> {
        let (mut done, mut left) = (0, allowance);
        self.0.host().forget_calls();
        while done < most {
            match self.run(Entry::Python(Step::RunAhead), left)? {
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

fn host(sandbox: &Sandbox) -> Host<NoMatch> {
    Host::new(NoMatch, 0, &Seed::new("python"), false, sandbox.memory_mib)
}

pub(super) fn boot(sandbox: &Sandbox, runtime: &Arc<Runtime>) -> Result<Arc<Snapshot>> {
    let script = Script { file: Vec::new(), text: String::new(), games: Vec::new() };
    let sources = Arc::new(Sources { runtime: Arc::clone(runtime), script });
    let mut loader = Loader::new(sandbox, &sources, None)?;
    loader.must_run(Entry::StartUp)?;
    loader.must_run(Entry::Python(Step::Boot))?;
    loader.snapshot()
}

/// Gives the script's snapshot, and the fuel of its start-up that has gone into that.
pub(super) fn prepare(
    sandbox: &Sandbox,
    sources: &Arc<Sources>,
    booted: Arc<Snapshot>,
    fuel_factor: u32,
) -> std::result::Result<(Arc<Snapshot>, i64), LoadError> {
    let allowance = START_UP_FUEL * i64::from(fuel_factor);
    let prepare = || -> Result<std::result::Result<_, String>> {
        let mut loader = Loader::new(sandbox, sources, Some(booted))?;
        if let Err(reason) = loader.run(Entry::Python(Step::Compile), LOAD_FUEL)? {
            return Ok(Err(reason));
        }
        let compiled = loader.snapshot()?;
        // Only running a statement shows whether it needs a match, and by then it has had effects.
        let (count, fuel_spent) = loader.run_ahead(usize::MAX, allowance)?;
        drop(loader);
        let mut loader = Loader::new(sandbox, sources, Some(compiled))?;
        loader.run_ahead(count, allowance)?;
        // A finaliser of the script's may run here, and may do anything.
        let settled = loader.run(Entry::Python(Step::Settle), LOAD_FUEL)?;
        Ok(settled.and(Ok((loader.snapshot()?, fuel_spent))))
    };
    let prepared = prepare().map_err(|error| LoadError::NotGraded(format!("{error:#}")))?;
    prepared.map_err(|reason| Refusal::new(in_a_scripts_words(reason)).into())
}

fn in_a_scripts_words(reason: String) -> String {
    match reason.as_str() {
        OUT_OF_FUEL => "Python ran out of fuel as it compiled it; make it shorter".into(),
        fault::TOO_DEEP => "it is nested too deeply for Python to compile; simplify it".into(),
        _ => reason,
    }
}
