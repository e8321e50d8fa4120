//! What teams have handed in.

use std::collections::HashMap;
use std::sync::Arc;

use rusqlite::Row;
use serde_json::{Value, json};
use tank_core::bots::Format;

use super::{Db, TeamId};
use crate::clock::{self, Millis};
use crate::error::{Result, refusal};

pub(crate) type FileId = u32;

const MAX_VERSIONS: i64 = 500;
const MAX_TEAM_MIB: i64 = 128;

#[derive(Debug)]
pub(crate) struct StoredFile {
    pub id: FileId,
    pub sha256: String,
    pub format: Format,
}

#[derive(Clone)]
pub(crate) struct Version {
    pub team: TeamId,
    /// From 1, for each team.
    pub number: u32,
    pub file: Arc<StoredFile>,
    pub filename: String,
    pub size_bytes: u32,
    pub author: String,
    /// When its last byte arrived.
    pub time: Millis,
    pub late: bool,
}

impl Version {
    pub(crate) fn receipt(&self) -> Value {
        json!({
            "number": self.number,
            "sha256": self.file.sha256,
            "time": clock::rfc_3339(self.time),
            "late": self.late,
            "filename": self.filename,
            "size_bytes": self.size_bytes,
            "author": self.author,
        })
    }
}

fn version(row: &Row<'_>) -> rusqlite::Result<Version> {
    let is_script = row.get::<_, String>("format")? == Format::Python.extension();
    let format = if is_script { Format::Python } else { Format::Wasm };
    Ok(Version {
        team: row.get("team")?,
        number: row.get("number")?,
        file: Arc::new(StoredFile { id: row.get("file")?, sha256: row.get("sha256")?, format }),
        filename: row.get("filename")?,
        size_bytes: row.get("size")?,
        author: row.get("author")?,
        time: row.get("time")?,
        late: row.get("late")?,
    })
}

impl Db<'_> {
    /// For a file that is in the folder already.
    pub(crate) fn add_file(
        &self,
        sha256: String,
        format: Format,
        size_bytes: usize,
    ) -> Result<StoredFile> {
        let sql = "INSERT OR IGNORE INTO files (sha256, extension, size) VALUES (?, ?, ?)";
        self.run(sql, (&sha256, format.extension(), size_bytes as i64))?;
        let id = self.count("SELECT id FROM files WHERE sha256 = ?", [&sha256])? as FileId;
        Ok(StoredFile { id, sha256, format })
    }

    /// Refuses a file for which the team has no room.
    pub(crate) fn check_room(&self, team: TeamId, sha256: &str, size_bytes: usize) -> Result<()> {
        if self.count("SELECT count(*) FROM versions WHERE team = ?", [team])? >= MAX_VERSIONS {
            return Err(refusal!(
                CONFLICT,
                "your team has handed in {MAX_VERSIONS} versions, which is the limit; ask your instructor to take the file"
            ));
        }
        let sql = "SELECT coalesce(sum(size), 0) FROM files WHERE sha256 != ? AND id IN (SELECT file FROM versions WHERE team = ?)";
        if self.count(sql, (sha256, team))? + size_bytes as i64 > MAX_TEAM_MIB << 20 {
            return Err(refusal!(
                PAYLOAD_TOO_LARGE,
                "your team's versions would be over {MAX_TEAM_MIB} MiB, which is the limit; build in release mode, or ask your instructor to take the file"
            ));
        }
        Ok(())
    }

    pub(crate) fn add_version(
        &self,
        team: TeamId,
        file: FileId,
        filename: &str,
        author: &str,
        time: Millis,
    ) -> Result<Version> {
        let number = 1 + self.count("SELECT count(*) FROM versions WHERE team = ?", [team])?;
        self.run(
            "INSERT INTO versions VALUES (?, ?, ?, ?, ?, ?)",
            (team, number, file, filename, author, time),
        )?;
        self.version(team, number)
    }

    pub(crate) fn version(&self, team: TeamId, number: i64) -> Result<Version> {
        let found = self.first(
            "SELECT * FROM receipts WHERE team = ? AND number = ?",
            (team, number),
            version,
        )?;
        found.ok_or_else(|| refusal!(NOT_FOUND, "the team has no version {number}"))
    }

    /// Oldest first.
    pub(crate) fn versions(&self, team: TeamId) -> Result<Vec<Version>> {
        self.all("SELECT * FROM receipts WHERE team = ? ORDER BY number", [team], version)
    }

    pub(crate) fn latest(&self, team: TeamId) -> Result<Option<Version>> {
        self.first(
            "SELECT * FROM receipts WHERE team = ? ORDER BY number DESC LIMIT 1",
            [team],
            version,
        )
    }

    /// Those that the ladder plays.
    pub(crate) fn all_latest(&self) -> Result<HashMap<TeamId, Version>> {
        let sql = "SELECT receipts.* FROM teams CROSS JOIN receipts
            WHERE team = teams.id AND number = (SELECT max(number) FROM versions WHERE team = teams.id)";
        Ok(self.all(sql, [], version)?.into_iter().map(|it| (it.team, it)).collect())
    }

    /// The one that is graded: the latest that was on time, or else the latest.
    pub(crate) fn counting(&self, team: TeamId) -> Result<Option<Version>> {
        self.first(
            "SELECT * FROM receipts WHERE team = ? ORDER BY late, number DESC LIMIT 1",
            [team],
            version,
        )
    }
}
