//! The files of course systems: their formats only.

mod gradebook;

pub use gradebook::{Columns, is_gradebook};
pub(crate) use gradebook::{Gradebook, Student};

/// The title of the column or item that extra credit goes to.
pub const EXTRA_CREDIT_TITLE: &str = "Contest extra credit";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    Canvas,
    Moodle,
}
