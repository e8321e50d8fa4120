//! A student's feedback as data, for a page. It has nothing that comes from the secret seed but counts.

use serde::{Deserialize, Serialize};

use super::Feedback;
use crate::class::Person;
use crate::grade::{GradeReport, explain};

#[derive(Serialize, Deserialize)]
pub struct ShownGrade {
    pub points: Option<f64>,
    pub points_possible: f64,
    pub extra_credit: Option<f64>,
    /// The grade and what led to it, in a few sentences.
    pub feedback: Vec<String>,
    /// Lines that are set out in columns.
    pub details: Vec<String>,
    pub advice: Vec<String>,
    /// The number of a match of the lab on the public seed: one that was not won, if there is one.
    pub match_to_watch: Option<u32>,
}

impl ShownGrade {
    pub fn of_absence(person: &Person, points_possible: f64) -> Self {
        let (feedback, (details, advice)) =
            (vec![Feedback::of_absence(person).points], Default::default());
        ShownGrade {
            points: None,
            points_possible,
            extra_credit: None,
            feedback,
            details,
            advice,
            match_to_watch: None,
        }
    }
}

impl GradeReport {
    /// The report must have been made with feedback. `None` if this person has no grade.
    pub fn shown_to(&self, person: &Person) -> Option<ShownGrade> {
        let (grade, practice) =
            (self.of_person(person.id)?, &self.practices[self.people[&person.id]]);
        let Feedback { points, summary, details, .. } =
            Feedback::new(String::new(), None, self, &grade, None);
        let judgement = practice.as_ref().map(|practice| &practice.judgement);
        let advice = judgement.into_iter().flat_map(|own| {
            let mut hints = Vec::new();
            for hint in own.causes.iter().map(|same| explain::hint(own, same)) {
                hints.extend(Some(hint).filter(|hint| !hint.is_empty() && !hints.contains(hint)));
            }
            own.advice.iter().cloned().chain(hints.into_iter().map(Into::into))
        });
        Some(ShownGrade {
            points: grade.points,
            points_possible: self.points_possible,
            extra_credit: grade.extra_credit,
            feedback: [vec![points], summary].concat(),
            details,
            advice: advice.collect(),
            match_to_watch: judgement
                .map(|own| own.causes.first().map_or(0, |same| same.examples[0])),
        })
    }
}
