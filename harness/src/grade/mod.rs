//! Grades bots against the built-in ones.

mod judge;
mod setbacks;

pub use judge::{Hunting, Judgement, Standard, judge};
pub use setbacks::{Cause, Setback};

/// The seed of `grade` and `compare` when none is given. It is public, so a bot can be fitted to it.
pub const DEFAULT_SEED: &str = "practice";

#[derive(Clone, Debug, Default, serde::Deserialize)]
pub struct Rubric {}
