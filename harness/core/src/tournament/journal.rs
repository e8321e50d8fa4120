//! A file that results are appended to as they come.

use std::fs::File;
use std::io::Write;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use super::folder::{self, Folder};
use crate::error::Result;

/// The most play that a power cut can cost. A kill costs far less, since it spares the system's buffers.
const SYNC_EVERY: Duration = Duration::from_secs(5);

pub(super) struct Journal<'a> {
    folder: &'a Folder,
    path: PathBuf,
    file: File,
    synced: Instant,
}

impl<'a> Journal<'a> {
    /// Makes the next numbered file in this part of the folder.
    pub(super) fn start(folder: &'a Folder, part: &str, header: &[u8]) -> Result<Self> {
        let journals = folder::files_in(folder.path(), part)?;
        let numbers = journals.iter().filter_map(|path| path.file_stem()?.to_str()?.parse().ok());
        let number = numbers.max().map_or(1, |last: u32| u64::from(last) + 1);
        let name = format!("{part}/{number:06}.bin");
        folder.write(&name, header)?;
        let path = folder.path().join(name);
        let file = File::options().append(true).open(&path);
        let file = file.map_err(|error| folder.write_error(&path, &error))?;
        Ok(Journal { folder, path, file, synced: Instant::now() })
    }

    pub(super) fn append(&mut self, blocks: &[u8]) -> Result<()> {
        let failed = |error| self.folder.write_error(&self.path, &error);
        self.file.write_all(blocks).map_err(failed)?;
        if self.synced.elapsed() >= SYNC_EVERY {
            crate::files::sync(&self.file).map_err(failed)?;
            self.synced = Instant::now();
        }
        Ok(())
    }
}
