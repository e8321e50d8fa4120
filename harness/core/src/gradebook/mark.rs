//! All that a gradebook needs to know of one person's grade.

use serde::{Deserialize, Serialize};

use crate::class::{Class, PersonId};
use crate::grade::GradeReport;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub points: Option<f64>,
    pub extra_credit: Option<f64>,
    pub needs_decision: bool,
    /// Whether the instructor had a part in it, so that it may take another grade's place.
    pub is_overridden: bool,
}

impl Mark {
    /// `None` if nothing was handed in or set for them.
    pub fn of(report: &GradeReport, class: &Class, person: PersonId) -> Option<Self> {
        let grade = report.of_person(person)?;
        let entry = class.entries.iter().find(|entry| entry.id == grade.entry);
        let is_decided =
            entry.is_some_and(|own| own.decision.file.is_some() || own.decision.excuse.is_some());
        Some(Mark {
            points: grade.points,
            extra_credit: grade.extra_credit,
            needs_decision: grade.needs_decision,
            is_overridden: is_decided || grade.adjustments.set_points.is_some(),
        })
    }
}
