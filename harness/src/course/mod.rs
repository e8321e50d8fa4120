//! The files of Canvas, Moodle and Gradescope, and the teams file.

pub mod autograder;
mod fill;
mod gradebook;
pub mod gradescope;
mod numbers;
mod people;
mod sheet;
mod teams;

pub use fill::{EXTRA_CREDIT_TITLE, Filled, Matching};
pub use gradebook::{Columns, Gradebook, is_gradebook};
pub use people::{Directory, Person, is_same_name};
pub use teams::{Team, read_teams};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    Canvas,
    Moodle,
}
