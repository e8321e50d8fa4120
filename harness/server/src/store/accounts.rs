//! Passwords, sessions and programs' tokens. Each belongs to a `token`, which is the hash of a
//! member's link or of the instructor's token. Sessions and programs' tokens are hashes too.

use std::collections::HashMap;

use tank_core::text::folded;

use super::Db;
use crate::clock::Millis;
use crate::error::{Result, refusal};

pub(crate) const MAX_SESSIONS_FOR_A_PERSON: usize = 20;

pub(crate) struct Password {
    pub token: String,
    /// The name that its owner signs in with.
    pub user: String,
    pub hash: String,
}

#[derive(Clone)]
pub(crate) struct Session {
    pub token: String,
    pub began: Millis,
    pub is_remembered: bool,
}

fn password(row: &rusqlite::Row<'_>) -> rusqlite::Result<Password> {
    Ok(Password { token: row.get("token")?, user: row.get("user")?, hash: row.get("hash")? })
}

impl Db<'_> {
    pub(crate) fn password_of(&self, token: &str) -> Result<Option<Password>> {
        self.first("SELECT * FROM passwords WHERE token = ?", [token], password)
    }

    pub(crate) fn password_of_user(&self, user: &str) -> Result<Option<Password>> {
        self.first("SELECT * FROM passwords WHERE user_key = ?", [folded(user)], password)
    }

    /// By member.
    pub(crate) fn user_names(&self) -> Result<HashMap<i64, String>> {
        let sql = "SELECT id, user FROM members JOIN passwords USING (token)";
        Ok(self.all(sql, [], |row| row.try_into())?.into_iter().collect())
    }

    /// Whoever got in with the link or the old password is out after this.
    pub(crate) fn set_password(&self, Password { token, user, hash }: &Password) -> Result<()> {
        if self.password_of_user(user)?.is_some_and(|other| other.token != *token) {
            return Err(refusal!(CONFLICT, "that user name is taken; choose another"));
        }
        self.close_account(token)?;
        self.run("INSERT INTO passwords VALUES (?, ?, ?, ?)", (token, user, folded(user), hash))
            .map(drop)
    }

    pub(super) fn close_account(&self, token: &str) -> Result<()> {
        for table in ["passwords", "sessions", "program_tokens"] {
            self.run(&format!("DELETE FROM {table} WHERE token = ?"), [token])?;
        }
        Ok(())
    }

    /// `None` ends the one that they have.
    pub(crate) fn set_program_token(&self, token: &str, new: Option<&str>) -> Result<()> {
        match new {
            Some(new) => self.run("REPLACE INTO program_tokens VALUES (?, ?)", (token, new)),
            None => self.run("DELETE FROM program_tokens WHERE token = ?", [token]),
        }
        .map(drop)
    }

    pub(crate) fn has_program_token(&self, token: &str) -> Result<bool> {
        Ok(self.count("SELECT count(*) FROM program_tokens WHERE token = ?", [token])? > 0)
    }

    pub(crate) fn owner_of_program_token(&self, program_token: &str) -> Result<Option<String>> {
        let sql = "SELECT token FROM program_tokens WHERE program_token = ?";
        self.first(sql, [program_token], |row| row.get(0))
    }

    pub(crate) fn start_session(&self, id: &str, session: &Session) -> Result<()> {
        let Session { token, began, is_remembered } = session;
        self.run("INSERT INTO sessions VALUES (?, ?, ?, ?)", (id, token, began, is_remembered))?;
        let sql = "DELETE FROM sessions WHERE session IN
            (SELECT session FROM sessions WHERE token = ? ORDER BY time DESC LIMIT -1 OFFSET ?)";
        self.run(sql, (token, MAX_SESSIONS_FOR_A_PERSON as i64))?;
        self.note_sign_in(token)
    }

    pub(crate) fn session(&self, id: &str) -> Result<Option<Session>> {
        let sql = "SELECT token, time, is_remembered FROM sessions WHERE session = ?";
        self.first(sql, [id], |row| {
            Ok(Session { token: row.get(0)?, began: row.get(1)?, is_remembered: row.get(2)? })
        })
    }

    pub(crate) fn end_session(&self, id: &str) -> Result<()> {
        self.run("DELETE FROM sessions WHERE session = ?", [id]).map(drop)
    }
}
