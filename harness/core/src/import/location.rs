//! Where a submitted file lies. It is read only when needed, so a class never has to fit in memory.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use tank_arena::lock;

use super::archive::Archive;
use crate::bots::{self, Rejection};
use crate::files;

/// For one submitted zip together with the zips inside it.
pub(crate) const MAX_SUBMITTED_ZIP_MIB: u64 = 192;

/// A submitted zip is held in memory while it is read, so only one is open at a time.
static OPEN_ZIP: Mutex<()> = Mutex::new(());

#[derive(Clone)]
pub(crate) enum Location {
    Memory(Arc<[u8]>),
    Disk(PathBuf),
    /// In the zip that `ENTRIES` names.
    Download(Arc<Mutex<Archive>>, usize),
    /// In a zip that was submitted.
    Within(Arc<Location>, usize),
}

impl Location {
    pub(crate) fn read_bot(&self) -> Result<Vec<u8>, Rejection> {
        let _only_one = matches!(self, Location::Within(..)).then(|| lock(&OPEN_ZIP));
        self.read(bots::MAX_READ_BYTES)
    }

    pub(crate) fn read_text(&self, max_bytes: u64) -> Option<String> {
        self.read(max_bytes).ok().map(|bytes| crate::text::decode(&bytes))
    }

    pub(crate) fn starts_like_wasm(&self) -> bool {
        const MAGIC: &[u8] = b"\0asm";
        self.read(MAGIC.len() as u64).is_ok_and(|start| start == MAGIC)
    }

    pub(crate) fn open_zip(&self) -> Result<Archive, Rejection> {
        Archive::of_bytes(self.read(MAX_SUBMITTED_ZIP_MIB << 20)?).map_err(unpack_it)
    }

    pub(super) fn read(&self, max_bytes: u64) -> Result<Vec<u8>, Rejection> {
        match self {
            Location::Memory(bytes) => Ok(bytes.to_vec()),
            Location::Disk(path) => read_file(path, max_bytes).map_err(Rejection::unreadable),
            // Damage here is the download's, and not the student's doing.
            Location::Download(archive, index) => {
                lock(archive).read(*index, max_bytes).map_err(|rejection| match rejection {
                    Rejection::Refused(problem) => {
                        Rejection::NotGraded(format!("{problem}; download it again"))
                    }
                    other => other.with_fix("unpack the download, and give its folder"),
                })
            }
            Location::Within(zip, index) => {
                zip.open_zip()?.read(*index, max_bytes).map_err(unpack_it)
            }
        }
    }
}

/// For a submitted zip.
pub(crate) fn unpack_it(rejection: Rejection) -> Rejection {
    match rejection {
        Rejection::Unopened(_) => rejection.with_fix("unpack it, and hand in the bot alone"),
        _ => rejection,
    }
}

/// No more than its stated length, since a file of the system's that states none may never end.
fn read_file(path: &std::path::Path, max_bytes: u64) -> std::io::Result<Vec<u8>> {
    match path.metadata()?.len().min(max_bytes) {
        0 => Ok(Vec::new()),
        length => files::read_at_most(std::fs::File::open(path)?, length),
    }
}
