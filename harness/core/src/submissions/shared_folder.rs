//! Files and a lock in a folder that many users share, whatever their umasks.

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;

use crate::error::{Context, Error, Result, bail, ensure};
use crate::files::{self, PARTIAL_PREFIX};

const LOCK_FILE: &str = "lock";
const LOCK_PATIENCE: Duration = Duration::from_secs(60);
const LOCK_RETRY: Duration = Duration::from_millis(20);
/// A file takes the folder's group, which is the staff's. Classmates cannot read it.
const FILE_MODE: u32 = 0o640;
/// Network file systems lock only what is open for writing.
const LOCK_MODE: u32 = 0o666;

/// Another user's folder must be one in which only the staff can read what is handed in: new files
/// take its group, and students come to it as others, who cannot list it.
pub(crate) fn check_private(_folder: &Path, _history: &Path) -> Result<()> {
    #[cfg(unix)]
    if !crate::files::is_own(_folder)? {
        use std::os::unix::fs::MetadataExt;
        let has_bits = |path: &Path, mask: u32| {
            path.metadata().is_ok_and(|folder| folder.mode() & mask == 0o2003)
        };
        let [folder, history] =
            [_folder, _history].map(|path| crate::text::shell_word(&path.to_string_lossy()));
        ensure!(
            has_bits(_folder, 0o2007) && has_bits(_history, 0o2003),
            "nothing was submitted, since {folder} is not set up to keep your bot from your classmates; ask your instructor to run:\n  \
            install -d -g \"$(id -gn)\" -m 3773 {folder}\n  install -d -g \"$(id -gn)\" -m 3777 {history}"
        );
    }
    Ok(())
}

/// Makes `history` inside `parent` if it is missing, and waits for sole use of it.
pub(crate) fn lock(parent: &Path, history: &Path) -> Result<File> {
    if history.symlink_metadata().is_err() {
        make_history(parent, history)?;
    }
    ensure!(
        fs_err::symlink_metadata(history)?.is_dir(),
        "{} is a link or a file, where a folder should be; have it moved away",
        history.display()
    );
    let path = history.join(LOCK_FILE);
    let shown = path.display();
    if path.symlink_metadata().is_err() {
        make_lock_file(history)?;
    }
    ensure!(
        fs_err::symlink_metadata(&path)?.is_file(),
        "{shown} is not a plain file; have it removed"
    );
    let file = File::options().write(true).open(&path).or_else(|_| File::open(&path));
    let file = file.with_context(|| format!("cannot open {shown}"))?;
    let start = Instant::now();
    loop {
        match file.try_lock() {
            Ok(()) => return Ok(file),
            Err(TryLockError::WouldBlock) if start.elapsed() < LOCK_PATIENCE => {
                std::thread::sleep(LOCK_RETRY);
            }
            Err(TryLockError::WouldBlock) => {
                bail!(conflict: "another submission has held {shown} for a minute; try again, or have that file removed")
            }
            Err(TryLockError::Error(error)) => bail!(host: "cannot lock {shown}: {error}"),
        }
    }
}

/// It appears whole, so that nobody meets it before it has its permissions.
fn make_history(parent: &Path, history: &Path) -> Result<()> {
    let staged = tempfile::Builder::new().prefix(PARTIAL_PREFIX).tempdir_in(parent);
    let staged = staged.map_err(|error| cannot_write(parent, &error))?;
    // A rename could replace a rival's folder if that were empty.
    make_lock_file(staged.path())?;
    share_like(parent, staged.path());
    match std::fs::rename(staged.path(), history) {
        Ok(()) => drop(staged.keep()),
        Err(_) if history.is_dir() => {}
        Err(error) => return Err(cannot_write(parent, &error)),
    }
    Ok(())
}

fn make_lock_file(folder: &Path) -> Result<()> {
    let staged = stage(folder, &[])?;
    set_mode(staged.as_file(), LOCK_MODE);
    let path = folder.join(LOCK_FILE);
    match staged.persist_noclobber(&path) {
        Err(failed) if !path.exists() => Err(cannot_write(folder, &failed.error)),
        _ => Ok(()),
    }
}

/// A whole file under a temporary name, which is removed unless it is renamed.
pub(crate) fn stage(folder: &Path, bytes: &[u8]) -> Result<NamedTempFile> {
    let write = || {
        let mut file = tempfile::Builder::new().prefix(PARTIAL_PREFIX).tempfile_in(folder)?;
        set_mode(file.as_file(), FILE_MODE);
        file.write_all(bytes)?;
        files::sync(file.as_file())?;
        Ok(file)
    };
    write().map_err(|error| cannot_write(folder, &error))
}

pub(crate) fn rename(file: NamedTempFile, path: &Path) -> Result<()> {
    match file.persist(path).map_err(|failed| failed.error) {
        Err(error) if error.kind() == ErrorKind::PermissionDenied => {
            bail!(conflict: "permission denied; if another user handed in under this name, \
                only they or the folder's owner may replace it"
            )
        }
        renamed => drop(renamed?),
    }
    // So that the new name outlasts a power cut. Not every system can open a folder.
    if let Some(Ok(folder)) = path.parent().map(File::open) {
        let _ = folder.sync_all();
    }
    Ok(())
}

fn cannot_write(folder: &Path, error: &io::Error) -> Error {
    let fix = match error.kind() {
        ErrorKind::PermissionDenied => "ask its owner to let you",
        _ => "check its disk, and submit again",
    };
    Error::host(format!("cannot write in {}: {}; {fix}", folder.display(), error.kind()))
}

/// Some file systems have no permissions to set, which is no reason to refuse a bot.
#[cfg(unix)]
fn set_mode(file: &File, mode: u32) {
    let _ = file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(mode));
}

/// Whoever may write in `parent` may write in `folder`, and whoever can reach it may list it.
#[cfg(unix)]
fn share_like(parent: &Path, folder: &Path) {
    use std::os::unix::fs::{MetadataExt, fchown};
    if let (Ok(parent), Ok(folder)) = (parent.metadata(), File::open(folder)) {
        let _ = fchown(&folder, None, Some(parent.gid()));
        set_mode(&folder, parent.mode() & 0o3777 | 0o755);
    }
}

// On Windows, a new file inherits its folder's permissions.
#[cfg(not(unix))]
fn set_mode(_file: &File, _mode: u32) {}

#[cfg(not(unix))]
fn share_like(_parent: &Path, _folder: &Path) {}
