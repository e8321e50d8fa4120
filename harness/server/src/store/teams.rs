//! The teams of one lab.

use rusqlite::Row;
use serde::Serialize;
use tank_core::submissions::TeamName;
use tank_core::text::folded;

use super::{Db, LabId, Member};
use crate::clock::{self, Millis};
use crate::error::{Result, refusal};

pub(crate) type TeamId = i64;

const MAX_TEAMS: i64 = 2_000;

#[derive(Clone, Serialize)]
pub(crate) struct Team {
    pub id: TeamId,
    /// For the staff, and in the export.
    pub name: String,
    pub public_name: String,
    #[serde(serialize_with = "clock::serialize")]
    pub extension: Option<Millis>,
    #[serde(skip)]
    pub is_trial: bool,
}

fn team(row: &Row<'_>) -> rusqlite::Result<Team> {
    Ok(Team {
        id: row.get("id")?,
        name: row.get("name")?,
        public_name: row.get("public_name")?,
        extension: row.get("extension")?,
        is_trial: row.get("is_trial")?,
    })
}

impl Db<'_> {
    /// Those of students.
    pub(crate) fn teams(&self) -> Result<Vec<Team>> {
        self.all(
            "SELECT * FROM teams WHERE lab = ? AND NOT is_trial ORDER BY name_key",
            [self.1],
            team,
        )
    }

    /// Those that have a member. The others are neither on the ladder nor in the export.
    pub(crate) fn active_teams(&self) -> Result<Vec<Team>> {
        let sql = "SELECT * FROM teams WHERE lab = ? AND NOT is_trial AND id IN (SELECT team FROM places) ORDER BY name_key";
        self.all(sql, [self.1], team)
    }

    pub(crate) fn team(&self, id: TeamId) -> Result<Team> {
        self.first("SELECT * FROM teams WHERE lab = ? AND id = ?", [self.1, id], team)?
            .ok_or_else(|| refusal!(NOT_FOUND, "there is no team number {id} in this lab"))
    }

    /// The same, unless it is one of the staff's.
    pub(crate) fn student_team(&self, id: TeamId) -> Result<Team> {
        Some(self.team(id)?).filter(|team| !team.is_trial).ok_or_else(|| {
            refusal!(CONFLICT, "that is a trial of the staff's, which is neither ranked nor graded")
        })
    }

    pub(crate) fn team_named(&self, name: &str) -> Result<Option<Team>> {
        self.first(
            "SELECT * FROM teams WHERE lab = ? AND name_key = ? AND NOT is_trial",
            (self.1, folded(name)),
            team,
        )
    }

    pub(crate) fn team_shown_as(&self, name: &TeamName) -> Result<Option<Team>> {
        self.first(
            "SELECT * FROM teams WHERE lab = ? AND public_key = ? AND NOT is_trial",
            (self.1, name.key()),
            team,
        )
    }

    pub(crate) fn add_team(&self, name: &str, public: &TeamName) -> Result<Team> {
        if self.count("SELECT count(*) FROM teams WHERE lab = ? AND NOT is_trial", [self.1])?
            >= MAX_TEAMS
        {
            return Err(refusal!(
                CONFLICT,
                "a lab holds at most {MAX_TEAMS} teams; start another server for the rest"
            ));
        }
        let sql = "INSERT INTO teams (lab, name, name_key, public_name, public_key) VALUES (?, ?, ?, ?, ?)";
        self.run(sql, (self.1, name, folded(name), public.name(), public.key()))?;
        self.team(self.0.last_insert_rowid())
    }

    /// The one in which this member of the staff tries the lab. It is made when it is first needed.
    pub(crate) fn trial_team(&self, member: &Member) -> Result<TeamId> {
        if let team @ 1.. = self.member(member.id)?.team {
            return Ok(team);
        }
        // No name has a line end, so these keys are free.
        let sql = "INSERT INTO teams (lab, name, name_key, public_name, public_key, is_trial) VALUES (?, ?, ?3, 'your bot', ?3, 1)";
        self.run(sql, (self.1, &member.name, format!("\n{}", member.id)))?;
        let team = self.0.last_insert_rowid();
        self.place(member.id, team).map(|()| team)
    }

    /// With their members and their names, for a new lab.
    pub(super) fn copy_teams(&self, from: LabId) -> Result<()> {
        for Team { id, .. } in self.of_lab(from).active_teams()? {
            let sql = "INSERT INTO teams (lab, name, name_key, public_name, public_key)
                SELECT ?, name, name_key, public_name, public_key FROM teams WHERE id = ?";
            self.run(sql, [self.1, id])?;
            self.run(
                "INSERT INTO places SELECT ?, member, ? FROM places WHERE team = ?",
                [self.1, self.0.last_insert_rowid(), id],
            )?;
        }
        Ok(())
    }

    pub(crate) fn rename_team(&self, team: TeamId, name: &str) -> Result<()> {
        let sql = "UPDATE teams SET name = ?, name_key = ? WHERE id = ?";
        self.run(sql, (name, folded(name), team)).map(drop)
    }

    /// The names of those that have versions and no member.
    pub(crate) fn abandoned_teams(&self) -> Result<Vec<String>> {
        let sql = "SELECT name FROM teams WHERE lab = ? AND NOT is_trial
            AND id IN (SELECT team FROM versions EXCEPT SELECT team FROM places) ORDER BY name_key";
        self.all(sql, [self.1], |row| row.get(0))
    }

    pub(crate) fn set_public_name(&self, team: TeamId, name: &TeamName) -> Result<()> {
        let sql = "UPDATE teams SET public_name = ?, public_key = ? WHERE id = ?";
        self.run(sql, (name.name(), name.key(), team)).map(drop)
    }

    pub(crate) fn set_extension(&self, team: TeamId, until: Option<Millis>) -> Result<()> {
        self.run("UPDATE teams SET extension = ? WHERE id = ?", (until, team)).map(drop)
    }

    /// The latest of its members' sections, without any extension.
    pub(crate) fn deadline_of(&self, team: TeamId) -> Result<Option<Millis>> {
        Ok(Some(self.count("SELECT deadline FROM deadlines WHERE team = ?", [team])?)
            .filter(|&time| time < Millis::MAX))
    }

    /// The same, with it.
    pub(crate) fn due(&self, team: TeamId) -> Result<Option<Millis>> {
        let extension = self.team(team)?.extension;
        Ok(self.deadline_of(team)?.map(|deadline| deadline.max(extension.unwrap_or(0))))
    }

    /// Whether it has handed in or written anything.
    pub(crate) fn has_work(&self, team: TeamId) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM versions WHERE team = ?1) OR EXISTS (SELECT 1 FROM drafts WHERE team = ?1)";
        Ok(self.count(sql, [team])? > 0)
    }

    /// Whether any student has.
    pub(crate) fn has_any_work(&self) -> Result<bool> {
        let sql = "SELECT count(*) FROM teams WHERE lab = ? AND NOT is_trial AND id IN (SELECT team FROM versions UNION SELECT team FROM drafts)";
        Ok(self.count(sql, [self.1])? > 0)
    }

    /// A team that has work, an extension or a decision of its own is never removed.
    pub(crate) fn remove_if_unused(&self, team: TeamId) -> Result<()> {
        if !self.has_work(team)?
            && self.team(team)?.extension.is_none()
            && self.members_of(team)?.is_empty()
            && self
                .count("SELECT count(*) FROM decisions WHERE team = ? AND key IS NULL", [team])?
                == 0
        {
            self.run("DELETE FROM set_aside WHERE team = ?", [team])?;
            self.run("DELETE FROM teams WHERE id = ?", [team])?;
        }
        Ok(())
    }

    /// The keys of those who were removed from it.
    pub(crate) fn former_members(&self, team: TeamId) -> Result<Vec<String>> {
        self.all("SELECT key FROM former_members WHERE team = ?", [team], |row| row.get(0))
    }

    /// The latest that this person was removed from, of those that are empty now.
    pub(crate) fn former_team(&self, key: &str) -> Result<Option<Team>> {
        let sql = "SELECT teams.* FROM former_members JOIN teams ON teams.id = team
            WHERE key = ? AND lab = ? AND NOT is_trial AND team NOT IN (SELECT team FROM places) ORDER BY former_members.rowid DESC";
        self.first(sql, (key, self.1), team)
    }
}
