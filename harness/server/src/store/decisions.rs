//! What the staff have decided about a team's or a student's grade.

use rusqlite::Row;
use serde::Serialize;

use super::{Db, Member, TeamId};
use crate::clock::{self, Millis};
use crate::error::{Result, refusal};

const MAX_DECISIONS: i64 = 50_000;

/// The table's comments say whom each part is for.
#[derive(Clone, Default, PartialEq, Serialize)]
pub(crate) struct Decision {
    pub id: i64,
    pub team: Option<TeamId>,
    pub version: Option<u32>,
    #[serde(rename = "late_excused")]
    pub is_excused: bool,
    pub member: Option<i64>,
    pub key: Option<String>,
    pub points: Option<f64>,
    /// For the student. The reason is only for the staff.
    pub comment: String,
    pub subject: String,
    pub reason: String,
    pub is_from_sheet: bool,
    pub author: String,
    #[serde(serialize_with = "clock::serialize")]
    pub time: Millis,
}

impl Decision {
    /// One who was removed and added again has a new number, and their old team.
    pub(crate) fn is_about(&self, member: &Member) -> bool {
        self.member == Some(member.id)
            || (self.team == Some(member.team) && self.key.as_ref() == Some(&member.key))
    }

    /// Otherwise it is only a comment.
    pub(crate) fn changes_grade(&self) -> bool {
        self.points.is_some() || self.version.is_some() || self.is_excused
    }

    /// What it sets, for the log.
    pub(crate) fn words(&self) -> String {
        let parts = [
            self.points.map(|points| format!("{points} points")),
            self.version.map(|number| format!("version {number} counts")),
            self.is_excused.then(|| "lateness is excused".into()),
            (!self.comment.is_empty()).then(|| format!("the comment \"{}\"", self.comment)),
        ];
        let reason =
            if self.reason.is_empty() { String::new() } else { format!(" ({})", self.reason) };
        format!(
            "{}: {}{reason}",
            self.subject,
            Vec::from_iter(parts.into_iter().flatten()).join(", ")
        )
    }
}

fn decision(row: &Row<'_>) -> rusqlite::Result<Decision> {
    Ok(Decision {
        id: row.get("id")?,
        team: row.get("team")?,
        version: row.get("version")?,
        is_excused: row.get("is_excused")?,
        member: row.get("member")?,
        key: row.get("key")?,
        points: row.get("points")?,
        comment: row.get("comment")?,
        subject: row.get("subject")?,
        reason: row.get("reason")?,
        is_from_sheet: row.get("is_from_sheet")?,
        author: row.get("author")?,
        time: row.get("time")?,
    })
}

impl Db<'_> {
    /// Oldest first.
    pub(crate) fn decisions(&self) -> Result<Vec<Decision>> {
        self.all("SELECT * FROM decisions WHERE lab = ? ORDER BY id", [self.1], decision)
    }

    /// Gives it with its number and its time.
    pub(crate) fn add_decision(&self, decision: Decision) -> Result<Decision> {
        if self.count("SELECT count(*) FROM decisions", [])? >= MAX_DECISIONS {
            return Err(refusal!(
                CONFLICT,
                "a course holds at most {MAX_DECISIONS} decisions; withdraw those that no longer count"
            ));
        }
        let (
            time,
            Decision {
                team,
                version,
                is_excused,
                member,
                key,
                points,
                comment,
                subject,
                reason,
                is_from_sheet,
                author,
                ..
            },
        ) = (clock::now(), &decision);
        let values = (
            self.1,
            team,
            version,
            is_excused,
            member,
            key,
            points,
            comment,
            subject,
            reason,
            is_from_sheet,
            author,
            time,
        );
        self.run(
            "INSERT INTO decisions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            values,
        )?;
        Ok(Decision { id: self.0.last_insert_rowid(), time, ..decision })
    }

    pub(crate) fn remove_decision(&self, id: i64) -> Result<Decision> {
        let removed = self.first(
            "DELETE FROM decisions WHERE lab = ? AND id = ? RETURNING *",
            (self.1, id),
            decision,
        )?;
        removed.ok_or_else(|| {
            refusal!(
                NOT_FOUND,
                "there is no decision number {id}; it may have been withdrawn already"
            )
        })
    }
}
