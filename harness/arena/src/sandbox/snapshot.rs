//! A bot's memory and variables at one moment.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use tank_admission::board::CHUNK_BYTES;
use wasmtime::Val;

/// For all bots together. Past it, a snapshot lasts only as long as the instance that made it.
const MAX_SHARED_BYTES: usize = 128 << 20;

pub(super) type Chunk = [u8; CHUNK_BYTES];

#[derive(Clone)]
pub(crate) struct Snapshot {
    /// Whether it was taken after start-up. If not, each match must still run that.
    pub has_started: bool,
    /// All of memory; `None` is a chunk of zeros. Scripts share those that they left as they were.
    pub(super) chunks: Vec<Option<Arc<Chunk>>>,
    pub(super) variables: Vec<Val>,
}

/// A bot's snapshot for all of its instances, if the sandbox has room for it.
pub(crate) struct SharedSnapshot {
    snapshot: OnceLock<Arc<Snapshot>>,
    /// Of all the sandbox's bots.
    total_bytes: Arc<AtomicUsize>,
}

impl SharedSnapshot {
    pub(crate) fn new(total_bytes: Arc<AtomicUsize>) -> Self {
        SharedSnapshot { snapshot: OnceLock::new(), total_bytes }
    }

    pub(crate) fn get(&self) -> Option<&Arc<Snapshot>> {
        self.snapshot.get()
    }

    pub(crate) fn offer(&self, snapshot: &Arc<Snapshot>) {
        if self.get().is_some() {
            return;
        }
        let bytes = snapshot.bytes();
        let has_room = self.total_bytes.fetch_add(bytes, Relaxed) + bytes <= MAX_SHARED_BYTES;
        if !has_room || self.snapshot.set(Arc::clone(snapshot)).is_err() {
            self.total_bytes.fetch_sub(bytes, Relaxed);
        }
    }
}

/// While a script is loaded, each step starts from the last one's snapshot, whatever its size.
impl From<Option<Arc<Snapshot>>> for SharedSnapshot {
    fn from(snapshot: Option<Arc<Snapshot>>) -> Self {
        let bytes = snapshot.as_ref().map_or(0, |snapshot| snapshot.bytes());
        let snapshot = snapshot.map_or_else(OnceLock::new, OnceLock::from);
        SharedSnapshot { snapshot, total_bytes: Arc::new(bytes.into()) }
    }
}

impl Drop for SharedSnapshot {
    fn drop(&mut self) {
        self.total_bytes.fetch_sub(self.get().map_or(0, |snapshot| snapshot.bytes()), Relaxed);
    }
}

impl Snapshot {
    pub(crate) fn memory_bytes(&self) -> usize {
        self.chunks.len() * CHUNK_BYTES
    }

    fn bytes(&self) -> usize {
        size_of_val(&*self.chunks) + self.chunks.iter().flatten().count() * CHUNK_BYTES
    }
}
