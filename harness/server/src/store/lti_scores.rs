//! The columns and the cells of a course system's gradebook that belong to a lab.

use rusqlite::Row;
use serde::Serialize;

use super::{Db, LabId};
use crate::clock::Millis;
use crate::error::Result;

/// In the order in which the instructor should see them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ScoreState {
    Failed,
    /// The cell is left as it is.
    Kept,
    /// It is sent once the instructor says so.
    Planned,
    Waiting,
    /// The cell was read, and has the grade.
    Confirmed,
}

const STATES: [(ScoreState, &str); 5] = [
    (ScoreState::Failed, "failed"),
    (ScoreState::Kept, "kept"),
    (ScoreState::Planned, "planned"),
    (ScoreState::Waiting, "waiting"),
    (ScoreState::Confirmed, "confirmed"),
];

/// The table's own comments say what the fields are.
#[derive(Clone, Serialize)]
pub(crate) struct Score {
    pub course: i64,
    #[serde(skip)]
    pub lab: LabId,
    pub account: i64,
    #[serde(rename = "extra_credit")]
    pub is_extra: bool,
    pub state: ScoreState,
    pub points: Option<f64>,
    pub maximum: f64,
    pub held: Option<f64>,
    #[serde(skip)]
    pub confirmed: Option<f64>,
    #[serde(skip)]
    pub posted: Option<f64>,
    pub note: String,
    pub tries: u32,
    #[serde(skip)]
    pub due: Millis,
}

impl Score {
    pub(crate) fn new(course: i64, lab: LabId, account: i64, is_extra: bool, maximum: f64) -> Self {
        let (points, held, confirmed, posted, note, tries, due) = Default::default();
        Score {
            course,
            lab,
            account,
            is_extra,
            state: ScoreState::Planned,
            points,
            maximum,
            held,
            confirmed,
            posted,
            note,
            tries,
            due,
        }
    }
}

fn score(row: &Row<'_>) -> rusqlite::Result<Score> {
    let (
        course,
        lab,
        account,
        is_extra,
        word,
        points,
        maximum,
        held,
        confirmed,
        posted,
        note,
        tries,
        due,
    ) = row.try_into()?;
    let is_own = |(_, own): &(ScoreState, &str)| String::eq(&word, own);
    let state = STATES.into_iter().find(is_own).map_or(ScoreState::Failed, |(state, _)| state);
    Ok(Score {
        course,
        lab,
        account,
        is_extra,
        state,
        points,
        maximum,
        held,
        confirmed,
        posted,
        note,
        tries,
        due,
    })
}

/// The addresses of columns that may be a lab's.
pub(crate) struct KnownColumns {
    pub stored: Option<String>,
    pub of_activity: Option<String>,
}

impl Db<'_> {
    pub(crate) fn known_columns(&self, course: i64, is_extra: bool) -> Result<KnownColumns> {
        let sql = "SELECT url FROM lti_activities WHERE course = ? AND lab = ? AND NOT ?";
        let of_activity = self.first(sql, (course, self.1, is_extra), |row| row.get(0))?;
        Ok(KnownColumns { stored: self.column(course, is_extra)?, of_activity })
    }

    pub(crate) fn note_activity(&self, course: i64, column: &str) -> Result<()> {
        self.run("REPLACE INTO lti_activities VALUES (?, ?, ?)", (course, self.1, column)).map(drop)
    }

    /// `None` if the lab has no column for its grades, and empty if that has no known title.
    pub(crate) fn column_title(&self, course: i64) -> Result<Option<String>> {
        let sql = "SELECT title FROM lti_columns WHERE course = ? AND lab = ? AND NOT is_extra";
        self.first(sql, (course, self.1), |row| row.get(0))
    }

    pub(crate) fn set_column_title(&self, course: i64, url: &str, title: &str) -> Result<()> {
        let sql = "UPDATE lti_columns SET title = ? WHERE course = ? AND url = ?";
        self.run(sql, (title, course, url)).map(drop)
    }

    pub(crate) fn column(&self, course: i64, is_extra: bool) -> Result<Option<String>> {
        let sql = "SELECT url FROM lti_columns WHERE course = ? AND lab = ? AND is_extra = ?";
        self.first(sql, (course, self.1, is_extra), |row| row.get(0))
    }

    pub(crate) fn lab_of_column(&self, course: i64, url: &str) -> Result<Option<LabId>> {
        self.first(
            "SELECT lab FROM lti_columns WHERE course = ? AND url = ?",
            (course, url),
            |row| row.get(0),
        )
    }

    /// Any other lab that had this column loses it.
    pub(crate) fn set_column(&self, course: i64, is_extra: bool, url: Option<&str>) -> Result<()> {
        match url {
            Some(url) => self.run(
                "REPLACE INTO lti_columns VALUES (?, ?, ?, ?, '')",
                (course, self.1, is_extra, url),
            ),
            None => self.run(
                "DELETE FROM lti_columns WHERE course = ? AND lab = ? AND is_extra = ?",
                (course, self.1, is_extra),
            ),
        }
        .map(drop)
    }

    /// Those of linked courses.
    pub(crate) fn scores(&self) -> Result<Vec<Score>> {
        let sql = "SELECT lti_scores.* FROM lti_scores JOIN lti_courses ON id = course WHERE lab = ? AND is_linked";
        self.all(sql, [self.1], score)
    }

    /// The same cell, as it is stored now.
    pub(crate) fn score_again(&self, own: &Score) -> Result<Option<Score>> {
        let sql = "SELECT * FROM lti_scores WHERE lab = ? AND course = ? AND account = ? AND is_extra = ?";
        self.first(sql, (own.lab, own.course, own.account, own.is_extra), score)
    }

    /// Of all labs, the one that is due first.
    pub(crate) fn next_score(&self) -> Result<Option<Score>> {
        self.first(
            "SELECT * FROM lti_scores WHERE state = 'waiting' ORDER BY due, rowid",
            [],
            score,
        )
    }

    pub(crate) fn remove_score(&self, own: &Score) -> Result<()> {
        let sql =
            "DELETE FROM lti_scores WHERE lab = ? AND course = ? AND account = ? AND is_extra = ?";
        self.run(sql, (own.lab, own.course, own.account, own.is_extra)).map(drop)
    }

    pub(crate) fn save_score(&self, own: &Score) -> Result<()> {
        let Score {
            course,
            lab,
            account,
            is_extra,
            points,
            maximum,
            held,
            confirmed,
            posted,
            note,
            tries,
            due,
            ..
        } = own;
        let values = (
            course,
            lab,
            account,
            is_extra,
            STATES[own.state as usize].1,
            points,
            maximum,
            held,
            confirmed,
            posted,
            note,
            tries,
            due,
        );
        self.run("REPLACE INTO lti_scores VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", values)
            .map(drop)
    }
}
