//! Compiles and links modules for one memory limit.

use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, OnceLock};

use anyhow::Result;
use tank_admission::Admitted;
use tank_admission::metered::VARIABLE;
use wasmtime::{InstancePre, Linker};

use super::compile::Compiler;
use super::engine::{self, Job, Target};
use super::host::StoreData;
use super::imports::GameImports;
use super::linker;
use super::program::{Compiled, Mode, NativeCode, Program};
use super::shelf::Shelf;
use super::snapshot::SharedSnapshot;
use super::thread_engine::{LinkedEngine, ThreadEngines};
use super::threads::THREAD;
use crate::Bot;

/// What does not depend on the memory limit.
pub(super) struct Shared {
    compiler: Compiler,
    /// By thread.
    shelves: Vec<Shelf>,
    snapshot_bytes: Arc<AtomicUsize>,
}

impl Shared {
    pub(super) fn new(compiler: Compiler, threads: usize) -> Self {
        let shelves = (0..threads).map(|_| Shelf::default()).collect();
        Shared { compiler, shelves, snapshot_bytes: Arc::default() }
    }
}

pub(crate) struct Engines {
    shared: Arc<Shared>,
    common: LinkedEngine,
    /// For runtimes. It is made when the first one is loaded.
    guarded: OnceLock<Option<LinkedEngine>>,
    thread_engines: ThreadEngines,
    pub(super) memory_mib: u32,
}

impl Engines {
    pub(super) fn new(shared: Arc<Shared>, memory_mib: u32) -> Result<Self> {
        let threads = shared.shelves.len();
        let common = LinkedEngine::new(engine::for_matches(memory_mib, threads)?);
        let thread_engines = ThreadEngines::new(memory_mib, threads);
        Ok(Engines { shared, common, guarded: OnceLock::new(), thread_engines, memory_mib })
    }

    pub(crate) fn load(&self, wasm: Vec<u8>, admitted: Admitted) -> Result<Program> {
        let games = admitted.games.clone();
        let compiled = self.compile(wasm, admitted, Target::Bot, || {})?;
        let snapshot = SharedSnapshot::new(Arc::clone(&self.shared.snapshot_bytes));
        Ok(Program::new(compiled, games, snapshot))
    }

    pub(super) fn runtime_target(&self) -> Target {
        let make = || engine::with_guard_pages(self.memory_mib, self.shared.shelves.len());
        match self.guarded.get_or_init(|| make().map(LinkedEngine::new)) {
            Some(_) => Target::GuardedRuntime,
            None => Target::Runtime,
        }
    }

    fn engine_for(&self, target: Target) -> &LinkedEngine {
        match (target, self.guarded.get()) {
            (Target::GuardedRuntime, Some(Some(guarded))) => guarded,
            _ => &self.common,
        }
    }

    pub(super) fn compile(
        &self,
        wasm: Vec<u8>,
        admitted: Admitted,
        target: Target,
        announce: impl FnOnce(),
    ) -> Result<Arc<Compiled>> {
        let job = Job { metered: &admitted.metered, memory_rule_mib: self.memory_mib, target };
        let module =
            self.shared.compiler.compile(&self.engine_for(target).engine, job, announce)?;
        let exports = module.exports().map(|export| export.name());
        Ok(Arc::new(Compiled {
            wasm,
            imports: admitted.imports,
            initial_memory_bytes: admitted.initial_memory_bytes,
            data: admitted.data,
            variables: exports.filter(|name| name.starts_with(VARIABLE)).map(Into::into).collect(),
            can_be_undone: admitted.can_be_undone,
            target,
            code: NativeCode::new(module),
            copies: self.thread_engines.no_copies(),
        }))
    }

    /// Drops the instances that this thread has kept, except those that can serve these bots.
    pub(crate) fn make_room(&self, bots: [Option<&Bot>; 2]) {
        if let Some(shelf) = self.shelf() {
            shelf.keep_only(bots.map(|bot| bot.map(|bot| &bot.program)));
        }
    }

    pub(super) fn shelf(&self) -> Option<&Shelf> {
        self.shared.shelves.get(THREAD.get()?)
    }

    pub(super) fn link<'a, P: GameImports>(
        &'a self,
        compiled: &'a Compiled,
        mode: Mode,
    ) -> Result<&'a InstancePre<StoreData<P>>> {
        let own = THREAD.get().filter(|_| compiled.target == Target::Bot).and_then(|thread| {
            self.thread_engines.get(thread, &compiled.code.module, &compiled.copies)
        });
        let (linked, code) = own.unwrap_or((self.engine_for(compiled.target), &compiled.code));
        code.linked.get(P::GAME, mode, || {
            let linker: &Linker<StoreData<P>> =
                linked.linkers.get(P::GAME, mode, || linker::new(&linked.engine, mode))?;
            Ok(linker.instantiate_pre(&code.module)?)
        })
    }
}
