//! The SQLite database. Each file adds the queries of one subject to [`Db`].

mod accounts;
mod decisions;
mod documents;
mod drafts;
mod jobs;
mod labs;
mod ladder;
mod log;
mod lti_accounts;
mod lti_platforms;
mod lti_scores;
mod members;
mod teams;
mod versions;

use std::path::Path;
use std::sync::{Arc, Mutex};
use std::time::Duration;

pub(crate) use accounts::{MAX_SESSIONS_FOR_A_PERSON, Password, Session};
pub(crate) use decisions::Decision;
pub(crate) use drafts::Draft;
pub(crate) use jobs::Job;
pub(crate) use labs::{COURSE, FIRST_LAB, LabId, Settings};
pub(crate) use ladder::{Pair, PlayerId};
pub(crate) use log::{Author, LogLine};
pub(crate) use lti_accounts::{Account, Identity};
pub(crate) use lti_platforms::{Course, CourseDetails, Platform, Registration};
pub(crate) use lti_scores::{KnownColumns, Score, ScoreState};
pub(crate) use members::{Member, OWNER, Role, key_of};
use rusqlite::{Connection, OpenFlags, Params, Row, TransactionBehavior};
use tank_arena::lock;
pub(crate) use teams::{Team, TeamId};
pub(crate) use versions::{FileId, StoredFile, Version};

use crate::disk::Disk;
use crate::error::{Result, invalid};

/// The folder's format is the number of those that have been applied. None may ever change.
const MIGRATIONS: [&str; 5] = [
    include_str!("../../migrations/001-first.sql"),
    include_str!("../../migrations/002-identity.sql"),
    include_str!("../../migrations/003-accounts.sql"),
    include_str!("../../migrations/004-course.sql"),
    include_str!("../../migrations/005-lti.sql"),
];
const READERS: usize = 4;
const BUSY_TIMEOUT: Duration = Duration::from_secs(30);

/// Reading has connections of its own, so that no page waits for the disk, or for a slow page.
struct Connections {
    readers: Vec<Mutex<Connection>>,
    writer: Mutex<Connection>,
    disk: Disk,
}

/// The database, as one lab sees it.
#[derive(Clone)]
pub(crate) struct Store(Arc<Connections>, LabId);

/// One transaction. Its queries about teams, settings and documents are of that lab alone.
pub(crate) struct Db<'a>(&'a Connection, LabId);

fn connect(path: &Path) -> Result<Connection> {
    let connection = Connection::open(path)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    connection.set_prepared_statement_cache_capacity(64);
    // Without `fullfsync`, macOS leaves a commit in the drive's cache.
    connection.execute_batch(
        "PRAGMA fullfsync = ON; PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON",
    )?;
    Ok(connection)
}

