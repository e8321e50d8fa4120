//! An engine for each thread, with its own copies of small bots.
//!
//! Making an instance takes an engine's locks and counts references to its module. Where matches
//! last only microseconds, threads that share those spend much of their time passing them about.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use wasmtime::{Engine, Module};

use super::{PerGame, engine};

/// For all threads together. Bots past it use the shared engine, which is only slower.
const MAX_COPIED_BYTES: usize = 16 << 20;

pub struct Lane {
    pub engine: Engine,
    pub linkers: PerGame,
}

/// A bot's code in one engine.
pub struct Code {
    pub module: Module,
    pub linked: PerGame,
}

impl Code {
    pub fn new(module: Module) -> Self {
        Code { module, linked: PerGame::default() }
    }
}

/// By thread, each made on first use; `None` where that was not possible.
pub type PerThread<T> = Vec<OnceLock<Option<T>>>;

pub struct Lanes {
    lanes: PerThread<Lane>,
    memory_mib: u32,
    copied_bytes: AtomicUsize,
}

impl Lanes {
    pub fn new(memory_mib: u32, jobs: usize) -> Self {
        let count = if jobs > 1 && has_address_space_to_spare() { jobs } else { 0 };
        let lanes = (0..count).map(|_| OnceLock::new()).collect();
        Lanes { lanes, memory_mib, copied_bytes: AtomicUsize::new(0) }
    }

    pub fn no_copies(&self) -> PerThread<Code> {
        self.lanes.iter().map(|_| OnceLock::new()).collect()
    }

    /// The thread's own engine, and its copy of the module.
    pub fn get<'a>(
        &'a self,
        thread: usize,
        module: &Module,
        copies: &'a PerThread<Code>,
    ) -> Option<(&'a Lane, &'a Code)> {
        let lane = self.lanes.get(thread)?.get_or_init(|| {
            Some(Lane {
                engine: engine::for_one_thread(self.memory_mib)?,
                linkers: PerGame::default(),
            })
        });
        let lane = lane.as_ref()?;
        Some((lane, copies.get(thread)?.get_or_init(|| self.copy(module, lane)).as_ref()?))
    }

    fn copy(&self, module: &Module, lane: &Lane) -> Option<Code> {
        let image = module.image_range();
        let bytes = image.end.addr() - image.start.addr();
        let with_this = |copied: usize| Some(copied + bytes).filter(|&sum| sum <= MAX_COPIED_BYTES);
        self.copied_bytes.fetch_update(Relaxed, Relaxed, with_this).ok()?;
        let code = module.serialize().ok()?;
        // SAFETY: these bytes come straight from `serialize`.
        unsafe { Module::deserialize(&lane.engine, code) }.ok().map(Code::new)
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
