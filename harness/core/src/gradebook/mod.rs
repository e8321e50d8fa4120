//! Puts a class's points into the instructor's gradebook.

mod fill;
mod filled;
pub mod outputs;

pub use fill::Filler;
pub use filled::{Document, ExtraCredit, Files, FilledGradebook};