impl Store {
    /// It is for the whole course. A migration is one transaction, so a kill leaves all of it or none.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let open = || connect(path).map(Mutex::new);
        let (writer, readers) = (open()?, (0..READERS).map(|_| open()).collect::<Result<_>>()?);
        let store = Store(Arc::new(Connections { disk: Disk::of(path), writer, readers }), COURSE);
        // Otherwise, replacing a table would delete the rows that refer to it.
        lock(&store.0.writer).execute_batch("PRAGMA foreign_keys = OFF")?;
        store.write(|db| {
            let format: u32 = db.0.query_row("PRAGMA user_version", [], |row| row.get(0))?;
            let newest = MIGRATIONS.len();
            let Some(due) = MIGRATIONS.get(format as usize..) else {
                return Err(invalid!("{} is in format {format}, and this harness reads up to format {newest}; install a newer harness", path.display()));
            };
            if !due.is_empty() {
                db.0.execute_batch(&format!("{} PRAGMA user_version = {newest}", due.concat()))?;
                db.start_course(tank_core::contest::fresh_seed()?.as_str())?;
            }
            Ok(())
        })?;
        lock(&store.0.writer).execute_batch("PRAGMA foreign_keys = ON")?;
        Ok(store)
    }

    pub(crate) fn of_lab(&self, lab: LabId) -> Self {
        Store(Arc::clone(&self.0), lab)
    }

    pub(crate) fn disk(&self) -> &Disk {
        &self.0.disk
    }

    pub(crate) fn read<T>(&self, work: impl FnOnce(&Db<'_>) -> Result<T>) -> Result<T> {
        let free = self.0.readers.iter().find_map(|reader| reader.try_lock().ok());
        let mut connection = free.unwrap_or_else(|| lock(&self.0.readers[0]));
        let transaction = connection.transaction()?;
        work(&Db(&transaction, self.1))
    }

    /// All of it is on disk when this returns, or none.
    pub(crate) fn write<T>(&self, work: impl FnOnce(&Db<'_>) -> Result<T>) -> Result<T> {
        self.commit(work).map_err(|error| self.disk().explain(error))
    }

    fn commit<T>(&self, work: impl FnOnce(&Db<'_>) -> Result<T>) -> Result<T> {
        let mut connection = lock(&self.0.writer);
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let result = work(&Db(&transaction, self.1))?;
        transaction.commit()?;
        Ok(result)
    }
}

impl Db<'_> {
    /// The same transaction.
    pub(crate) fn of_lab(&self, lab: LabId) -> Self {
        Db(self.0, lab)
    }

    pub(crate) fn lab(&self) -> LabId {
        self.1
    }

    /// Gives the number of rows that changed.
    fn run(&self, sql: &str, values: impl Params) -> Result<usize> {
        Ok(self.0.prepare_cached(sql)?.execute(values)?)
    }

    fn all<T>(
        &self,
        sql: &str,
        values: impl Params,
        read: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        Ok(self.0.prepare_cached(sql)?.query_map(values, read)?.collect::<Result<_, _>>()?)
    }

    fn first<T>(
        &self,
        sql: &str,
        values: impl Params,
        read: impl FnMut(&Row<'_>) -> rusqlite::Result<T>,
    ) -> Result<Option<T>> {
        Ok(self.0.prepare_cached(sql)?.query_map(values, read)?.next().transpose()?)
    }

    fn count(&self, sql: &str, values: impl Params) -> Result<i64> {
        Ok(self.first(sql, values, |row| row.get(0))?.unwrap_or(0))
    }
}

fn json_in<T: serde::de::DeserializeOwned>(row: &Row<'_>, column: &str) -> rusqlite::Result<T> {
    let text: Option<String> = row.get(column)?;
    serde_json::from_str(text.as_deref().unwrap_or("null"))
        .map_err(|error| rusqlite::types::FromSqlError::Other(error.into()).into())
}

/// A database that a server may be writing to. Opening it changes nothing.
pub(crate) struct Visitor(Connection);

impl Visitor {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        connection.busy_timeout(BUSY_TIMEOUT)?;
        Ok(Visitor(connection))
    }

    /// Each lab that has this document, with its bytes. The database may be in any format.
    pub(crate) fn documents(&self, name: &str) -> Result<Vec<(LabId, Vec<u8>)>> {
        let db = Db(&self.0, COURSE);
        let has_labs = db
            .count("SELECT count(*) FROM pragma_table_info('documents') WHERE name = 'lab'", [])?
            > 0;
        let sql = format!(
            "SELECT {}, bytes FROM documents WHERE name = ? ORDER BY 1",
            if has_labs { "lab" } else { "0 + 1" }
        );
        db.all(&sql, [name], |row| row.try_into())
    }

    /// As it is at one moment. The copy is not synced.
    pub(crate) fn copy_to(&self, copy: &Path) -> Result<()> {
        self.0.execute("VACUUM INTO ?", [copy.to_string_lossy()])?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_commit_reaches_the_drive_on_every_system() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("lab.sqlite")).unwrap();
        let setting = |name| store.write(|db| db.count(&format!("PRAGMA {name}"), [])).unwrap();
        assert_eq!([setting("fullfsync"), setting("synchronous")], [1, 2]);
    }
}
