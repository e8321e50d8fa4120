//! The formats of course systems, a file for each: how it names uploads, and lays out its gradebook.

mod blackboard;
mod brightspace;
mod canvas;
mod gradebook;
mod moodle;
mod target;
mod upload;

pub use gradebook::is_gradebook;
pub(crate) use gradebook::{Claim, Gradebook, Student};
pub(crate) use moodle::folder_names;
pub use target::Columns;
pub(crate) use target::Target;
pub(crate) use upload::{Upload, readings};

/// The title of the column or item that extra credit goes to.
pub const EXTRA_CREDIT_TITLE: &str = "Contest extra credit";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    Canvas,
    Moodle,
    Blackboard,
    Brightspace,
}
