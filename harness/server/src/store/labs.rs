//! The course's labs, and their settings.

use std::collections::BTreeMap;

use rusqlite::Row;
use tank_core::text::folded;

use super::Db;
use crate::clock::{self, Millis};
use crate::error::{Result, refusal};

pub(crate) type LabId = i64;

/// Stands for a lab in what belongs to none.
pub(crate) const COURSE: LabId = 0;
/// It is the one that a route without a lab's name means, so it is never removed.
pub(crate) const FIRST_LAB: LabId = 1;
const MAX_LABS: i64 = 200;

#[derive(Clone, PartialEq)]
pub(crate) struct Settings {
    pub id: LabId,
    pub name: String,
    pub ladder_seed: String,
    pub origin: String,
    /// `None` until a start has noted it.
    pub game: Option<String>,
    pub zone: String,
    pub opens: Option<Millis>,
    pub deadline: Option<Millis>,
    pub is_hidden: bool,
    /// Whether it takes no more hand-ins, except under an extension.
    pub is_closed: bool,
    /// Whether it takes none at all, and its ladder rests.
    pub is_finished: bool,
    /// Whether students see its final.
    pub is_published: bool,
    /// Whether they see their grades.
    pub is_released: bool,
}

impl Settings {
    /// Whether students can see it.
    pub(crate) fn is_open(&self) -> bool {
        !self.is_hidden && self.opens.is_none_or(|opens| opens <= clock::now())
    }
}

fn settings(row: &Row<'_>) -> rusqlite::Result<Settings> {
    Ok(Settings {
        id: row.get("id")?,
        name: row.get("name")?,
        ladder_seed: row.get("ladder_seed")?,
        origin: row.get("origin")?,
        game: row.get("game")?,
        zone: row.get("zone")?,
        opens: row.get("opens")?,
        deadline: row.get("deadline")?,
        is_hidden: row.get("is_hidden")?,
        is_closed: row.get("is_closed")?,
        is_finished: row.get("is_finished")?,
        is_published: row.get("is_published")?,
        is_released: row.get("is_released")?,
    })
}

impl Db<'_> {
    pub(super) fn start_course(&self, seed: &str) -> Result<()> {
        self.run("INSERT OR IGNORE INTO course (id, cookie_seed) VALUES (1, ?)", [seed])?;
        let sql = "INSERT OR IGNORE INTO labs (id, name, name_key, ladder_seed) VALUES (?, 'lab-1', 'lab-1', ?)";
        self.run(sql, (FIRST_LAB, seed)).map(drop)
    }

    pub(crate) fn cookie_seed(&self) -> Result<String> {
        Ok(self.first("SELECT cookie_seed FROM course", [], |row| row.get(0))?.unwrap_or_default())
    }

    pub(crate) fn class_code(&self) -> Result<Option<String>> {
        Ok(self.first("SELECT class_code FROM course", [], |row| row.get(0))?.flatten())
    }

    pub(crate) fn set_class_code(&self, code: Option<&str>) -> Result<()> {
        self.run("UPDATE course SET class_code = ?", [code]).map(drop)
    }

    /// Oldest first.
    pub(crate) fn labs(&self) -> Result<Vec<Settings>> {
        self.all("SELECT * FROM labs ORDER BY id", [], settings)
    }

    pub(crate) fn lab_named(&self, name: &str) -> Result<Option<Settings>> {
        self.first("SELECT * FROM labs WHERE name_key = ?", [folded(name)], settings)
    }

    pub(crate) fn settings(&self) -> Result<Settings> {
        let found = self.first("SELECT * FROM labs WHERE id = ?", [self.1], settings)?;
        found.ok_or_else(|| refusal!(NOT_FOUND, "this lab has been removed"))
    }

    /// Gives them as they are afterwards.
    pub(crate) fn change_settings(&self, change: impl FnOnce(&mut Settings)) -> Result<Settings> {
        let mut own = self.settings()?;
        change(&mut own);
        self.check_name_is_free(&own.name)?;
        let sql = "UPDATE labs SET name = ?, name_key = ?, origin = ?, game = ?, zone = ?, opens = ?, deadline = ?,
            is_hidden = ?, is_closed = ?, is_finished = ?, is_published = ?, is_released = ? WHERE id = ?";
        let Settings { name, origin, game, zone, opens, deadline, is_hidden, is_closed, .. } = &own;
        let values = (
            name,
            folded(name),
            origin,
            game,
            zone,
            opens,
            deadline,
            is_hidden,
            is_closed,
            own.is_finished,
            own.is_published,
            own.is_released,
            self.1,
        );
        self.run(sql, values).map(|_| own)
    }

    pub(crate) fn check_name_is_free(&self, name: &str) -> Result<()> {
        match self.lab_named(name)? {
            Some(other) if other.id != self.1 => {
                Err(refusal!(CONFLICT, "another lab is called {name}; choose another name"))
            }
            _ => Ok(()),
        }
    }

    /// It has the course's current teams, and the time zone of the latest lab.
    pub(crate) fn add_lab(&self, name: &str, ladder_seed: &str) -> Result<Self> {
        self.of_lab(COURSE).check_name_is_free(name)?;
        if self.count("SELECT count(*) FROM labs", [])? >= MAX_LABS {
            return Err(refusal!(
                CONFLICT,
                "a course holds at most {MAX_LABS} labs; start another folder for the next term"
            ));
        }
        let sql = "INSERT INTO labs (name, name_key, ladder_seed, zone) SELECT ?, ?, ?, zone FROM labs ORDER BY id DESC LIMIT 1";
        self.run(sql, (name, folded(name), ladder_seed))?;
        let new = self.of_lab(self.0.last_insert_rowid());
        new.copy_teams(self.count("SELECT teams_lab FROM course", [])?)?;
        Ok(new)
    }

    /// From now on, a new lab starts with this one's teams.
    pub(crate) fn note_change_of_teams(&self) -> Result<()> {
        self.run("UPDATE course SET teams_lab = ?", [self.1]).map(drop)
    }

    /// For one in which no student has worked.
    pub(crate) fn remove_lab(&self) -> Result<()> {
        for table in ["versions", "drafts", "set_aside", "ranks"] {
            self.run(
                &format!("DELETE FROM {table} WHERE team IN (SELECT id FROM teams WHERE lab = ?)"),
                [self.1],
            )?;
        }
        for table in
            ["places", "decisions", "teams", "section_deadlines", "pairings", "documents", "jobs"]
        {
            self.run(&format!("DELETE FROM {table} WHERE lab = ?"), [self.1])?;
        }
        self.run("DELETE FROM labs WHERE id = ?", [self.1])?;
        self.run(
            "UPDATE course SET teams_lab = (SELECT max(id) FROM labs) WHERE teams_lab = ?",
            [self.1],
        )
        .map(drop)
    }

    pub(crate) fn section_deadlines(&self) -> Result<BTreeMap<String, Millis>> {
        let sql = "SELECT section, deadline FROM section_deadlines WHERE lab = ?";
        Ok(self.all(sql, [self.1], |row| row.try_into())?.into_iter().collect())
    }

    /// With `None`, the section has the lab's own again.
    pub(crate) fn set_section_deadline(
        &self,
        section: &str,
        deadline: Option<Millis>,
    ) -> Result<()> {
        match deadline {
            Some(time) => {
                self.run("REPLACE INTO section_deadlines VALUES (?, ?, ?)", (self.1, section, time))
            }
            None => self.run(
                "DELETE FROM section_deadlines WHERE lab = ? AND section = ?",
                (self.1, section),
            ),
        }
        .map(drop)
    }
}
