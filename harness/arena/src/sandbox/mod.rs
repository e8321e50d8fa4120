//! The only code that knows wasmtime. It knows no game: each game brings a [`Player`].

mod assemblyscript;
mod board;
mod cache;
mod compile;
mod engine;
mod fault;
mod host;
mod imports;
mod instance;
mod log;
mod python;
mod seat;
mod shelf;
mod snapshot;
mod thread_engine;
mod wasi;
mod worker;

use std::any::Any;
use std::cell::Cell;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, OnceLock};

use anyhow::Context;
pub(crate) use board::Fields;
pub(crate) use fault::{MustPause, fault};
pub(crate) use host::{Call, Player};
pub(crate) use imports::{Imports, MEMORY_CALL_FUEL, Reply};
pub use python::{Python, RuntimeFile, Script};
use rayon::{ThreadPool, ThreadPoolBuilder};
pub(crate) use seat::{Seat, Stop};
use tank_admission::metered::VARIABLE;
use tank_admission::{Admitted, DataSegment, Refusal, abi};
use tank_games::Game;
pub(crate) use wasmtime::Result;
use wasmtime::{InstancePre, Linker};
pub use worker::{COMPILE_ARGUMENT, own_program, serve_compile};

use crate::{Bot, LoadError, Options};
use compile::Trust;
use host::Slot;
use shelf::Shelf;
use snapshot::SharedSnapshot;
use thread_engine::{Code, LinkedEngine, PerThread, ThreadEngines};

const START_UP_FUEL: i64 = 10_000_000;

thread_local! {
    /// This thread's number, if it is an arena's. Only those have a stack large enough to run a bot on.
    static THREAD: Cell<Option<usize>> = const { Cell::new(None) };
}

/// Where a bot's code runs. A match has the same result either way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Mode {
    /// On the thread's own stack, which is several times faster but cannot pause in mid-call.
    Direct,
    /// On a stack of its own.
    Pausable,
}

/// One value for each game, or none, and mode, made on first use. Its type depends on the player.
#[derive(Default)]
struct PerGame([[OnceLock<Box<dyn Any + Send + Sync>>; 2]; Game::ALL.len() + 1]);

impl PerGame {
    fn get<T: Any + Send + Sync>(
        &self,
        game: Option<Game>,
        mode: Mode,
        make: impl FnOnce() -> anyhow::Result<T>,
    ) -> anyhow::Result<&T> {
        let cell = &self.0[game.map_or(Game::ALL.len(), |game| game as usize)][mode as usize];
        let value = match cell.get() {
            Some(value) => value,
            None => {
                let made = make()?;
                cell.get_or_init(|| Box::new(made))
            }
        };
        value.downcast_ref().context("two player types claim one game")
    }
}

/// One of admission's two ways in.
pub(crate) type Admit = fn(&[u8], u32) -> Result<Admitted, Refusal>;

pub(crate) struct Sandbox {
    /// By thread.
    shelves: Vec<Shelf>,
    snapshot_bytes: Arc<AtomicUsize>,
    shared: LinkedEngine,
    thread_engines: ThreadEngines,
    memory_mib: u32,
    compiler: compile::Compiler,
    threads: ThreadPool,
    python: Python,
    booted: python::Booted,
}

/// A module that was admitted and compiled.
pub(crate) struct Compiled {
    pub wasm: Vec<u8>,
    pub imports: Vec<&'static abi::Import>,
    pub initial_memory_bytes: u64,
    data: Vec<DataSegment>,
    /// The names under which the module exports its mutable globals.
    variables: Vec<String>,
    can_be_undone: bool,
    code: Code,
    copies: PerThread<Code>,
}

/// What plays: a module, or a script in the module that all scripts share.
pub(crate) struct Program {
    pub compiled: Arc<Compiled>,
    pub games: Vec<Game>,
    pub script: Option<Arc<python::Sources>>,
    /// The module counts so many for each unit of fuel that the rules speak of.
    fuel_factor: i64,
    start_up_fuel: i64,
    snapshot: SharedSnapshot,
    /// Set the first time that the bot has to pause in [`Mode::Direct`].
    pauses: AtomicBool,
}

