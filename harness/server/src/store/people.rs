//! Teams and their members.

use rusqlite::Row;
use serde::Serialize;
use tank_core::class::Person;
use tank_core::submissions::TeamName;
use tank_core::text::folded;

use super::Db;
use crate::clock::{self, Millis};
use crate::error::{Result, refusal};

pub(crate) type TeamId = i64;

const MAX_TEAMS: i64 = 2_000;
const MAX_MEMBERS: i64 = 10_000;

#[derive(Clone, Serialize)]
pub(crate) struct Team {
    pub id: TeamId,
    /// For the instructor, and in the export.
    pub name: String,
    pub public_name: String,
    #[serde(serialize_with = "clock::serialize")]
    pub extension: Option<Millis>,
}

#[derive(Clone, Serialize)]
pub(crate) struct Member {
    pub id: i64,
    pub team: TeamId,
    pub name: String,
    pub key: String,
    #[serde(skip)]
    aliases: Vec<String>,
    #[serde(skip)]
    is_from_gradebook: bool,
    /// The hash of their present link.
    #[serde(skip)]
    pub token: String,
    /// Whether their present link has been used.
    #[serde(rename = "has_come")]
    pub has_signed_in: bool,
}

impl Member {
    pub(crate) fn person(&self) -> Person {
        let (id, name, key) = (self.id, self.name.clone(), self.key.clone());
        let (course_id, first) =
            if self.is_from_gradebook { (Some(key), None) } else { (None, Some(key)) };
        let others = self.aliases.iter().filter(|alias| **alias != self.key).cloned();
        Person {
            id,
            name,
            course_id,
            aliases: first.into_iter().chain(others).collect(),
            is_enrolled: true,
        }
    }
}

/// The surest word that they are known by.
pub(crate) fn key_of(person: &Person) -> &str {
    person.course_id.as_ref().or(person.aliases.first()).unwrap_or(&person.name)
}

fn team(row: &Row<'_>) -> rusqlite::Result<Team> {
    Ok(Team {
        id: row.get("id")?,
        name: row.get("name")?,
        public_name: row.get("public_name")?,
        extension: row.get("extension")?,
    })
}

fn member(row: &Row<'_>) -> rusqlite::Result<Member> {
    Ok(Member {
        id: row.get("id")?,
        team: row.get("team")?,
        name: row.get("name")?,
        key: row.get("key")?,
        aliases: serde_json::from_str(&row.get::<_, String>("aliases")?).unwrap_or_default(),
        is_from_gradebook: row.get("is_from_gradebook")?,
        token: row.get("token")?,
        has_signed_in: row.get("has_signed_in")?,
    })
}

