//! The one folder that is all of a server's state.

mod backup;
mod contest;

use std::fs::{File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

pub use backup::back_up;
pub(crate) use contest::{check_contest, check_edit, for_server};

use tank_core::files::{LITTER, sync};

use crate::error::{Result, invalid, refusal};
use crate::store::{FIRST_LAB, LabId, StoredFile};
use crate::{host, tokens};

const LOCK: &str = "lock";
const DATABASE: &str = "lab.sqlite";
const CONTEST: &str = "contest.toml";
const TOKEN: &str = "instructor.token";
const FILES: &str = "files";
const FINAL: &str = "final";
/// A final that is being played. The last one stays until this is complete.
const NEXT_FINAL: &str = "next-final";
const LABS: &str = "labs";
/// For what is being written. It is emptied at each start.
const SCRATCH: &str = "scratch";
const MIN_TOKEN_CHARS: usize = 20;

pub(crate) struct Folder {
    root: PathBuf,
    /// The system frees it when the process ends, however that happens.
    _lock: File,
}

/// It holds the secret seed and every team's bot.
fn make_private(folder: &Path) -> Result<()> {
    fs_err::create_dir_all(folder)?;
    #[cfg(unix)]
    fs_err::set_permissions(folder, std::os::unix::fs::PermissionsExt::from_mode(0o700))?;
    Ok(())
}

fn is_empty(folder: &Path) -> bool {
    let is_made_by_system =
        |file: std::fs::DirEntry| LITTER.iter().any(|name| file.file_name() == *name);
    !folder.exists() || folder.read_dir().is_ok_and(|files| files.flatten().all(is_made_by_system))
}

/// Other files are replaced whole, which needs only the right to write to their folder.
#[cfg(unix)]
pub(crate) fn is_changed_in_place(name: &std::ffi::OsStr) -> bool {
    name == LOCK || name.to_string_lossy().starts_with(DATABASE)
}

/// The error keeps its kind, which tells a full disk.
fn sync_named(file: &fs_err::File) -> Result<()> {
    let shown = file.path().display();
    let named =
        |error: io::Error| io::Error::new(error.kind(), format!("cannot save {shown}: {error}"));
    Ok(sync(file.file()).map_err(named)?)
}

/// Puts the names of its files on disk. Windows does that by itself.
fn sync_folder(_folder: &Path) -> Result<()> {
    #[cfg(unix)]
    sync_named(&fs_err::File::open(_folder)?)?;
    Ok(())
}

/// That of its contest file and its final, from the top of the course's folder.
fn place_of(lab: LabId) -> PathBuf {
    if lab == FIRST_LAB { PathBuf::new() } else { Path::new(LABS).join(lab.to_string()) }
}

impl Folder {
    pub(crate) fn claim(root: &Path) -> Result<Self> {
        let shown = root.display();
        if is_empty(root) {
            make_private(root)?;
        } else if root.read_dir().is_ok()
            && ![LOCK, DATABASE].iter().any(|name| root.join(name).is_file())
        {
            return Err(invalid!(
                "{shown} is not empty, and is no server's folder; give a new one"
            ));
        }
        host::check_access(root)?;
        host::check_local(root)?;
        // A copy may have lost its permissions. Only its owner can set them.
        let _ = make_private(root);
        // Windows cannot lock a file that is open only to append.
        let mut options = fs_err::OpenOptions::new();
        options.create(true).truncate(false).read(true).write(true);
        let lock = options.open(root.join(LOCK))?.into_file();
        lock.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => refusal!(
                CONFLICT,
                "another server is using {shown}; stop that one first, or give another folder"
            ),
            TryLockError::Error(error) => error.into(),
        })?;
        let _ = std::fs::remove_dir_all(root.join(SCRATCH));
        for folder in [FILES, SCRATCH] {
            fs_err::create_dir_all(root.join(folder))?;
        }
        Ok(Folder { root: root.into(), _lock: lock })
    }

    pub(crate) fn database(&self) -> PathBuf {
        self.root.join(DATABASE)
    }

    pub(crate) fn of_lab(&self, lab: LabId) -> PathBuf {
        self.root.join(place_of(lab))
    }

    pub(crate) fn contest_file(&self, lab: LabId) -> PathBuf {
        self.of_lab(lab).join(CONTEST)
    }

    /// It is removed when it is dropped.
    pub(crate) fn scratch(&self) -> Result<tempfile::TempDir> {
        Ok(tempfile::tempdir_in(self.root.join(SCRATCH))?)
    }

    pub(crate) fn token_file(&self) -> PathBuf {
        self.root.join(TOKEN)
    }

    pub(crate) fn final_run(&self, lab: LabId) -> PathBuf {
        self.of_lab(lab).join(FINAL)
    }

    pub(crate) fn next_final_run(&self, lab: LabId) -> PathBuf {
        self.of_lab(lab).join(NEXT_FINAL)
    }

    /// Returns once the file and its name are on disk. Only this user can read it.
    fn write(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        let parent = path.parent().unwrap_or(&self.root);
        fs_err::create_dir_all(parent)?;
        let mut file = tempfile::NamedTempFile::new_in(self.root.join(SCRATCH))?;
        file.write_all(bytes)?;
        sync(file.as_file())?;
        file.persist(path).map_err(|failed| failed.error)?;
        sync_folder(parent)
    }

    fn path_of(&self, sha256: &str, extension: &str) -> PathBuf {
        self.root.join(FILES).join(format!("{sha256}.{extension}"))
    }

    /// Files are named by their content, and are never changed or removed. Gives the SHA-256.
    pub(crate) fn keep(&self, bytes: &[u8], extension: &str) -> Result<String> {
        let sha256 = tank_arena::sha256_hex(bytes);
        let path = self.path_of(&sha256, extension);
        if std::fs::read(&path).ok().is_none_or(|held| held != bytes) {
            self.write(&path, bytes)?;
        }
        Ok(sha256)
    }

    pub(crate) fn read(&self, file: &StoredFile) -> Result<Vec<u8>> {
        let bytes = fs_err::read(self.path_of(&file.sha256, file.format.extension()))?;
        if tank_arena::sha256_hex(&bytes) != file.sha256 {
            return Err(refusal!(
                INTERNAL_SERVER_ERROR,
                "the stored file {} is damaged; hand it in again, or restore it from a backup",
                file.sha256
            ));
        }
        Ok(bytes)
    }

    /// Forgets a contest that turned out to be unusable before anything else was stored.
    pub(crate) fn forget_new_contest(&self) {
        if !self.database().exists() {
            let _ = std::fs::remove_file(self.contest_file(FIRST_LAB));
        }
    }

    /// The instructor's, and whether it was made just now.
    pub(crate) fn token(&self) -> Result<(String, bool)> {
        let path = self.token_file();
        let is_new = !path.exists();
        if is_new {
            self.write(&path, format!("{}\n", tokens::fresh()?).as_bytes())?;
        }
        let token = tank_core::files::start_of(&path).trim().to_owned();
        if token.len() < MIN_TOKEN_CHARS {
            let shown = path.display();
            return Err(invalid!("{shown} holds no token; delete it, and a new one is made"));
        }
        Ok((token, is_new))
    }
}
