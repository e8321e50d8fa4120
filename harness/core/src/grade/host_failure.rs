//! Tells a failure of the host from the other reasons for having no points.

use super::Grade;
use crate::bots::Rejection;
use crate::error::{Result, bail};

/// Why the host failed for this entry, if it did.
pub(super) fn cause(grade: &Grade) -> Option<&Rejection> {
    grade.tasks().filter_map(|task| task.rejection.as_ref()).find(|rejection| rejection.is_hosts())
}

/// A class in which no bot got to play because the host failed is not graded, whatever else was refused.
pub(super) fn check_any_graded(grades: &[Grade]) -> Result<()> {
    let is_graded = |grade: &Grade| grade.points.is_some() && grade.sha256.is_some();
    match grades.iter().find_map(|grade| Some((&grade.name, cause(grade)?))) {
        Some((name, why)) if !grades.iter().any(is_graded) => bail!(
            host: "this machine graded no bot, so nothing was written: {name} is {why}. Fix that, and give the same command again"
        ),
        _ => Ok(()),
    }
}
