//! People as a course system knows them, and which members they are.

use rusqlite::Row;
use serde::{Deserialize, Serialize};

use super::{Db, json_in};
use crate::error::{Result, refusal};

/// What a platform vouches for.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Identity {
    pub subject: String,
    pub name: String,
    /// Their school's id, their address and their login, as far as it gives those.
    pub ids: Vec<String>,
    pub is_teacher: bool,
}

#[derive(Clone, Serialize)]
pub(crate) struct Account {
    pub id: i64,
    pub platform: i64,
    #[serde(flatten)]
    pub identity: Identity,
    pub member: Option<i64>,
    pub doubt: Option<String>,
}

fn account(row: &Row<'_>) -> rusqlite::Result<Account> {
    Ok(Account {
        id: row.get("id")?,
        platform: row.get("platform")?,
        identity: json_in(row, "identity")?,
        member: row.get("member")?,
        doubt: row.get("doubt")?,
    })
}

impl Db<'_> {
    pub(crate) fn accounts(&self) -> Result<Vec<Account>> {
        self.all("SELECT * FROM lti_accounts ORDER BY id", [], account)
    }

    pub(crate) fn account(&self, id: i64) -> Result<Account> {
        self.first("SELECT * FROM lti_accounts WHERE id = ?", [id], account)?
            .ok_or_else(|| refusal!(NOT_FOUND, "there is no account number {id}"))
    }

    /// They are in this course now.
    pub(crate) fn note_account(
        &self,
        (platform, course): (i64, i64),
        identity: &Identity,
    ) -> Result<Account> {
        let sql = "INSERT INTO lti_accounts (platform, subject, identity) VALUES (?, ?, ?)
            ON CONFLICT (platform, subject) DO UPDATE SET identity = excluded.identity RETURNING id";
        let id =
            self.count(sql, (platform, &identity.subject, serde_json::to_string(identity)?))?;
        self.run("REPLACE INTO lti_enrolments VALUES (?, ?, 0)", [course, id])?;
        self.account(id)
    }

    /// It ends any doubt.
    pub(crate) fn join_account(&self, id: i64, member: Option<i64>) -> Result<()> {
        self.run("UPDATE lti_accounts SET member = ?, doubt = NULL WHERE id = ?", (member, id))
            .map(drop)
    }

    pub(crate) fn doubt_account(&self, id: i64, doubt: &str) -> Result<()> {
        self.run("UPDATE lti_accounts SET doubt = ? WHERE id = ?", (doubt, id)).map(drop)
    }

    /// Until they are noted again.
    pub(crate) fn let_all_leave(&self, course: i64) -> Result<()> {
        self.run("UPDATE lti_enrolments SET has_left = 1 WHERE course = ?", [course]).map(drop)
    }

    pub(crate) fn enrolled(&self, course: i64) -> Result<Vec<Account>> {
        let sql = "SELECT lti_accounts.* FROM lti_enrolments JOIN lti_accounts ON id = account WHERE course = ? AND NOT has_left ORDER BY id";
        self.all(sql, [course], account)
    }

    pub(crate) fn is_enrolled(&self, course: i64, account: i64) -> Result<bool> {
        let sql =
            "SELECT count(*) FROM lti_enrolments WHERE course = ? AND account = ? AND NOT has_left";
        Ok(self.count(sql, [course, account])? > 0)
    }

    /// Members who were in a linked course, and are now in none.
    pub(crate) fn leavers(&self) -> Result<Vec<i64>> {
        let sql = "SELECT member FROM lti_enrolments JOIN lti_accounts ON lti_accounts.id = account
            JOIN lti_courses ON lti_courses.id = course WHERE is_linked AND member IS NOT NULL GROUP BY member HAVING min(has_left)";
        self.all(sql, [], |row| row.get(0))
    }
}
