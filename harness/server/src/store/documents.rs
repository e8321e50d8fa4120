//! The instructor's sheets and texts, and what grading and the final made.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Db;
use crate::error::Result;

impl Db<'_> {
    pub(crate) fn document(&self, name: &str) -> Result<Option<Vec<u8>>> {
        self.first(
            "SELECT bytes FROM documents WHERE lab = ? AND name = ?",
            (self.1, name),
            |row| row.get(0),
        )
    }

    pub(crate) fn has_document(&self, name: &str) -> Result<bool> {
        Ok(self
            .count("SELECT count(*) FROM documents WHERE lab = ? AND name = ?", (self.1, name))?
            > 0)
    }

    /// `None` removes it.
    pub(crate) fn set_document(&self, name: &str, bytes: Option<&[u8]>) -> Result<()> {
        match bytes {
            Some(bytes) => {
                self.run("REPLACE INTO documents VALUES (?, ?, ?)", (self.1, name, bytes))
            }
            None => self.run("DELETE FROM documents WHERE lab = ? AND name = ?", (self.1, name)),
        }
        .map(drop)
    }

    pub(crate) fn json<T: DeserializeOwned>(&self, name: &str) -> Result<Option<T>> {
        Ok(self.document(name)?.map(|json| serde_json::from_slice(&json)).transpose()?)
    }

    pub(crate) fn set_json(&self, name: &str, value: &impl Serialize) -> Result<()> {
        self.set_document(name, Some(&serde_json::to_vec(value)?))
    }

    /// Removes those whose names start so, unless the rest of the name `is_kept`.
    pub(crate) fn remove_documents(
        &self,
        start: &str,
        is_kept: impl Fn(&str) -> bool,
    ) -> Result<()> {
        let names = self.all("SELECT name FROM documents WHERE lab = ?", [self.1], |row| {
            row.get::<_, String>(0)
        })?;
        let mut unwanted =
            names.iter().filter(|name| name.strip_prefix(start).is_some_and(|rest| !is_kept(rest)));
        unwanted.try_for_each(|name| self.set_document(name, None))
    }
}
