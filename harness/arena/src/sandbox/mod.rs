//! The only code that knows wasmtime. It knows no game: each game brings a [`Player`].

mod assemblyscript;
mod cache;
mod compile;
mod engine;
mod fault;
mod host;
mod imports;
mod log;
mod seat;
mod thread_engine;
mod wasi;

use std::any::Any;
use std::cell::Cell;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;

use anyhow::Context;
pub use compile::{COMPILE_ARGUMENT, serve_compile};
pub(crate) use fault::{MustPause, fault};
pub(crate) use host::{Call, Player};
pub(crate) use imports::{Imports, MEMORY_CALL_FUEL, Reply};
use rayon::{ThreadPool, ThreadPoolBuilder};
pub(crate) use seat::{Seat, Stop};
use tank_admission::{Admitted, DataSegment, abi};
use tank_games::Game;
pub(crate) use wasmtime::Result;
use wasmtime::{InstancePre, Linker};

use crate::{LoadError, Options};
use host::Slot;
use thread_engine::{Code, LinkedEngine, PerThread, ThreadEngines};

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

/// One value for each game and mode, made on first use. Its type depends on the game's player.
#[derive(Default)]
struct PerGame([[OnceLock<Box<dyn Any + Send + Sync>>; 2]; Game::ALL.len()]);

impl PerGame {
    fn get<T: Any + Send + Sync>(
        &self,
        game: Game,
        mode: Mode,
        make: impl FnOnce() -> anyhow::Result<T>,
    ) -> anyhow::Result<&T> {
        let cell = &self.0[game as usize][mode as usize];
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

pub(crate) struct Sandbox {
    shared: LinkedEngine,
    thread_engines: ThreadEngines,
    memory_mib: u32,
    compiler: compile::Compiler,
    threads: ThreadPool,
}

pub(crate) struct Program {
    pub wasm: Vec<u8>,
    pub games: Vec<Game>,
    pub imports: Vec<&'static abi::Import>,
    pub initial_memory_bytes: u64,
    data: Vec<DataSegment>,
    code: Code,
    copies: PerThread<Code>,
    /// Set the first time that the bot has to pause in [`Mode::Direct`].
    pauses: AtomicBool,
}

impl Sandbox {
    pub fn new(memory_mib: u32, options: Options) -> anyhow::Result<Self> {
        let jobs = options.jobs.max(1);
        let threads = ThreadPoolBuilder::new()
            .num_threads(jobs)
            .stack_size(engine::NATIVE_STACK_BYTES)
            .start_handler(|number| THREAD.set(Some(number)))
            .build()
            .with_context(|| format!("could not start {jobs} threads; try a lower --jobs"))?;
        let engine = engine::for_matches(memory_mib, jobs)?;
        let compiler = compile::Compiler::new(&engine, memory_mib, options);
        let shared = LinkedEngine { engine, linkers: PerGame::default() };
        Ok(Sandbox {
            shared,
            thread_engines: ThreadEngines::new(memory_mib, jobs),
            memory_mib,
            compiler,
            threads,
        })
    }

    pub fn threads(&self) -> &ThreadPool {
        &self.threads
    }

    pub fn load(&self, wasm: Vec<u8>) -> Result<Program, LoadError> {
        let Admitted { games, imports, initial_memory_bytes, metered, data } =
            tank_admission::admit(&wasm, self.memory_mib)?;
        let module = self
            .compiler
            .compile(&metered)
            .map_err(|error| LoadError::NotGraded(format!("{error:#}")))?;
        let (code, copies, pauses) =
            (Code::new(module), self.thread_engines.no_copies(), false.into());
        Ok(Program { wasm, games, imports, initial_memory_bytes, data, code, copies, pauses })
    }

    fn link<'a, P: Player>(
        &'a self,
        program: &'a Program,
        mode: Mode,
    ) -> anyhow::Result<&'a InstancePre<Slot<P>>> {
        let own = THREAD.get().and_then(|thread| {
            self.thread_engines.get(thread, &program.code.module, &program.copies)
        });
        let (linked, code) = own.unwrap_or((&self.shared, &program.code));
        code.linked.get(P::GAME, mode, || {
            let linker: &Linker<Slot<P>> =
                linked.linkers.get(P::GAME, mode, || imports::linker(&linked.engine, mode))?;
            Ok(linker.instantiate_pre(&code.module)?)
        })
    }
}
