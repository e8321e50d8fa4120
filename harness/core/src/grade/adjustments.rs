//! What changes a grade once the matches are played: lateness, and the instructor's decisions.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};

use super::Grade;
use crate::class::{Entry, PersonId, SetPoints};
use crate::contest::{Late, hundredths};

#[derive(Clone, Debug, Default, Serialize)]
pub struct Adjustments {
    /// The points that lateness took off.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub late_penalty: Option<f64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub late_excused: bool,
    #[serde(rename = "override", skip_serializing_if = "Option::is_none")]
    pub set_points: Option<SetPoints>,
    /// Members of a team who get other points than it does.
    #[serde(skip_serializing_if = "BTreeMap::is_empty", serialize_with = "values")]
    pub member_overrides: BTreeMap<PersonId, SetPoints>,
    /// The members who had more time, and so lose nothing for lateness.
    #[serde(skip)]
    pub(super) extended: Vec<PersonId>,
    /// Whether lateness takes away the extra credit.
    #[serde(skip)]
    is_late_unranked: bool,
}

fn values<S: Serializer>(
    members: &BTreeMap<PersonId, SetPoints>,
    out: S,
) -> Result<S::Ok, S::Error> {
    out.collect_seq(members.values())
}

pub(super) fn apply(grade: &mut Grade, entry: &Entry, late: Late) {
    let decision = &entry.decision;
    let Grade { points, adjustments, notes, .. } = grade;
    let mut note = |text: String| notes.push(text.into());
    match &decision.excuse {
        Some(reason) if grade.late => note(format!("its lateness is excused: {reason}")),
        Some(_) => note("an override excuses it, but it is not marked late".into()),
        None => {}
    }
    adjustments.late_excused = grade.late && decision.excuse.is_some();
    if let Some(set) = &decision.points {
        let earned = points.map_or("none".into(), |points| points.to_string());
        note(format!(
            "an override sets its points to {}, from {earned}: {}",
            set.points, set.reason
        ));
        (*points, adjustments.set_points) = (Some(set.points), Some(set.clone()));
    } else if let Some(points) = points.as_mut().filter(|_| grade.late && decision.excuse.is_none())
    {
        adjustments.late_penalty = Some(late.penalty(*points, entry.days_late.unwrap_or(1)))
            .filter(|&penalty| penalty > 0.0);
        *points = hundredths(*points - adjustments.late_penalty.unwrap_or(0.0));
    }
    for SetPoints { name, points, reason } in decision.member_points.values() {
        note(format!("an override gives its member {name} {points} points: {reason}"));
    }
    if grade.late && !entry.extended.is_empty() {
        note("it is late only for some of its members, since the others had more time".into());
    }
    adjustments.member_overrides = decision.member_points.clone();
    (adjustments.extended, adjustments.is_late_unranked) = (entry.extended.clone(), !late.ranked);
}

impl Grade {
    /// As it is for one member.
    pub(super) fn for_member(&self, person: PersonId) -> Grade {
        let mut own = self.clone();
        if self.adjustments.extended.contains(&person) {
            let penalty = own.adjustments.late_penalty.take().unwrap_or(0.0);
            (own.late, own.points) = (false, own.points.map(|points| hundredths(points + penalty)));
        } else if self.counts_as_late() && self.adjustments.is_late_unranked {
            (own.rank, own.extra_credit) = (None, own.extra_credit.map(|_| 0.0));
        }
        if let Some(set) = self.adjustments.member_overrides.get(&person) {
            (own.points, own.adjustments.late_penalty) = (Some(set.points), None);
            own.adjustments.set_points = Some(set.clone());
        }
        own
    }

    pub(super) fn counts_as_late(&self) -> bool {
        self.late && !self.adjustments.late_excused
    }
}