impl Program {
    fn new(compiled: Arc<Compiled>, games: Vec<Game>, snapshot: SharedSnapshot) -> Self {
        let (script, fuel_factor, start_up_fuel) = (None, 1, START_UP_FUEL);
        Program {
            compiled,
            games,
            script,
            fuel_factor,
            start_up_fuel,
            snapshot,
            pauses: false.into(),
        }
    }

    pub(crate) fn initial_memory_bytes(&self) -> u64 {
        let saved = self.snapshot.get().filter(|_| self.script.is_some());
        saved.map_or(self.compiled.initial_memory_bytes, |snapshot| snapshot.memory_bytes() as u64)
    }
}

impl Sandbox {
    pub(crate) fn new(memory_mib: u32, options: Options) -> anyhow::Result<Self> {
        let jobs = options.jobs.max(1);
        let threads = ThreadPoolBuilder::new()
            .num_threads(jobs)
            .stack_size(engine::NATIVE_STACK_BYTES)
            .start_handler(|number| THREAD.set(Some(number)))
            .build()
            .with_context(|| format!("could not start {jobs} threads; run fewer jobs at once"))?;
        let engine = engine::for_matches(memory_mib, jobs)?;
        let python = options.python.clone();
        let compiler = compile::Compiler::new(&engine, memory_mib, options);
        let shared = LinkedEngine { engine, linkers: PerGame::default() };
        Ok(Sandbox {
            shelves: (0..jobs).map(|_| Shelf::default()).collect(),
            snapshot_bytes: Arc::default(),
            shared,
            thread_engines: ThreadEngines::new(memory_mib, jobs),
            memory_mib,
            compiler,
            threads,
            python,
            booted: OnceLock::new(),
        })
    }

    pub(crate) fn threads(&self) -> &ThreadPool {
        &self.threads
    }

    pub(crate) fn load(&self, wasm: Vec<u8>, admit: Admit) -> Result<Program, LoadError> {
        let admitted = admit(&wasm, self.memory_mib)?;
        let games = admitted.games.clone();
        let compiled = self
            .compile(wasm, admitted, Trust::Bot)
            .map_err(|error| LoadError::NotGraded(format!("{error:#}")))?;
        Ok(Program::new(compiled, games, SharedSnapshot::new(Arc::clone(&self.snapshot_bytes))))
    }

    fn compile(
        &self,
        wasm: Vec<u8>,
        admitted: Admitted,
        trust: Trust,
    ) -> anyhow::Result<Arc<Compiled>> {
        let module = self.compiler.compile(&admitted.metered, trust)?;
        let exports = module.exports().map(|export| export.name());
        Ok(Arc::new(Compiled {
            wasm,
            imports: admitted.imports,
            initial_memory_bytes: admitted.initial_memory_bytes,
            data: admitted.data,
            variables: exports.filter(|name| name.starts_with(VARIABLE)).map(Into::into).collect(),
            can_be_undone: admitted.can_be_undone,
            code: Code::new(module),
            copies: self.thread_engines.no_copies(),
        }))
    }

    /// Drops the instances that this thread has kept, except those that can serve these bots.
    pub(crate) fn make_room(&self, bots: [Option<&Bot>; 2]) {
        if let Some(shelf) = self.shelf() {
            shelf.keep_only(bots.map(|bot| bot.map(|bot| &bot.program)));
        }
    }

    fn shelf(&self) -> Option<&Shelf> {
        self.shelves.get(THREAD.get()?)
    }

    fn link<'a, P: Player>(
        &'a self,
        compiled: &'a Compiled,
        mode: Mode,
    ) -> anyhow::Result<&'a InstancePre<Slot<P>>> {
        let own = THREAD.get().and_then(|thread| {
            self.thread_engines.get(thread, &compiled.code.module, &compiled.copies)
        });
        let (linked, code) = own.unwrap_or((&self.shared, &compiled.code));
        code.linked.get(P::GAME, mode, || {
            let linker: &Linker<Slot<P>> =
                linked.linkers.get(P::GAME, mode, || imports::linker(&linked.engine, mode))?;
            Ok(linker.instantiate_pre(&code.module)?)
        })
    }
}
