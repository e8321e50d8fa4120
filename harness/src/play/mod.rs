//! The puzzles for people. The referees are the bots' own; this is only the dialogue around them.

pub(crate) mod atlas;
mod atlas_text;
mod console;
pub(crate) mod opening;
mod recital;
pub(crate) mod snark;

pub(crate) use console::on_console;
use console::{Console, Stop};
