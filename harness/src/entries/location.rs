//! Where a submitted file lies. It is read only when needed, so a class never has to fit in memory.

use std::io::Read;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tank_admission::limits::MAX_FILE_BYTES;

use super::Problem;
use super::archive::Archive;

/// For one submitted zip together with the zips inside it.
pub const MAX_SUBMITTED_ZIP_MIB: u64 = 192;

/// A submitted zip is held in memory while it is read, so only one is open at a time.
static OPEN_ZIP: Mutex<()> = Mutex::new(());

#[derive(Clone)]
pub enum Location {
    Memory(Arc<[u8]>),
    Disk(PathBuf),
    /// In the zip that `ENTRIES` names.
    Download(Arc<Mutex<Archive>>, usize),
    /// In a zip that was submitted.
    Within(Arc<Location>, usize),
}

/// A panic while reading leaves nothing half-changed.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Location {
    /// Reads one byte past the size limit at most, which is enough for the file to be refused.
    pub fn read_bot(&self) -> Result<Vec<u8>, Problem> {
        let _only_one = matches!(self, Location::Within(..)).then(|| lock(&OPEN_ZIP));
        self.read(MAX_FILE_BYTES as u64 + 1)
    }

    pub fn starts_like_wasm(&self) -> bool {
        const MAGIC: &[u8] = b"\0asm";
        self.read(MAGIC.len() as u64).is_ok_and(|start| start == MAGIC)
    }

    pub fn open_zip(&self) -> Result<Archive, Problem> {
        Archive::of_bytes(self.read(MAX_SUBMITTED_ZIP_MIB << 20)?).map_err(Problem::refused)
    }

    fn read(&self, max_bytes: u64) -> Result<Vec<u8>, Problem> {
        match self {
            Location::Memory(bytes) => Ok(bytes.to_vec()),
            Location::Disk(path) => read_file(path, max_bytes).map_err(Problem::unreadable),
            // Damage here is the download's, and not the student's doing.
            Location::Download(archive, index) => lock(archive)
                .read(*index, max_bytes)
                .map_err(|error| Problem::not_graded(format!("{error:#}; download it again"))),
            Location::Within(zip, index) => {
                zip.open_zip()?.read(*index, max_bytes).map_err(Problem::refused)
            }
        }
    }
}

/// No more than its stated length, since a file of the system's that states none may never end.
fn read_file(path: &std::path::Path, max_bytes: u64) -> std::io::Result<Vec<u8>> {
    let length = path.metadata()?.len().min(max_bytes);
    let mut bytes = Vec::with_capacity(length as usize);
    if length > 0 {
        std::fs::File::open(path)?.take(length).read_to_end(&mut bytes)?;
    }
    Ok(bytes)
}
