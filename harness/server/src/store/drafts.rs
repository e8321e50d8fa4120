//! The text in each team's editor, and the texts that it replaced.

use rusqlite::Row;
use serde::Serialize;

use super::{Db, TeamId};
use crate::clock::{self, Millis};
use crate::error::Result;

const MAX_SET_ASIDE: i64 = 30;

#[derive(Default, Serialize)]
pub(crate) struct Draft {
    /// It rises with each save, from 0 for the starter. For one that was set aside, its id.
    pub revision: i64,
    pub text: String,
    pub author: String,
    pub time: Millis,
}

fn draft(row: &Row<'_>) -> rusqlite::Result<Draft> {
    Ok(Draft { revision: row.get(0)?, text: row.get(1)?, author: row.get(2)?, time: row.get(3)? })
}

impl Db<'_> {
    pub(crate) fn draft(&self, team: TeamId, starter: &str) -> Result<Draft> {
        let sql = "SELECT revision, text, author, time FROM drafts WHERE team = ?";
        let saved = self.first(sql, [team], draft)?;
        Ok(saved.unwrap_or_else(|| Draft { text: starter.into(), ..Draft::default() }))
    }

    pub(crate) fn save_draft(&self, team: TeamId, draft: &Draft) -> Result<()> {
        let Draft { revision, text, author, time } = draft;
        self.run("REPLACE INTO drafts VALUES (?, ?, ?, ?, ?)", (team, revision, text, author, time))
            .map(drop)
    }

    pub(crate) fn set_aside(&self, team: TeamId, text: &str, author: &str) -> Result<()> {
        self.keep_text(team, text, author, false)
    }

    /// For a text that a teammate goes on with. These never push out the others.
    pub(crate) fn keep_before_edit(&self, team: TeamId, draft: &Draft) -> Result<()> {
        self.keep_text(team, &draft.text, &draft.author, true)
    }

    fn keep_text(&self, team: TeamId, text: &str, author: &str, was_continued: bool) -> Result<()> {
        let sql = "DELETE FROM set_aside WHERE team = ? AND text = ? AND was_continued >= ?";
        self.run(sql, (team, text, was_continued))?;
        self.run(
            "INSERT INTO set_aside (team, text, author, time, was_continued) VALUES (?, ?, ?, ?, ?)",
            (team, text, author, clock::now(), was_continued),
        )?;
        let sql = "DELETE FROM set_aside WHERE id IN
            (SELECT id FROM set_aside WHERE team = ? AND was_continued = ? ORDER BY id DESC LIMIT -1 OFFSET ?)";
        self.run(sql, (team, was_continued, MAX_SET_ASIDE)).map(drop)
    }

    /// The draft is set aside if the other team has one of its own.
    pub(crate) fn move_drafts(&self, from: TeamId, to: TeamId) -> Result<()> {
        self.run("UPDATE set_aside SET team = ? WHERE team = ?", (to, from))?;
        self.run("UPDATE OR IGNORE drafts SET team = ? WHERE team = ?", (to, from))?;
        let sql = "DELETE FROM drafts WHERE team = ? RETURNING revision, text, author, time";
        self.all(sql, [from], draft)?
            .iter()
            .try_for_each(|left| self.set_aside(to, &left.text, &left.author))
    }

    /// Newest first.
    pub(crate) fn drafts_set_aside(&self, team: TeamId) -> Result<Vec<Draft>> {
        let sql = "SELECT id, text, author, time FROM set_aside WHERE team = ? ORDER BY id DESC";
        self.all(sql, [team], draft)
    }
}
