//! Grades bots against the built-in ones, and turns the results into points.

mod adjustments;
mod autograder;
mod class;
pub mod explain;
mod extra_credit;
pub mod feedback;
mod flags;
mod grader;
pub mod gradescope;
mod host_failure;
mod kept;
mod report;
mod single;

pub use adjustments::Adjustments;
pub use autograder::{Autograder, AutograderRequest, autograder, is_autograder};
pub use class::{ClassRequest, compare_entries, grade_class, grade_entry, replay_graded_match};
pub use feedback::{Feedback, ShownGrade};
pub use flags::Flag;
pub(crate) use grader::{Grader, Tasks};
pub use kept::KeptResults;
pub use report::{Grade, GradeReport, Status, TaskResult};
pub use single::{BotRequest, SubmissionReport, grade_bot, grade_submission};

pub use crate::class::Note;
