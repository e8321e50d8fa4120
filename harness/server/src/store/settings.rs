//! The lab's own settings, and the instructor's documents.

use super::Db;
use crate::clock::Millis;
use crate::error::{Result, refusal};

pub(crate) struct Settings {
    pub ladder_seed: String,
    pub origin: String,
    pub deadline: Option<Millis>,
    pub zone: String,
    pub class_code: Option<String>,
    pub is_published: bool,
    /// `None` until a start has noted it.
    pub game: Option<String>,
}

impl Db<'_> {
    pub(super) fn start_lab(&self, ladder_seed: &str) -> Result<()> {
        self.run("INSERT OR IGNORE INTO lab (id, ladder_seed) VALUES (1, ?)", [ladder_seed])
            .map(drop)
    }

    pub(crate) fn settings(&self) -> Result<Settings> {
        let settings = self.first("SELECT * FROM lab", [], |row| {
            Ok(Settings {
                ladder_seed: row.get("ladder_seed")?,
                origin: row.get("origin")?,
                deadline: row.get("deadline")?,
                zone: row.get("zone")?,
                class_code: row.get("class_code")?,
                is_published: row.get("is_published")?,
                game: row.get("game")?,
            })
        });
        settings?.ok_or_else(|| {
            refusal!(INTERNAL_SERVER_ERROR, "the database has lost its settings; restore a backup")
        })
    }

    pub(crate) fn change_settings(&self, change: impl FnOnce(&mut Settings)) -> Result<()> {
        let mut settings = self.settings()?;
        change(&mut settings);
        let Settings { origin, deadline, zone, class_code, is_published, game, .. } = settings;
        let sql = "UPDATE lab SET origin = ?, deadline = ?, zone = ?, class_code = ?, is_published = ?, game = ?";
        self.run(sql, (origin, deadline, zone, class_code, is_published, game)).map(drop)
    }

    pub(crate) fn document(&self, name: &str) -> Result<Option<Vec<u8>>> {
        self.first("SELECT bytes FROM documents WHERE name = ?", [name], |row| row.get(0))
    }

    pub(crate) fn has_document(&self, name: &str) -> Result<bool> {
        Ok(self.count("SELECT count(*) FROM documents WHERE name = ?", [name])? > 0)
    }

    /// `None` removes it.
    pub(crate) fn set_document(&self, name: &str, bytes: Option<&[u8]>) -> Result<()> {
        match bytes {
            Some(bytes) => {
                self.run("REPLACE INTO documents VALUES (?, ?)", (name, bytes)).map(drop)
            }
            None => self.run("DELETE FROM documents WHERE name = ?", [name]).map(drop),
        }
    }
}
