//! Grades bots against the built-in ones.

#[derive(Clone, Debug, Default, serde::Deserialize)]
pub struct Rubric {}
