//! Long work that has been asked for.

use rusqlite::Row;

use super::{Author, Db, LabId};
use crate::error::{Result, refusal};

pub(crate) struct Job {
    pub id: i64,
    pub lab: LabId,
    /// JSON.
    pub work: String,
    pub author: Author,
    /// How often it has been begun.
    pub starts: u32,
    pub failure: Option<String>,
}

fn job(row: &Row<'_>) -> rusqlite::Result<Job> {
    let (id, lab, work, author, starts, failure) = row.try_into()?;
    Ok(Job { id, lab, work, author: Author(author), starts, failure })
}

impl Db<'_> {
    pub(crate) fn job(&self) -> Result<Option<Job>> {
        self.first("SELECT * FROM jobs WHERE lab = ?", [self.1], job)
    }

    /// Of all labs.
    pub(crate) fn oldest_job(&self) -> Result<Option<Job>> {
        self.first("SELECT * FROM jobs WHERE failure IS NULL ORDER BY id", [], job)
    }

    /// It takes the place of one that has failed.
    pub(crate) fn add_job(&self, work: &str, author: &Author) -> Result<()> {
        self.run(
            "REPLACE INTO jobs (lab, work, author) VALUES (?, ?, ?)",
            (self.1, work, &author.0),
        )
        .map(drop)
    }

    pub(crate) fn note_start(&self, job: &Job) -> Result<()> {
        self.run("UPDATE jobs SET starts = starts + 1 WHERE id = ?", [job.id]).map(drop)
    }

    pub(crate) fn note_failure(&self, job: &Job, failure: &str) -> Result<()> {
        self.run("UPDATE jobs SET failure = ? WHERE id = ?", (failure, job.id)).map(drop)
    }

    /// An error if it was cancelled, so that its results are not stored.
    pub(crate) fn end_job(&self, job: &Job) -> Result<()> {
        match self.run("DELETE FROM jobs WHERE id = ?", [job.id])? {
            0 => Err(refusal!(CONFLICT, "it was cancelled")),
            _ => Ok(()),
        }
    }
}
