//! Measures how long each seat of a match takes. No result depends on it.

use std::cell::Cell;
use std::time::{Duration, Instant};

thread_local! {
    /// By seat, while this thread is inside [`time_seats`].
    static TIMES: Cell<Option<[Duration; 2]>> = const { Cell::new(None) };
}

/// Also gives the time that this thread spent starting and running each seat's bot.
///
/// Reading the clock in every tick makes a duel of simple bots take half as long again.
pub fn time_seats<T>(play: impl FnOnce() -> T) -> (T, [Duration; 2]) {
    TIMES.set(Some([Duration::ZERO; 2]));
    let result = play();
    (result, TIMES.take().unwrap_or_default())
}

/// A stretch of one seat's time.
pub(crate) struct Lap(Option<Instant>);

impl Lap {
    #[inline]
    pub(crate) fn begin() -> Self {
        Lap(TIMES.get().map(|_| Instant::now()))
    }

    #[inline]
    pub(crate) fn end(self, seat: usize) {
        if let Some(began) = self.0
            && let Some(mut times) = TIMES.get()
        {
            times[seat] += began.elapsed();
            TIMES.set(Some(times));
        }
    }
}
