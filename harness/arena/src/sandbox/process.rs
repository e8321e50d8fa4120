//! The one sandbox of a process: its threads, and what its arenas share.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use anyhow::Result;
use rayon::ThreadPool;
use tank_games::{Language, RuntimeId};

use super::compile::Compiler;
use super::engines::{Engines, Shared};
use super::runtime::{RuntimeFile, StartedRuntime};
use super::threads;
use crate::{lock, sha256_hex};

/// How the sandbox uses the machine. None of it changes the result of a bot with a given id.
#[derive(Clone, Debug, Default)]
pub struct Options {
    /// How many matches run at once.
    pub jobs: usize,
    /// A program that calls [`crate::serve_compile`] when its first argument is
    /// [`crate::COMPILE_ARGUMENT`]. Without one, bots are compiled in this process, with no limit
    /// on time or memory.
    pub compiler: Option<PathBuf>,
    /// A private folder for compiled bots.
    pub cache: Option<PathBuf>,
    /// A script whose language has none is not graded.
    pub runtimes: HashMap<Language, RuntimeFile>,
    /// A program beside which the folder `compiled` may have the runtimes' native code, as a cache would.
    pub released_program: Option<PathBuf>,
    /// Called before a runtime is compiled, which takes long and is then cached.
    pub before_compiling: Option<fn(Language)>,
}

/// Cheap to clone.
#[derive(Clone)]
pub struct Sandbox(Arc<SandboxInner>);

struct SandboxInner {
    options: Options,
    pool: ThreadPool,
    /// Each has one thread.
    workers: Vec<ThreadPool>,
    shared: Arc<Shared>,
    /// By memory limit, since that is compiled into a bot's code.
    engines: Mutex<HashMap<u32, Arc<Engines>>>,
    /// By memory limit too.
    runtimes: Mutex<HashMap<(RuntimeId, u32), StartedRuntime>>,
}

impl Sandbox {
    pub fn new(options: Options) -> Result<Self> {
        Self::with_workers(options, 0)
    }

    /// With so many more threads, for [`Sandbox::start_worker`].
    pub fn with_workers(options: Options, workers: usize) -> Result<Self> {
        let jobs = options.jobs.max(1);
        let compiler = Compiler::new(&options, jobs);
        let workers = (jobs..jobs + workers).map(|number| threads::pool(number..number + 1));
        Ok(Sandbox(Arc::new(SandboxInner {
            pool: threads::pool(0..jobs)?,
            shared: Arc::new(Shared::new(compiler, jobs + workers.len())),
            workers: workers.collect::<Result<_>>()?,
            engines: Mutex::default(),
            runtimes: Mutex::default(),
            options,
        })))
    }

    pub fn options(&self) -> &Options {
        &self.0.options
    }

    /// Gives one worker to `work` until that returns. All that `work` plays stays on its thread.
    pub fn start_worker(&self, number: usize, work: impl FnOnce() + Send + 'static) {
        self.0.workers[number].spawn(work);
    }

    /// Runs `work` on the sandbox's threads, which rayon's parallel iterators then share.
    /// Matches are fastest there. Outside, play only one at a time.
    pub fn in_parallel<T: Send>(&self, work: impl FnOnce() -> T + Send) -> T {
        let own = self.0.workers.iter().find(|worker| worker.current_thread_index().is_some());
        own.unwrap_or(&self.0.pool).install(work)
    }

    /// Such as to lower their priority. The workers are left out.
    pub fn on_each_thread(&self, work: impl Fn() + Sync) {
        self.0.pool.broadcast(|_| work());
    }

    pub(crate) fn engines(&self, memory_mib: u32) -> Result<Arc<Engines>> {
        let mut all = lock(&self.0.engines);
        if let Some(engines) = all.get(&memory_mib) {
            return Ok(Arc::clone(engines));
        }
        let engines = Arc::new(Engines::new(Arc::clone(&self.0.shared), memory_mib)?);
        Ok(Arc::clone(all.entry(memory_mib).or_insert(engines)))
    }

    /// Each runtime is started once, however many arenas use it.
    pub(crate) fn start_runtime(
        &self,
        engines: &Engines,
        language: Language,
        file: Option<&RuntimeFile>,
    ) -> Result<StartedRuntime> {
        let wasm = RuntimeFile::read_for(file, language, engines.memory_mib)?;
        let id = RuntimeId { sha256: sha256_hex(&wasm), language };
        let (mut all, key) = (lock(&self.0.runtimes), (id.clone(), engines.memory_mib));
        if let Some(started) = all.get(&key) {
            return Ok(started.clone());
        }
        let started = StartedRuntime::new(engines, id, wasm, self.0.options.before_compiling)?;
        Ok(all.entry(key).or_insert(started).clone())
    }
}
