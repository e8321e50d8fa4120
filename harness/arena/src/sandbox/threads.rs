//! The threads that bots run on. Only these have a stack that is large enough.

use std::cell::Cell;
use std::ops::Range;

use anyhow::{Context, Result};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::engine::NATIVE_STACK_BYTES;

thread_local! {
    /// This thread's number, if it is a sandbox's.
    pub(super) static THREAD: Cell<Option<usize>> = const { Cell::new(None) };
}

pub(super) fn pool(numbers: Range<usize>) -> Result<ThreadPool> {
    let count = numbers.len();
    ThreadPoolBuilder::new()
        .num_threads(count)
        .stack_size(NATIVE_STACK_BYTES)
        .start_handler(move |index| THREAD.set(Some(numbers.start + index)))
        // The panic has been printed by then, and a worker's must not end the process.
        .panic_handler(drop)
        .build()
        .with_context(|| format!("could not start {count} threads; run fewer jobs at once"))
}
