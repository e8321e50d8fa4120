//! Logging and start-up, which all three games share.

use std::cell::RefCell;
use std::fmt;

use crate::atlas::{Atlas, AtlasBot};
use crate::host;
use crate::snark::Swamp;
use crate::tank::{Tank, TankBot};

/// Adds a line to the match's log. It takes what `println!` takes.
///
/// `harness replay` and the viewer show each line at its tick, and `cargo test` prints it. Use it
/// in place of `println!`, which prints nothing on the target `wasm32-unknown-unknown`.
///
/// ```
/// use tank_sdk::log;
///
/// let distance = 141.42;
/// log!("the enemy is {distance:.0} pixels away");
/// ```
#[macro_export]
macro_rules! log {
    () => { $crate::log!("") };
    ($($format:tt)+) => { $crate::__private::log(::std::format_args!($($format)+)) };
}

/// The body of [`log!`].
pub fn log(line: fmt::Arguments) {
    match line.as_str() {
        Some(text) => host::log(text),
        None => host::log(&fmt::format(line)),
    }
}

/// Makes a match's bot. The hook comes first, since `default` may panic too.
pub fn start<B: Default>() -> RefCell<B> {
    host::report_panics();
    RefCell::default()
}

/// The body of a tank's export.
#[inline]
pub fn maneuver<B: TankBot>(bot: &RefCell<B>) {
    bot.borrow_mut().maneuver(&mut Tank::new());
}

/// The body of a Snark bot's export.
pub fn hunt(bot: impl FnOnce(&mut Swamp)) {
    host::report_panics();
    bot(&mut Swamp::new());
}

/// The body of an Atlas bot's export.
pub fn take_turn<B: AtlasBot>(bot: &RefCell<B>) {
    bot.borrow_mut().take_turn(&mut Atlas::new());
}

/// Exports `$body` to the harness. Off wasm it is only type-checked, and counts as used.
#[doc(hidden)]
#[macro_export]
macro_rules! __export {
    ($name:literal, $body:block) => {
        const _: () = {
            #[allow(dead_code)]
            #[cfg_attr(target_family = "wasm", export_name = $name)]
            extern "C" fn __tank_sdk_entry() $body
        };
    };
}
