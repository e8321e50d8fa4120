//! An engine for each thread, with its own copies of small bots.
//!
//! Making an instance takes an engine's locks and counts references to its module. Where matches
//! last only microseconds, threads that share those spend much of their time passing them about.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use wasmtime::{Engine, Module};

use super::engine;
use super::program::{CopiedCode, NativeCode, PerGame, PerThread};

/// For all threads together. Bots past it use the shared engine, which is only slower.
const MAX_COPIED_BYTES: usize = 16 << 20;

pub(super) struct LinkedEngine {
    pub engine: Engine,
    pub linkers: PerGame,
}

impl LinkedEngine {
    pub(super) fn new(engine: Engine) -> Self {
        LinkedEngine { engine, linkers: PerGame::default() }
    }
}

pub(super) struct ThreadEngines {
    thread_engines: PerThread<LinkedEngine>,
    memory_mib: u32,
    copied_bytes: Arc<AtomicUsize>,
}

impl ThreadEngines {
    pub(super) fn new(memory_mib: u32, jobs: usize) -> Self {
        let count = if jobs > 1 && has_address_space_to_spare() { jobs } else { 0 };
        let thread_engines = (0..count).map(|_| OnceLock::new()).collect();
        ThreadEngines { thread_engines, memory_mib, copied_bytes: Arc::default() }
    }

    pub(super) fn no_copies(&self) -> PerThread<CopiedCode> {
        self.thread_engines.iter().map(|_| OnceLock::new()).collect()
    }

    /// The thread's own engine, and its copy of the module.
    pub(super) fn get<'a>(
        &'a self,
        thread: usize,
        module: &Module,
        copies: &'a PerThread<CopiedCode>,
    ) -> Option<(&'a LinkedEngine, &'a NativeCode)> {
        let make = || engine::for_one_thread(self.memory_mib).map(LinkedEngine::new);
        let linked = self.thread_engines.get(thread)?.get_or_init(make).as_ref()?;
        let copy = copies.get(thread)?.get_or_init(|| self.copy(module, linked)).as_ref()?;
        Some((linked, &copy.code))
    }

    fn copy(&self, module: &Module, linked: &LinkedEngine) -> Option<CopiedCode> {
        let image = module.image_range();
        let bytes = image.end.addr() - image.start.addr();
        let with_this = |copied: usize| Some(copied + bytes).filter(|&sum| sum <= MAX_COPIED_BYTES);
        self.copied_bytes.fetch_update(Relaxed, Relaxed, with_this).ok()?;
        let code = module.serialize().ok()?;
        // SAFETY: these bytes come straight from `serialize`.
        let code =
            unsafe { Module::deserialize(&linked.engine, code) }.ok().map(NativeCode::new)?;
        Some(CopiedCode { code, bytes, total_bytes: Arc::clone(&self.copied_bytes) })
    }
}

/// Each engine reserves address space for its seats.
#[cfg(unix)]
fn has_address_space_to_spare() -> bool {
    rustix::process::getrlimit(rustix::process::Resource::As).current.is_none()
}

#[cfg(not(unix))]
fn has_address_space_to_spare() -> bool {
    true
}
