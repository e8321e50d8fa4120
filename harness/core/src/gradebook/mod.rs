//! Puts a class's points into the instructor's gradebook.

mod fill;
mod filled;
mod for_moodle;
mod labs;
mod mark;

pub use fill::Filler;
pub use filled::{Document, ExtraCredit, Files, FilledGradebook};
pub use labs::{FilledLabs, LabMarks, fill_labs};
pub use mark::Mark;
