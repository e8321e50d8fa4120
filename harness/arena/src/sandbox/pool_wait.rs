//! Waits for a place in an engine's pool.
//!
//! A pool has a place for every seat, but can still seem full for a moment. A thread that drops a
//! module borrows the free places which that module last used, even in another thread's engine.
//! And in a large pool, a search for a free place can miss one that other threads are trading.

use std::time::Duration;

use wasmtime::{PoolConcurrencyLimitError, Result};

const PAUSE: Duration = Duration::from_millis(10);
/// Half a minute, since the thread that has the place may itself be waiting for a processor.
/// Each try counts against a store's limit of 10,000 memories, and an instance has two.
const MAX_PAUSES: u32 = 3_000;

#[derive(Default)]
pub(super) struct PoolWait {
    pauses: u32,
}

impl PoolWait {
    /// True, after a pause, if the pool was full. None of the bot's code has run by then.
    pub(super) fn should_retry<T>(&mut self, tried: &Result<T>) -> bool {
        let is_full = tried.as_ref().is_err_and(|error| error.is::<PoolConcurrencyLimitError>());
        if !is_full || self.pauses == MAX_PAUSES {
            return false;
        }
        self.pauses += 1;
        std::thread::sleep(PAUSE);
        true
    }
}
