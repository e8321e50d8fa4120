//! The example bots of the tank harness, as bytes. This crate's API is not a promise.
//!
//! Their sources are in `examples/`, and `build.sh` refreshes the committed `.wasm` files.

/// A bot that the harness knows by name.
#[derive(Clone, Copy, Debug)]
pub struct Builtin {
    /// `tank`, `snark` or `atlas`.
    pub game: &'static str,
    /// Unique within its game.
    pub name: &'static str,
    pub about: &'static str,
    pub wasm: &'static [u8],
}

macro_rules! builtins {
    ($($game:literal in $folder:literal { $($name:literal: $about:literal,)* })*) => {
        &[$($(Builtin {
            game: $game,
            name: $name,
            about: $about,
            wasm: include_bytes!(concat!("../", $folder, "/", $name, ".wasm")),
        },)*)*]
    };
}

/// Game by game, simplest first.
pub const BUILTINS: &[Builtin] = builtins! {
    "tank" in "." {
        "sitter": "does nothing",
        "random": "drives and turns at random; the opponent in grading",
        "spinner": "spins its gun and fires",
        "sentry": "drives to a corner and sweeps the field, in straight-line style",
        "tracker": "stands and aims",
        "hunter": "chases and aims",
        "kiter": "keeps away until its gun is the better placed",
    }
};
