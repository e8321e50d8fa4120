//! The puzzles for people. The referees are the bots' own; this is only the dialogue around them.

pub mod atlas;
mod atlas_text;
mod console;
mod recital;
pub mod snark;

pub use console::{Console, Keyboard, Screen, Stop};
