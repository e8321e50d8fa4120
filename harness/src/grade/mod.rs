//! Grades bots against the built-in ones, and turns the results into points.

pub mod account;
mod extra_credit;
mod flags;
mod grader;
mod judge;
mod rubric;
mod setbacks;
mod table;

pub use extra_credit::{award_extra_credit, check_names};
pub use flags::{Flag, Lookalikes, flags};
pub use grader::{Attempt, Grade, Grader, Status, Task};
pub use judge::{Hunting, Judgement, Standard, WinRate, judge};
pub use rubric::{Rubric, hundredths};
pub use setbacks::{Cause, Setback};
pub use table::csv;

/// The seed of `grade` and `compare` when none is given. It is public, so a bot can be fitted to it.
pub const DEFAULT_SEED: &str = "practice";
