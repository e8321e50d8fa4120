//! The example bots of the tank harness, as bytes. This crate's API is not a promise.
//!
//! Their sources are in `examples/`, and `build.sh` refreshes the committed `.wasm` files.
//! A release must first run `keep-released.sh`, which adds them to `released/` for good.

#![forbid(unsafe_code)]

/// A bot that the harness knows by name.
#[derive(Clone, Copy, Debug)]
pub struct Builtin {
    /// `tank`, `snark` or `atlas`.
    pub game: &'static str,
    /// Unique within its game.
    pub name: &'static str,
    /// Where its `.wasm` is, from the repository's root.
    pub folder: &'static str,
    pub about: &'static str,
    pub wasm: &'static [u8],
    /// Its main file, in Rust.
    pub source: &'static str,
}

impl Builtin {
    /// Whether it is a tank that is made for the beacons rules.
    pub fn is_for_beacons(&self) -> bool {
        self.folder.ends_with("beacons")
    }

    /// The SHA-256 of each build of it that was released.
    pub fn released_hashes(&self) -> impl Iterator<Item = &'static str> + use<> {
        let file = format!(" {}/{}.wasm", self.folder, self.name);
        let lines = include_str!("../released/hashes.txt").lines();
        lines.filter(move |line| line.ends_with(&file)).filter_map(|line| line.split(' ').next())
    }
}

macro_rules! builtins {
    ($($game:literal in $folder:literal from $inside:literal $end:literal of $sources:literal { $($name:literal: $about:literal,)* })*) => {
        &[$($(Builtin {
            game: $game,
            name: $name,
            folder: $folder,
            about: $about,
            wasm: include_bytes!(concat!($inside, $name, $end)),
            source: include_str!(concat!("../examples/", $sources, "/", $name, ".rs")),
        },)*)*]
    };
}

/// Game by game, simplest first.
pub static BUILTINS: &[Builtin] = builtins! {
    "tank" in "bots" from "../" ".wasm" of "tank" {
        "sitter": "does nothing",
        "random": "drives and turns at random; the opponent in grading",
        "spinner": "spins its gun and fires",
        "sentry": "drives to a corner and sweeps the field, in straight-line style",
        "tracker": "stands and aims",
        "hunter": "chases and aims",
        "kiter": "keeps away until its gun is the better placed",
        "champion": "plays plans out in its head, and follows the best",
    }
    // A package can embed only its own files, so these are copies. They end in .bin, since a
    // tournament of bots/ is the classic one and must not enter them.
    "tank" in "tournaments/beacons" from "beacons/" ".bin" of "beacons" {
        "wanderer": "beacons: drives at random, and aims",
        "seeker": "beacons: drives straight at the nearest beacon",
        "pathfinder": "beacons: takes the shortest path to the nearest beacon",
        "appraiser": "beacons: weighs each beacon's value against its distance",
        "timekeeper": "beacons: remembers when each beacon returns",
        "planner": "beacons: plans a route against the enemy's",
    }
    "snark" in "bots/snark" from "../snark/" ".wasm" of "snark" {
        "guesser": "shoots at random and ignores the hints",
        "stepper": "steps one cell towards each hint",
        "halver": "halves the grid with every shot, which is perfect play",
    }
    "atlas" in "bots/atlas" from "../atlas/" ".wasm" of "atlas" {
        "random": "adds any legal place; the opponent in grading",
        "forgetful": "remembers only seven places, and gets locked out",
        "greedy": "adds the legal place that scores most",
        "strategist": "looks ahead for poor replies and dead ends",
    }
};

// Both lists are statics of one module, so the compiler stores a bot that is in both only once.
static RELEASED: &[&[u8]] = include!("../released/embedded.rs");

/// The current built-in bots, then those of every release, so that old replays still verify.
/// A bot that has not changed since a release comes twice.
pub fn all_versions() -> impl Iterator<Item = &'static [u8]> {
    BUILTINS.iter().map(|builtin| builtin.wasm).chain(RELEASED.iter().copied())
}
