//! The SQLite database. Each file adds the queries of one subject to [`Db`].

mod drafts;
mod ladder;
mod people;
mod settings;
mod versions;

use std::path::Path;
use std::sync::Mutex;
use std::time::Duration;

pub(crate) use drafts::Draft;
pub(crate) use people::{Member, Team, TeamId, key_of};
use rusqlite::{Connection, OpenFlags, Params, Row, TransactionBehavior};
use tank_arena::lock;
pub(crate) use versions::{FileId, StoredFile, Version};

use crate::error::{Result, invalid};

/// The folder's format is the number of those that have been applied. None may ever change.
const MIGRATIONS: [&str; 2] = [
    include_str!("../../migrations/001-first.sql"),
    include_str!("../../migrations/002-identity.sql"),
];
const READERS: usize = 4;
const BUSY_TIMEOUT: Duration = Duration::from_secs(30);

/// Reading has connections of its own, so that no page waits for the disk, or for a slow page.
pub(crate) struct Store {
    readers: Vec<Mutex<Connection>>,
    writer: Mutex<Connection>,
}

/// One transaction.
pub(crate) struct Db<'a>(&'a Connection);

fn connect(path: &Path) -> Result<Connection> {
    let connection = Connection::open(path)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    connection.set_prepared_statement_cache_capacity(64);
    connection.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON",
    )?;
    Ok(connection)
}

impl Store {
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let open = || connect(path).map(Mutex::new);
        let store = Store {
            writer: open()?,
            readers: (0..READERS).map(|_| open()).collect::<Result<_>>()?,
        };
        store.write(|db| {
            let format: u32 = db.0.query_row("PRAGMA user_version", [], |row| row.get(0))?;
            let newest = MIGRATIONS.len();
            let Some(due) = MIGRATIONS.get(format as usize..) else {
                return Err(invalid!("{} is in format {format}, and this harness reads up to format {newest}; install a newer harness", path.display()));
            };
            if !due.is_empty() {
                db.0.execute_batch(&format!("{} PRAGMA user_version = {newest}", due.concat()))?;
                db.start_lab(tank_core::contest::fresh_seed()?.as_str())?;
            }
            Ok(())
        })?;
        Ok(store)
    }

    pub(crate) fn read<T>(&self, work: impl FnOnce(&Db<'_>) -> Result<T>) -> Result<T> {
        let free = self.readers.iter().find_map(|reader| reader.try_lock().ok());
        let mut connection = free.unwrap_or_else(|| lock(&self.readers[0]));
        let transaction = connection.transaction()?;
        work(&Db(&transaction))
    }

    /// All of it is on disk when this returns, or none.
    pub(crate) fn write<T>(&self, work: impl FnOnce(&Db<'_>) -> Result<T>) -> Result<T> {
        let mut connection = lock(&self.writer);
        let transaction = connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let result = work(&Db(&transaction))?;
        transaction.commit()?;
        Ok(result)
    }
}

impl Db<'_> {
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

/// As it is at one moment, while a server may be writing to it.
pub(crate) fn copy_database(path: &Path, copy: &Path) -> Result<()> {
    let connection = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    connection.busy_timeout(BUSY_TIMEOUT)?;
    connection.execute("VACUUM INTO ?", [copy.to_string_lossy()])?;
    Ok(())
}
