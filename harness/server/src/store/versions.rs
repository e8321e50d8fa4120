//! What teams have handed in.

use std::collections::HashMap;
use std::sync::Arc;

use rusqlite::Row;
use serde::Serialize;
use tank_core::bots::Format;
use tank_core::lab::Crash;
use tank_games::Language;

use super::{Db, TeamId};
use crate::clock::{self, HOUR, Millis};
use crate::error::{Result, refusal};

pub(crate) type FileId = u32;

const MAX_VERSIONS: i64 = 500;
const MAX_TEAM_MIB: i64 = 128;

#[derive(Debug, Serialize)]
pub(crate) struct StoredFile {
    #[serde(skip)]
    pub id: FileId,
    pub sha256: String,
    #[serde(skip)]
    pub format: Format,
}

/// Serialised, it is a receipt.
#[derive(Clone, Serialize)]
pub(crate) struct Version {
    #[serde(skip)]
    pub team: TeamId,
    /// From 1, for each team.
    pub number: u32,
    #[serde(flatten)]
    pub file: Arc<StoredFile>,
    /// When it finished arriving.
    #[serde(serialize_with = "clock::serialize")]
    pub time: Millis,
    pub late: bool,
    /// Counting a part of one.
    pub days_late: u32,
    pub filename: String,
    pub size_bytes: u32,
    pub author: String,
    /// That of a script.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub language: Option<Language>,
    /// In the trial match that it played when it was handed in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub crash: Option<Crash>,
}

fn version(row: &Row<'_>) -> rusqlite::Result<Version> {
    let extension: String = row.get("format")?;
    let format =
        Format::all().find(|format| format.extension() == extension).unwrap_or(Format::Wasm);
    let (crash, late_by): (Option<String>, Millis) = (row.get("crash")?, row.get("late_by")?);
    Ok(Version {
        crash: crash.and_then(|json| serde_json::from_str(&json).ok()),
        team: row.get("team")?,
        number: row.get("number")?,
        file: Arc::new(StoredFile { id: row.get("file")?, sha256: row.get("sha256")?, format }),
        filename: row.get("filename")?,
        size_bytes: row.get("size")?,
        author: row.get("author")?,
        time: row.get("time")?,
        late: late_by > 0,
        days_late: (late_by.max(0) as u64).div_ceil(24 * HOUR as u64) as u32,
        language: format.language(),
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
        crash: Option<&Crash>,
    ) -> Result<Version> {
        let number = 1 + self.count("SELECT count(*) FROM versions WHERE team = ?", [team])?;
        let crash = crash.map(serde_json::to_string).transpose()?;
        let sql = "INSERT INTO versions VALUES (?, ?, ?, ?, ?, ?, ?)";
        self.run(sql, (team, number, file, filename, author, time, crash))?;
        self.version(team, number)
    }

    pub(crate) fn version(&self, team: TeamId, number: i64) -> Result<Version> {
        let sql = "SELECT * FROM receipts WHERE team = ? AND number = ?";
        let found = self.first(sql, (team, number), version)?;
        found.ok_or_else(|| refusal!(NOT_FOUND, "the team has no version {number}"))
    }

    /// For a team that has none of its own. Its ranks and its decisions were about these versions.
    pub(crate) fn move_versions(&self, from: TeamId, to: TeamId) -> Result<()> {
        let move_rows = |table| {
            self.run(&format!("UPDATE {table} SET team = ? WHERE team = ?"), (to, from)).map(drop)
        };
        move_rows("versions").and_then(|()| move_rows("ranks"))?;
        let sql =
            "UPDATE decisions SET team = ? WHERE team = ? AND (key IS NOT NULL OR points IS NULL)";
        self.run(sql, (to, from)).map(drop)
    }

    /// Oldest first.
    pub(crate) fn versions(&self, team: TeamId) -> Result<Vec<Version>> {
        self.all("SELECT * FROM receipts WHERE team = ? ORDER BY number", [team], version)
    }

    pub(crate) fn latest(&self, team: TeamId) -> Result<Option<Version>> {
        let sql = "SELECT * FROM receipts WHERE team = ? ORDER BY number DESC LIMIT 1";
        self.first(sql, [team], version)
    }

    /// Those that the ladder plays.
    pub(crate) fn all_latest(&self) -> Result<HashMap<TeamId, Version>> {
        let sql = "SELECT receipts.* FROM teams CROSS JOIN receipts
            WHERE teams.lab = ? AND team = teams.id AND number = (SELECT max(number) FROM versions WHERE team = teams.id)";
        Ok(self
            .all(sql, [self.1], version)?
            .into_iter()
            .map(|latest| (latest.team, latest))
            .collect())
    }

    /// The one that is graded.
    pub(crate) fn counting(&self, team: TeamId) -> Result<Option<Version>> {
        let sql = "SELECT * FROM receipts WHERE team = ?1 AND number = (SELECT number FROM counting WHERE team = ?1)";
        self.first(sql, [team], version)
    }

    pub(crate) fn all_counting(&self) -> Result<HashMap<TeamId, Version>> {
        let sql = "SELECT receipts.* FROM counting CROSS JOIN receipts USING (team, number) WHERE counting.lab = ?";
        Ok(self.all(sql, [self.1], version)?.into_iter().map(|own| (own.team, own)).collect())
    }
}
