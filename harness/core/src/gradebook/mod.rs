//! Puts a class's points into the instructor's gradebook.

mod fill;
mod filled;
mod for_moodle;

pub use fill::Filler;
pub use filled::{Document, ExtraCredit, Files, FilledGradebook};
