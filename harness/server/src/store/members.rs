//! The people of the course. Each comes with their team in the lab that is asked.

use std::collections::HashMap;

use rusqlite::Row;
use serde::{Deserialize, Serialize};
use tank_core::class::Person;

use super::{Author, Db, TeamId};
use crate::error::{Result, refusal};

/// The member who has `instructor.token`.
pub(crate) const OWNER: i64 = 0;
const MAX_MEMBERS: i64 = 10_000;

/// Each may do more than the one before.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Role {
    #[default]
    Student,
    Assistant,
    Instructor,
}

impl Role {
    pub(crate) fn word(self) -> &'static str {
        match self {
            Role::Student => "student",
            Role::Assistant => "assistant",
            Role::Instructor => "instructor",
        }
    }
}

#[derive(Clone, Serialize)]
pub(crate) struct Member {
    pub id: i64,
    /// 0 for one of the staff who has not tried this lab.
    pub team: TeamId,
    pub name: String,
    pub key: String,
    pub role: Role,
    /// Empty if they have none.
    pub section: String,
    #[serde(skip)]
    aliases: Vec<String>,
    #[serde(skip)]
    is_from_gradebook: bool,
    /// Whether they joined by the class code, and nobody has given them an id since.
    #[serde(skip)]
    pub is_self_named: bool,
    #[serde(skip)]
    pub has_no_link: bool,
    /// The hash of their present link.
    #[serde(skip)]
    pub token: String,
    #[serde(skip)]
    pub link_salt: String,
    /// Whether their present link has been used.
    #[serde(rename = "has_come")]
    pub has_signed_in: bool,
}

impl Member {
    pub(crate) fn is_staff(&self) -> bool {
        self.role > Role::Student
    }

    /// With their key, since two people may have one name.
    pub(crate) fn label(&self) -> String {
        if self.key == self.name || self.id == OWNER {
            self.name.clone()
        } else {
            format!("{} ({})", self.name, self.key)
        }
    }

    pub(crate) fn as_author(&self) -> Author {
        Author(self.label())
    }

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

fn member(row: &Row<'_>) -> rusqlite::Result<Member> {
    let role: String = row.get("role")?;
    Ok(Member {
        id: row.get("id")?,
        team: row.get::<_, Option<TeamId>>("team")?.unwrap_or(0),
        name: row.get("name")?,
        key: row.get("key")?,
        role: [Role::Assistant, Role::Instructor]
            .into_iter()
            .find(|own| own.word() == role)
            .unwrap_or_default(),
        section: row.get("section")?,
        aliases: serde_json::from_str(&row.get::<_, String>("aliases")?).unwrap_or_default(),
        is_from_gradebook: row.get("is_from_gradebook")?,
        is_self_named: row.get("is_self_named")?,
        has_no_link: row.get("has_no_link")?,
        token: row.get("token")?,
        link_salt: row.get("link_salt")?,
        has_signed_in: row.get("has_signed_in")?,
    })
}

macro_rules! members_where {
    ($rest:literal) => {
        concat!("SELECT members.*, team FROM members LEFT JOIN places ON member = id AND lab = ? WHERE ", $rest)
    };
}

impl Db<'_> {
    pub(crate) fn students(&self) -> Result<Vec<Member>> {
        self.all(members_where!("role = 'student' ORDER BY id"), [self.1], member)
    }

    pub(crate) fn students_by_team(&self) -> Result<HashMap<TeamId, Vec<Member>>> {
        let mut teams = HashMap::<_, Vec<_>>::new();
        self.students()?.into_iter().for_each(|own| teams.entry(own.team).or_default().push(own));
        Ok(teams)
    }

    pub(crate) fn staff(&self) -> Result<Vec<Member>> {
        self.all(members_where!("role != 'student' ORDER BY id"), [self.1], member)
    }

    pub(crate) fn members_of(&self, team: TeamId) -> Result<Vec<Member>> {
        self.all("SELECT members.*, team FROM places JOIN members ON member = id WHERE team = ? ORDER BY id", [team], member)
    }

    pub(crate) fn member(&self, id: i64) -> Result<Member> {
        self.first(members_where!("id = ?"), [self.1, id], member)?
            .ok_or_else(|| refusal!(NOT_FOUND, "there is no member number {id}"))
    }

    /// Tokens are given as their hashes, here and below.
    pub(crate) fn member_with(&self, token: &str) -> Result<Option<Member>> {
        self.first(members_where!("token = ?"), (self.1, token), member)
    }

