//! The formats of course systems, a file for each: how it names uploads, and lays out its gradebook.

mod blackboard;
mod brightspace;
mod canvas;
mod dispatch;
mod gradebook;
mod moodle;
mod moodle_gradebook;
mod moodle_status;
mod system;
mod target;
mod upload;

pub use dispatch::is_gradebook;
pub(crate) use dispatch::{doubt_of_lateness, readings};
pub use gradebook::Gradebook;
pub(crate) use gradebook::{Claim, Student};
pub(crate) use moodle::folder_names;
pub use system::{EXTRA_CREDIT_TITLE, System};
pub use target::Columns;
pub(crate) use target::Target;
pub(crate) use upload::Upload;
