//! A gradebook that was filled in, and what the instructor should know of it.

use serde::Serialize;

use crate::grade::GradeReport;
use crate::import::lms::System;

/// The JSON of a class's grades.
#[derive(Serialize)]
pub struct Document<'a> {
    #[serde(flatten)]
    pub report: &'a GradeReport,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gradebook: Option<&'a FilledGradebook>,
}

#[derive(Serialize)]
pub struct FilledGradebook {
    pub students_without_submission: Vec<String>,
    pub submissions_without_student: Vec<String>,
    #[serde(flatten)]
    pub remarks: Remarks,
    #[serde(skip)]
    pub files: Files,
}

impl FilledGradebook {
    /// The lists that are not empty, each under its title.
    pub fn lists(&self) -> Vec<(&'static str, &[String])> {
        let mut lists = self.remarks.lists().to_vec();
        lists.insert(
            0,
            ("Students without a submission, left as they were", &self.students_without_submission),
        );
        lists.insert(2, ("Submissions without a student", &self.submissions_without_student));
        lists.into_iter().filter(|(_, names)| !names.is_empty()).collect()
    }
}

impl Remarks {
    pub(super) fn lists(&self) -> [(&'static str, &[String]); 10] {
        [
            (
                "Reopened, so the download lacks their earlier attempt; left as they were",
                &self.reopened,
            ),
            ("Not graded, left as they were", &self.not_graded),
            ("Needing a decision, left as they were", &self.undecided),
            ("Graded on a draft, which was never submitted", &self.drafts),
            ("Locked in Moodle, left as they were", &self.locked),
            ("Excused, left as they were", &self.excused),
            ("Had another grade, which was kept", &self.kept),
            ("Had another grade, which was replaced", &self.replaced),
            ("Had a comment of yours, which was kept", &self.commented),
            (
                "Moodle may skip these, unless you tick \"Allow updating records that have been modified more recently\"",
                &self.at_risk,
            ),
        ]
    }
}

/// Students, by what the instructor should know of their cells.
#[derive(Default, Serialize)]
pub struct Remarks {
    /// Left as they were, until the instructor decides.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub undecided: Vec<String>,
    /// Filled in from work that was never submitted.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub drafts: Vec<String>,
    /// Left as they were, since Moodle's import would skip the grade and take the comment.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub locked: Vec<String>,
    /// Their cell holds another grade, which stays.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub kept: Vec<String>,
    /// They were given another attempt, and did not use it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub reopened: Vec<String>,
    /// Moodle has a date for their grade, and may take the worksheet for older than that.
    #[serde(skip)]
    pub at_risk: Vec<String>,
    /// Left as they were, for a cause that is not the student's.
    #[serde(skip)]
    pub not_graded: Vec<String>,
    /// Their `EX` was kept.
    #[serde(skip)]
    pub excused: Vec<String>,
    /// They held another grade.
    #[serde(skip)]
    pub replaced: Vec<String>,
    /// The instructor's own comment was kept.
    #[serde(skip)]
    pub commented: Vec<String>,
}

/// The files for the course system, and what is in them.
pub struct Files {
    pub system: System,
    pub csv: Vec<u8>,
    /// The title of the column that was filled; `None` if only extra credit was.
    pub column: Option<String>,
    /// What the column is out of, if the file says.
    pub maximum: Option<f64>,
    pub cells: usize,
    /// Those of them that did not hold the same grade already.
    pub changed_cells: usize,
    pub extra_credit: Option<ExtraCredit>,
}

pub enum ExtraCredit {
    /// In the gradebook, under this title.
    Column(String),
    /// For Moodle's import of grades, with the most that anyone gets.
    File { csv: Vec<u8>, most: f64 },
    /// Why there is no such file.
    Withheld(&'static str),
}
