//! What grading finds, and the same as a spreadsheet.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use tank_games::{Game, Seed};

use super::feedback::Practice;
use super::{Adjustments, Feedback, Flag};
use crate::bots::Rejection;
use crate::class::{EntryId, Note, PersonId};
use crate::error::Result;
use crate::matches::Judgement;
use crate::sheet;
use crate::text::spreadsheet_cell;

#[derive(Serialize)]
pub struct GradeReport {
    pub game: Game,
    pub seed: Seed,
    pub points_possible: f64,
    /// In byte order of name.
    pub grades: Vec<Grade>,
    pub flags: Vec<Flag>,
    /// For each person who has a grade, its place in `grades`.
    #[serde(skip)]
    pub(super) people: BTreeMap<PersonId, usize>,
    /// One for each student, if that was asked for.
    #[serde(skip)]
    pub feedback: Vec<Feedback>,
    /// What that is made from, by grade.
    #[serde(skip)]
    pub(super) practices: Vec<Option<Arc<Practice>>>,
    /// For a file that may play.
    #[serde(skip)]
    pub admitted_points: f64,
    /// The lab's opponent, its matches, and how many of them must be won.
    #[serde(skip)]
    pub opponent: Option<String>,
    #[serde(skip)]
    pub matches: u32,
    #[serde(skip)]
    pub wins_needed: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Passed,
    Failed,
    Refused,
    NotGraded,
    /// Several bots have as good a claim to count, and they do not earn the same.
    Undecided,
}

/// How an entry did at one line of the rubric.
#[derive(Clone, Debug, Serialize)]
pub struct TaskResult {
    /// All zeros if it did not play.
    #[serde(flatten)]
    pub judgement: Judgement,
    pub status: Status,
    /// Why it did not play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    pub goal: String,
    /// What passing earns.
    #[serde(skip)]
    pub worth: f64,
    /// What `reason` is made from.
    #[serde(skip)]
    pub rejection: Option<Rejection>,
}

impl TaskResult {
    pub(super) fn has_no_result(&self) -> bool {
        matches!(self.status, Status::NotGraded | Status::Undecided)
    }

    pub fn earned(&self) -> f64 {
        if self.judgement.passed { self.worth } else { 0.0 }
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Grade {
    #[serde(skip)]
    pub entry: EntryId,
    pub name: String,
    #[serde(flatten)]
    pub lab: TaskResult,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub challenges: Vec<TaskResult>,
    /// `None` if it was not graded, or is undecided.
    pub points: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rank: Option<usize>,
    /// `None` without a run to take ranks from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extra_credit: Option<f64>,
    pub late: bool,
    pub file: String,
    pub sha256: Option<String>,
    pub notes: Vec<Note>,
    /// Different bots have as good a claim to count.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub needs_decision: bool,
    #[serde(skip)]
    pub rival_files: Vec<String>,
    #[serde(flatten)]
    pub adjustments: Adjustments,
}

impl Status {
    pub fn word(self) -> &'static str {
        match self {
            Status::Passed => "passed",
            Status::Failed => "failed",
            Status::Refused => "refused",
            Status::NotGraded => "not graded",
            Status::Undecided => "undecided",
        }
    }
}

impl Grade {
    /// Its files are bots, but none plays the lab's game.
    pub(super) fn is_for_other_game(&self) -> bool {
        matches!(self.lab.rejection, Some(Rejection::OtherGame { .. }))
    }

    /// The lab, then the challenges.
    pub fn tasks(&self) -> impl Iterator<Item = &TaskResult> {
        std::iter::once(&self.lab).chain(&self.challenges)
    }

    pub fn why_not_graded(&self) -> &str {
        let failure = self.tasks().find(|attempt| attempt.has_no_result());
        failure.and_then(|attempt| attempt.reason.as_deref()).unwrap_or_default()
    }
}

const HEADER: [&str; 18] = [
    "name",
    "passed",
    "status",
    "points",
    "extra_credit",
    "rank",
    "late",
    "matches",
    "wins",
    "draws",
    "losses",
    "challenges_passed",
    "reason",
    "notes",
    "flags",
    "file",
    "sha256",
    "appeal",
];

impl GradeReport {
    /// Their entry's grade, with their own points. `None` if nothing was handed in or set for them.
    pub fn of_person(&self, person: PersonId) -> Option<Grade> {
        Some(self.grades[*self.people.get(&person)?].for_member(person))
    }

    /// `appeal` gives the command that repeats a row.
    pub fn to_csv(&self, appeal: impl Fn(&Grade) -> String) -> Result<Vec<u8>> {
        let GradeReport { grades, flags, .. } = self;
        fn or_empty(value: Option<impl ToString>) -> String {
            value.map(|value| value.to_string()).unwrap_or_default()
        }
        let row = |grade: &Grade| {
            let played = &grade.lab.judgement;
            let passed = grade.challenges.iter().filter(|attempt| attempt.judgement.passed);
            let own_flags = flags.iter().filter(|flag| flag.names().contains(&grade.name));
            let penalty = grade
                .adjustments
                .late_penalty
                .map(|points| format!("lateness took off {points} points"));
            let cells: [String; HEADER.len()] = [
                grade.name.clone(),
                played.passed.to_string(),
                grade.lab.status.word().into(),
                or_empty(grade.points),
                or_empty(grade.extra_credit),
                or_empty(grade.rank),
                grade.late.to_string(),
                played.matches.to_string(),
                played.wins.to_string(),
                played.draws.to_string(),
                played.losses.to_string(),
                passed.map(|attempt| attempt.goal.as_str()).collect::<Vec<_>>().join(", "),
                or_empty(grade.lab.reason.as_ref()),
                Vec::from_iter(grade.notes.iter().map(|note| note.text.clone()).chain(penalty))
                    .join(". "),
                own_flags.map(|flag| flag.words_for(&grade.name)).collect::<Vec<_>>().join(", "),
                grade.file.clone(),
                or_empty(grade.sha256.as_ref()),
                appeal(grade),
            ];
            cells.map(|cell| spreadsheet_cell(&cell))
        };
        sheet::write(&HEADER, grades.iter().map(row))
    }
}
