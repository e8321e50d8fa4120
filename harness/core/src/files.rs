//! Reading files within limits, telling them by their names, and writing them whole or not at all.

use std::io::{self, Read, Write};
use std::path::Path;

use crate::error::{Context, Result, ensure};
use crate::text;

/// The start of the name of a file that is still being written.
pub const PARTIAL_PREFIX: &str = ".partial-";

/// What file managers and file systems put in a folder that its owner calls empty.
pub const LITTER: [&str; 4] = [".DS_Store", "Thumbs.db", "desktop.ini", "lost+found"];

pub const SOURCE_EXTENSIONS: [&str; 11] =
    ["py", "ipynb", "rs", "c", "h", "cpp", "ts", "go", "zig", "wat", "java"];

/// The file that makes a folder a tournament's, and the name of its format.
pub(crate) const RUN_MANIFEST: &str = "run.json";
pub(crate) const RUN_FORMAT: &str = "tank-harness-run";

/// A kind of file that users give.
pub struct Input {
    /// Such as "contest file".
    pub noun: &'static str,
    pub max_mib: u64,
    /// What to give instead of a folder, or of a file that is too large.
    pub fix: &'static str,
}

impl Input {
    pub fn read(&self, path: &Path) -> Result<Vec<u8>> {
        let (Input { noun, max_mib, fix }, shown) = (self, path.display());
        ensure!(path.exists(), "there is no {noun} {shown}; check the path");
        ensure!(!path.is_dir(), "{shown} is a folder; {fix}");
        let most = max_mib << 20;
        let bytes = match path.metadata() {
            Ok(file) if file.len() > most => None,
            _ => Some(read_at_most(fs_err::File::open(path)?, most + 1)?),
        };
        let bytes = bytes.filter(|bytes| bytes.len() as u64 <= most);
        bytes.with_context(|| {
            format!("{shown} is over {max_mib} MiB, the limit for a {noun}; {fix}")
        })
    }

    pub fn read_text(&self, path: &Path) -> Result<String> {
        Ok(text::decode(&self.read(path)?))
    }
}

/// The one bounded reader: nothing that a user or a student made is read in any other way.
pub(crate) fn read_at_most(reader: impl Read, max_bytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(max_bytes).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Whether there is a file here that is not empty.
pub fn has_content(path: &Path) -> bool {
    path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
}

/// Enough of a file's text to tell what it is; nothing if it cannot be read.
pub fn start_of(path: &Path) -> String {
    const START_BYTES: u64 = 1 << 20;
    let bytes = std::fs::File::open(path).and_then(|file| read_at_most(file, START_BYTES));
    text::decode(&bytes.unwrap_or_default())
}

/// Whether a tournament keeps its results here. Its copies of bots are nobody's entries.
pub fn is_run_folder(path: &Path) -> bool {
    // The format is named near the start. A student's folder may hold any file of that name.
    const HEAD_BYTES: u64 = 4_096;
    let file = path.join(RUN_MANIFEST);
    let head = || std::fs::File::open(&file).and_then(|file| read_at_most(file, HEAD_BYTES));
    file.is_file() && head().is_ok_and(|head| text::decode(&head).contains(RUN_FORMAT))
}

/// Whether `path`, which need not exist, would lie in the folder.
pub fn lies_within(path: &Path, folder: &Path) -> bool {
    let path = std::path::absolute(path).unwrap_or_else(|_| path.into());
    let existing = path.ancestors().find_map(|ancestor| ancestor.canonicalize().ok());
    existing.zip(folder.canonicalize().ok()).is_some_and(|(path, folder)| path.starts_with(folder))
}

/// In any letter case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// Whether both exist, and are one file.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

/// On Windows and macOS, `GUN.java` opens `Gun.java` too, and a bot must be the same everywhere.
pub(crate) fn is_file_in_this_case(path: &Path) -> bool {
    let is_listed = |mut all: std::fs::ReadDir| {
        all.any(|own| own.is_ok_and(|own| Some(&*own.file_name()) == path.file_name()))
    };
    path.is_file()
        && Path::new(".").join(path).with_file_name("").read_dir().map_or(true, is_listed)
}

/// Whether it belongs to the user who runs this program. Only Unix tells.
pub(crate) fn is_own(_path: &Path) -> Result<bool> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        Ok(fs_err::metadata(_path)?.uid() == tempfile::tempfile()?.metadata()?.uid())
    }
    #[cfg(not(unix))]
    Ok(true)
}

/// [`write_atomically`], with an error that names the file.
pub fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    write_atomically(path, bytes).with_context(|| format!("cannot save {}", path.display()))
}

/// The same, for a file that only its owner may read.
pub fn save_private(path: &Path, bytes: &[u8]) -> Result<()> {
    write_as(path, bytes, true).with_context(|| format!("cannot save {}", path.display()))
}

/// Makes the folder if it is missing, and closes it to all but its owner.
pub fn make_private_folder(path: &Path) -> Result<()> {
    fs_err::create_dir_all(path)?;
    // Some file systems have no permissions, and on Windows a folder inherits its parent's.
    #[cfg(unix)]
    let _ = std::fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o700));
    Ok(())
}

/// Whatever happens, `path` holds either what it did or all of `bytes`. Missing folders are made.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    write_as(path, bytes, false)
}

fn write_as(path: &Path, bytes: &[u8], is_private: bool) -> io::Result<()> {
    // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
    if path.metadata().is_ok_and(|existing| !existing.is_file()) {
        return std::fs::write(path, bytes);
    }
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    let mut builder = tempfile::Builder::new();
    // As for any new file, the umask decides who may read one that is not private.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(if is_private {
        0o600
    } else {
        0o666
    }));
    let mut file = builder.prefix(PARTIAL_PREFIX).tempfile_in(folder)?;
    if !is_private && let Ok(existing) = path.metadata() {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.write_all(bytes)?;
    sync(file.as_file())?;
    file.persist(&path).map(drop).map_err(|failed| failed.error)
}

/// Whether a call failed only because the file system does not have it.
pub(crate) fn is_unsupported(error: &io::Error) -> bool {
    // Rust gives no kind to this code, which only macOS tells apart from `EOPNOTSUPP`.
    const ENOTSUP: i32 = 45;
    error.kind() == io::ErrorKind::Unsupported
        || cfg!(target_os = "macos") && error.raw_os_error() == Some(ENOTSUP)
}

/// Puts a file on disk. On macOS, Rust asks for a kind of flush that network drives do not have.
pub fn sync(file: &std::fs::File) -> io::Result<()> {
    file.sync_all().or_else(|error| if is_unsupported(&error) { Ok(()) } else { Err(error) })
}