    /// Those that a student is in.
    pub(crate) fn sections(&self) -> Result<Vec<String>> {
        let sql = "SELECT DISTINCT section FROM members WHERE role = 'student' AND section != ''";
        let mut sections = self.all(sql, [], |row| row.get::<_, String>(0))?;
        alphanumeric_sort::sort_str_slice(&mut sections);
        Ok(sections)
    }

    /// They are in no team yet. Gives their number.
    pub(crate) fn add_member(
        &self,
        person: &Person,
        role: Role,
        (token, salt): (&str, &str),
    ) -> Result<i64> {
        if self.count("SELECT count(*) FROM members WHERE id != ?", [OWNER])? >= MAX_MEMBERS {
            return Err(refusal!(
                CONFLICT,
                "a server holds at most {MAX_MEMBERS} people; start another for the rest"
            ));
        }
        let sql = "INSERT INTO members (name, key, aliases, role, token, link_salt) VALUES ('', '', '', ?, ?, ?)";
        self.run(sql, (role.word(), token, salt))?;
        let id = self.0.last_insert_rowid();
        self.describe_member(id, person).map(|()| id)
    }

    pub(crate) fn describe_member(&self, id: i64, person: &Person) -> Result<()> {
        let sql =
            "UPDATE members SET name = ?, key = ?, aliases = ?, is_from_gradebook = ? WHERE id = ?";
        let aliases = serde_json::to_string(&person.aliases)?;
        self.run(sql, (&person.name, key_of(person), aliases, person.course_id.is_some(), id))
            .map(drop)
    }

    pub(crate) fn set_self_named(&self, id: i64, is_so: bool) -> Result<()> {
        self.run("UPDATE members SET is_self_named = ? WHERE id = ?", (is_so, id)).map(drop)
    }

    /// The token is one that nobody is shown.
    pub(crate) fn end_link(&self, member: &Member, token: (&str, &str)) -> Result<()> {
        self.replace_token(member, token)?;
        let sql = "UPDATE members SET has_signed_in = 1, has_no_link = 1 WHERE id = ?";
        self.run(sql, [member.id]).map(drop)
    }

    pub(crate) fn rename_member(&self, id: i64, name: &str) -> Result<()> {
        self.run("UPDATE members SET name = ? WHERE id = ?", (name, id)).map(drop)
    }

    pub(crate) fn set_role(&self, id: i64, role: Role) -> Result<()> {
        self.run("UPDATE members SET role = ? WHERE id = ?", (role.word(), id)).map(drop)
    }

    pub(crate) fn set_section(&self, id: i64, section: &str) -> Result<()> {
        self.run("UPDATE members SET section = ? WHERE id = ?", (section, id)).map(drop)
    }

    pub(crate) fn place(&self, member: i64, team: TeamId) -> Result<()> {
        self.run("REPLACE INTO places VALUES (?, ?, ?)", [self.1, member, team]).map(drop)
    }

    pub(crate) fn move_member(&self, member: &Member, team: TeamId) -> Result<()> {
        self.place(member.id, team)?;
        self.note_change_of_teams()?;
        self.remove_if_unused(member.team)
    }

    /// From the whole course.
    pub(crate) fn remove_member(&self, member: &Member) -> Result<()> {
        self.close_account(&member.token)?;
        let sql = "DELETE FROM places WHERE member = ? RETURNING lab, team";
        for (lab, team) in self.all(sql, [member.id], |row| row.try_into())? {
            self.run("REPLACE INTO former_members VALUES (?, ?)", (team, &member.key))?;
            self.of_lab(lab).remove_if_unused(team)?;
        }
        self.run("DELETE FROM members WHERE id = ?", [member.id]).map(drop)
    }

    pub(crate) fn replace_token(&self, member: &Member, (token, salt): (&str, &str)) -> Result<()> {
        self.close_account(&member.token)?;
        let sql = "UPDATE members SET token = ?, link_salt = ?, has_signed_in = 0, has_no_link = 0 WHERE id = ?";
        self.run(sql, (token, salt, member.id)).map(drop)
    }

    /// Also frees the user name that went with an earlier token.
    pub(crate) fn set_owners_token(&self, token: &str) -> Result<()> {
        self.run("UPDATE members SET token = ?1 WHERE id = ?2 AND token != ?1", (token, OWNER))?;
        let sql = "SELECT token FROM passwords EXCEPT SELECT token FROM members";
        let former = self.all(sql, [], |row| row.get::<_, String>(0))?;
        former.iter().try_for_each(|token| self.close_account(token))
    }

    pub(crate) fn note_sign_in(&self, token: &str) -> Result<()> {
        self.run("UPDATE members SET has_signed_in = 1 WHERE token = ?", [token]).map(drop)
    }
}
