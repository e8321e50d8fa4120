//! What stands in for the harness when a bot is compiled for `cargo test`.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

pub(crate) use crate::atlas::practice::host as atlas;
pub(crate) use crate::beacons::practice::host as beacons;
pub(crate) use crate::snark::practice::host as snark;
pub(crate) use crate::tank::practice::host as tank;

pub fn log(line: &str) {
    println!("{line}");
}

/// SplitMix64. Every test has its own thread, so it draws the same numbers in every run.
pub fn random() -> u64 {
    thread_local!(static STATE: Cell<u64> = const { Cell::new(0) });
    STATE.set(STATE.get().wrapping_add(0x9e37_79b9_7f4a_7c15));
    let bits = STATE.get();
    let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

// What is left, and what one call of `fuel_left` takes.
thread_local!(static FUEL: Cell<(u64, u64)> = const { Cell::new((0, 0)) });

/// Fuel is not counted here. Each question takes a hundredth of this, so that a search ends.
pub fn refuel(allowance: u64) {
    FUEL.set((allowance, allowance / 100));
}

pub fn fuel_left() -> u64 {
    let (left, step) = FUEL.get();
    FUEL.set((left.saturating_sub(step), step));
    FUEL.get().0
}

/// The test runner reports panics itself.
pub fn report_panics() {}

struct Stopped;

/// Leaves a bot's code, which may be an endless loop, for the nearest [`until_stopped`].
pub fn stop() -> ! {
    panic::resume_unwind(Box::new(Stopped))
}

pub fn until_stopped(bot: impl FnOnce()) {
    match panic::catch_unwind(AssertUnwindSafe(bot)) {
        Err(cause) if !cause.is::<Stopped>() => panic::resume_unwind(cause),
        _ => {}
    }
}
