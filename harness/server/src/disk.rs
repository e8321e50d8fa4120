//! Whether the folder's disk has room. Only a write can tell, since a quota shows nowhere else.

use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use axum::http::StatusCode;
use tank_arena::lock;

use crate::error::{Error, Result};

/// Room for an ordinary bot and its rows.
const PROBE_BYTES: usize = 512 << 10;

pub(crate) struct Disk {
    /// The database's log, which each commit makes longer.
    log: PathBuf,
    last_probe: Mutex<Option<(Instant, Result<()>)>>,
}

impl Disk {
    pub(crate) fn of(database: &Path) -> Self {
        let mut log = database.as_os_str().to_owned();
        log.push("-wal");
        Disk { log: log.into(), last_probe: Mutex::default() }
    }

    /// An answer that is younger than `max_age` is given again.
    pub(crate) fn check(&self, max_age: Duration) -> Result<()> {
        let mut last = lock(&self.last_probe);
        last.take_if(|(time, _)| time.elapsed() >= max_age);
        last.get_or_insert_with(|| (Instant::now(), self.probe())).1.clone()
    }

    /// SQLite tells of a quota only as an error of input or output.
    pub(crate) fn explain(&self, error: Error) -> Error {
        if error.status != StatusCode::INTERNAL_SERVER_ERROR {
            return error;
        }
        self.check(Duration::ZERO).err().filter(Error::is_disk_full).unwrap_or(error)
    }

    fn probe(&self) -> Result<()> {
        let mut file = tempfile::tempfile_in(self.log.with_file_name("."))?;
        // Where the log ends, so that a limit on the size of one file is found too.
        file.seek(SeekFrom::Start(self.log.metadata().map_or(0, |log| log.len())))?;
        // Zeros would take no room on a disk that compresses.
        let mut bytes = vec![0; PROBE_BYTES];
        getrandom::fill(&mut bytes)?;
        Ok(file.write_all(&bytes)?)
    }
}