impl Db<'_> {
    pub(crate) fn teams(&self) -> Result<Vec<Team>> {
        self.all("SELECT * FROM teams ORDER BY name_key", [], team)
    }

    /// Those that have a member. The others are neither on the ladder nor in the export.
    pub(crate) fn active_teams(&self) -> Result<Vec<Team>> {
        self.all(
            "SELECT * FROM teams WHERE id IN (SELECT team FROM members) ORDER BY name_key",
            [],
            team,
        )
    }

    pub(crate) fn team(&self, id: TeamId) -> Result<Team> {
        self.first("SELECT * FROM teams WHERE id = ?", [id], team)?
            .ok_or_else(|| refusal!(NOT_FOUND, "there is no team number {id}"))
    }

    pub(crate) fn team_named(&self, name: &str) -> Result<Option<Team>> {
        self.first("SELECT * FROM teams WHERE name_key = ?", [folded(name)], team)
    }

    pub(crate) fn team_shown_as(&self, name: &TeamName) -> Result<Option<Team>> {
        self.first("SELECT * FROM teams WHERE public_key = ?", [name.key()], team)
    }

    pub(crate) fn add_team(&self, name: &str, public: &TeamName) -> Result<Team> {
        if self.count("SELECT count(*) FROM teams", [])? >= MAX_TEAMS {
            return Err(refusal!(
                CONFLICT,
                "a server holds at most {MAX_TEAMS} teams; start another for the rest"
            ));
        }
        let sql = "INSERT INTO teams (name, name_key, public_name, public_key) VALUES (?, ?, ?, ?)";
        self.run(sql, (name, folded(name), public.name(), public.key()))?;
        self.team(self.0.last_insert_rowid())
    }

    pub(crate) fn rename_team(&self, team: TeamId, name: &str) -> Result<()> {
        let sql = "UPDATE teams SET name = ?, name_key = ? WHERE id = ?";
        self.run(sql, (name, folded(name), team)).map(drop)
    }

    /// The names of those that have versions and no member.
    pub(crate) fn abandoned_teams(&self) -> Result<Vec<String>> {
        let sql = "SELECT name FROM teams WHERE id IN (SELECT team FROM versions EXCEPT SELECT team FROM members) ORDER BY name_key";
        self.all(sql, [], |row| row.get(0))
    }

    pub(crate) fn set_public_name(&self, team: TeamId, name: &TeamName) -> Result<()> {
        self.run(
            "UPDATE teams SET public_name = ?, public_key = ? WHERE id = ?",
            (name.name(), name.key(), team),
        )
        .map(drop)
    }

    pub(crate) fn set_extension(&self, team: TeamId, until: Option<Millis>) -> Result<()> {
        self.run("UPDATE teams SET extension = ? WHERE id = ?", (until, team)).map(drop)
    }

    /// Whether it has handed in or written anything.
    pub(crate) fn has_work(&self, team: TeamId) -> Result<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM versions WHERE team = ?1) OR EXISTS (SELECT 1 FROM drafts WHERE team = ?1)";
        Ok(self.count(sql, [team])? > 0)
    }

    pub(crate) fn has_any_work(&self) -> Result<bool> {
        Ok(self
            .count("SELECT EXISTS (SELECT 1 FROM versions) OR EXISTS (SELECT 1 FROM drafts)", [])?
            > 0)
    }

    /// A team that has work or an extension is never removed.
    pub(crate) fn remove_if_unused(&self, team: TeamId) -> Result<()> {
        if !self.has_work(team)?
            && self.team(team)?.extension.is_none()
            && self.members_of(team)?.is_empty()
        {
            self.run("DELETE FROM set_aside WHERE team = ?", [team])?;
            self.run("DELETE FROM teams WHERE id = ?", [team])?;
        }
        Ok(())
    }

    pub(crate) fn members(&self) -> Result<Vec<Member>> {
        self.all("SELECT * FROM members ORDER BY id", [], member)
    }

    pub(crate) fn members_of(&self, team: TeamId) -> Result<Vec<Member>> {
        self.all("SELECT * FROM members WHERE team = ? ORDER BY id", [team], member)
    }

    pub(crate) fn member(&self, id: i64) -> Result<Member> {
        self.first("SELECT * FROM members WHERE id = ?", [id], member)?
            .ok_or_else(|| refusal!(NOT_FOUND, "there is no member number {id}"))
    }

    /// Tokens are given as their hashes, here and below.
    pub(crate) fn member_with(&self, token: &str) -> Result<Option<Member>> {
        self.first("SELECT * FROM members WHERE token = ?", [token], member)
    }

    pub(crate) fn add_member(&self, team: TeamId, person: &Person, token: &str) -> Result<Member> {
        if self.count("SELECT count(*) FROM members", [])? >= MAX_MEMBERS {
            return Err(refusal!(
                CONFLICT,
                "a server holds at most {MAX_MEMBERS} people; start another for the rest"
            ));
        }
        self.run(
            "INSERT INTO members (team, name, key, aliases, token) VALUES (?, '', '', '', ?)",
            (team, token),
        )?;
        let id = self.0.last_insert_rowid();
        self.describe_member(id, person)?;
        self.member(id)
    }

    pub(crate) fn describe_member(&self, id: i64, person: &Person) -> Result<()> {
        let sql =
            "UPDATE members SET name = ?, key = ?, aliases = ?, is_from_gradebook = ? WHERE id = ?";
        let aliases = serde_json::to_string(&person.aliases)?;
        self.run(sql, (&person.name, key_of(person), aliases, person.course_id.is_some(), id))
            .map(drop)
    }

    /// The keys of those who were removed from it.
    pub(crate) fn former_members(&self, team: TeamId) -> Result<Vec<String>> {
        self.all("SELECT key FROM former_members WHERE team = ?", [team], |row| row.get(0))
    }

    /// The latest that this person was removed from, of those that are empty now.
    pub(crate) fn former_team(&self, key: &str) -> Result<Option<Team>> {
        let sql = "SELECT teams.* FROM former_members JOIN teams ON teams.id = team
            WHERE key = ? AND team NOT IN (SELECT team FROM members) ORDER BY former_members.rowid DESC";
        self.first(sql, [key], team)
    }

    pub(crate) fn move_member(&self, member: &Member, team: TeamId) -> Result<()> {
        self.run("UPDATE members SET team = ? WHERE id = ?", (team, member.id))?;
        self.remove_if_unused(member.team)
    }

    pub(crate) fn remove_member(&self, member: &Member) -> Result<()> {
        self.close_account(&member.token)?;
        self.run("DELETE FROM members WHERE id = ?", [member.id])?;
        self.run("REPLACE INTO former_members VALUES (?, ?)", (member.team, &member.key))?;
        self.remove_if_unused(member.team)
    }

    pub(crate) fn replace_token(&self, member: &Member, token: &str) -> Result<()> {
        self.close_account(&member.token)?;
        self.run("UPDATE members SET token = ?, has_signed_in = 0 WHERE id = ?", (token, member.id))
            .map(drop)
    }

    pub(crate) fn note_sign_in(&self, token: &str) -> Result<()> {
        self.run("UPDATE members SET has_signed_in = 1 WHERE token = ?", [token]).map(drop)
    }
}
