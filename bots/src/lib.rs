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
        "champion": "plays plans out in its head, and follows the best",
    }
    "snark" in "snark" {
        "guesser": "shoots at random and ignores the hints",
        "stepper": "steps one cell towards each hint",
        "halver": "halves the grid with every shot, which is perfect play",
    }
    "atlas" in "atlas" {
        "random": "adds any legal place; the opponent in grading",
        "forgetful": "remembers only seven places, and gets locked out",
        "greedy": "adds the legal place that scores most",
        "strategist": "looks ahead for poor replies and dead ends",
    }
};
