//! Write bots for the tank contest, Snark and Memory Atlas.
//!
//! This is a whole tank:
//!
//! ```
//! use tank_sdk::tank::*;
//!
//! #[derive(Default)]
//! struct Spinner;
//!
//! impl TankBot for Spinner {
//!     fn maneuver(&mut self, tank: &mut Tank) {
//!         tank.rotate_turret(Rotation::Left);
//!         tank.fire();
//!     }
//! }
//!
//! tank_bot!(Spinner);
//! ```
//!
//! Each game has a module, [`tank`], [`snark`] and [`atlas`], and one `use` line brings in all
//! that its bots need. [`beacons`] is the tank game with walls, beacons and scores.
//!
//! Most of `std` works: `Vec`, `String`, maps, formatting, maths. There are no files, threads or
//! network. Print with [`log!`], and draw numbers with [`random`]. A panic loses the match, and
//! the harness shows its message, file, line and tick.
//!
//! Each module also has a `practice` function, which runs your bot under plain `cargo test`.

pub mod atlas;
pub mod beacons;
pub mod random;
mod runtime;
pub mod snark;
#[cfg(feature = "source")]
mod source;
pub mod tank;

#[cfg_attr(not(target_family = "wasm"), path = "host_native.rs")]
mod host;

#[cfg(feature = "source")]
pub use source::*;

/// What the macros expand to. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::runtime::*;
}
