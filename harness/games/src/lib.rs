//! The rules of the three games, and the record of a match. No sandbox, no I/O, no clock.
//!
//! This crate is a part of `tank-harness` and has no stable API.

#![forbid(unsafe_code)]
#![warn(unreachable_pub)]

pub mod atlas;
mod bounded;
mod game;
mod language;
mod outcome;
mod play;
mod replay;
mod rules;
mod seed;
pub mod snark;
pub mod tank;

pub use game::{Game, GameInfo, Solo};
pub use language::{Language, LanguageInfo, Taken};
pub use outcome::{Ending, Fault, IdleCall, Location, Outcome, Repeats, Stalls};
pub use play::Play;
pub use replay::{BotId, FuelShare, LogLine, REPLAY_VERSION, Replay, ReplayError, RuntimeId};
pub use rules::{AtlasRules, Rules, RulesError, SnarkRules};
pub use seed::{Rng, Seed, Stream};
pub use tank::TankRules;

/// Names the fuel costs, the call-depth limit and the way that random bits become draws.
/// Raise it with any change to those: matches can be repeated only under the same number.
pub const ENGINE_VERSION: u32 = 1;
