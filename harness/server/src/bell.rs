//! Wakes the threads that have run out of work.

use std::sync::{Condvar, Mutex};
use std::time::Duration;

use tank_arena::lock;

#[derive(Default)]
pub(crate) struct Bell {
    rings: Mutex<u64>,
    has_rung: Condvar,
}

impl Bell {
    pub(crate) fn ring(&self) {
        *lock(&self.rings) += 1;
        self.has_rung.notify_all();
    }

    /// A thread asks this before it looks for work, so that it misses no ring.
    pub(crate) fn rings(&self) -> u64 {
        *lock(&self.rings)
    }

    /// Until it has rung more often than `heard`, or for `patience`.
    pub(crate) fn wait(&self, heard: u64, patience: Duration) {
        drop(
            self.has_rung.wait_timeout_while(lock(&self.rings), patience, |rings| *rings == heard),
        );
    }
}
