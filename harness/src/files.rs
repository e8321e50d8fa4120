//! Telling files by their names, and writing them so that nothing is lost half-way.

use std::io::{Result, Write};
use std::path::Path;

use anyhow::Context;

/// The start of the name of a file that is still being written.
pub const PARTIAL_PREFIX: &str = ".partial-";

pub const SOURCE_EXTENSIONS: [&str; 9] = ["rs", "c", "h", "cpp", "ts", "go", "zig", "wat", "java"];

/// In any letter case.
pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// Whether both exist, and are one file.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

/// [`write_atomically`], with an error that names the file.
pub fn save(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    write_atomically(path, bytes).with_context(|| format!("cannot save {}", path.display()))
}

/// Whatever happens, `path` holds either what it did or all of `bytes`. Missing folders are made.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
    if path.metadata().is_ok_and(|existing| !existing.is_file()) {
        return std::fs::write(path, bytes);
    }
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    let folder =
        path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder)?;
    let mut builder = tempfile::Builder::new();
    // As for any new file, the umask decides who may read it.
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let mut file = builder.prefix(PARTIAL_PREFIX).tempfile_in(folder)?;
    if let Ok(existing) = path.metadata() {
        file.as_file().set_permissions(existing.permissions())?;
    }
    file.write_all(bytes)?;
    file.as_file().sync_data()?;
    file.persist(&path).map(drop).map_err(|failed| failed.error)
}
