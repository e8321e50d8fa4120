//! Who changed what, and when. A line is written in the transaction of its change, and is never removed.

use serde::Serialize;

use super::{COURSE, Db, TeamId};
use crate::clock::{self, Millis};
use crate::error::Result;

/// One of the staff, as the log calls them.
#[derive(Clone)]
pub(crate) struct Author(pub String);

#[derive(Serialize)]
pub(crate) struct LogLine {
    pub id: i64,
    #[serde(serialize_with = "clock::serialize")]
    time: Millis,
    author: String,
    /// `None` for the whole course, and for a lab that was removed.
    lab: Option<String>,
    text: String,
}

impl Db<'_> {
    pub(crate) fn log(&self, author: &Author, team: Option<TeamId>, text: &str) -> Result<()> {
        let sql = "INSERT INTO log (lab, team, time, author, text) VALUES (?, ?, ?, ?, ?)";
        self.run(sql, (self.1, team, clock::now(), &author.0, text)).map(drop)
    }

    pub(crate) fn log_for_course(&self, author: &Author, text: &str) -> Result<()> {
        self.of_lab(COURSE).log(author, None, text)
    }

    /// Of all labs, newest first: those before that number which have these words.
    pub(crate) fn log_lines(
        &self,
        team: Option<TeamId>,
        words: &str,
        before: i64,
        most: usize,
    ) -> Result<Vec<LogLine>> {
        let sql = "SELECT log.id, time, author, name, text FROM log LEFT JOIN labs ON labs.id = lab
            WHERE (?1 IS NULL OR team = ?1) AND log.id < ?3 AND instr(lower(author || ' ' || coalesce(name, '') || ' ' || text), lower(?2))
            ORDER BY log.id DESC LIMIT ?4";
        self.all(sql, (team, words, before, most as i64), |row| {
            let (id, time, author, lab, text) = row.try_into()?;
            Ok(LogLine { id, time, author, lab, text })
        })
    }
}
