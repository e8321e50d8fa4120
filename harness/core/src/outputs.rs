//! Grades and feedback, which a person may edit. A hidden file in their folder lists the SHA-256
//! of each that the harness wrote there, so that one which was changed is never replaced.

use std::path::{Path, PathBuf};

use tank_arena::sha256_hex;

use crate::error::Result;
use crate::files::{self, Input};

const LIST: &str = ".harness-outputs";
const FIRST_LINE: &str = "tank-harness-outputs 1";
/// Enough for the feedback of the largest class, twice. The oldest are forgotten.
const MAX_LISTED: usize = 40_000;
const OUTPUT: Input = Input { noun: "file of grades", max_mib: 256, fix: "choose another name" };

/// What the harness has written in one folder.
pub struct Outputs {
    folder: PathBuf,
    hashes: Vec<String>,
}

impl Outputs {
    pub fn of(folder: &Path) -> Self {
        let text = OUTPUT.read_text(&folder.join(LIST)).unwrap_or_default();
        Outputs { folder: folder.into(), hashes: text.lines().skip(1).map(Into::into).collect() }
    }

    fn beside(file: &Path) -> Self {
        Self::of(file.parent().unwrap_or(Path::new("")))
    }

    pub fn is_unchanged(&self, file: &Path) -> bool {
        OUTPUT.read(file).is_ok_and(|bytes| self.hashes.contains(&sha256_hex(&bytes)))
    }

    /// Only their owner can read them. They are listed first, so that a stop leaves none unlisted.
    pub fn save(mut self, files: &[(PathBuf, Vec<u8>)]) -> Result<()> {
        self.hashes.extend(files.iter().map(|(_, bytes)| sha256_hex(bytes)));
        let newest = &self.hashes[self.hashes.len().saturating_sub(MAX_LISTED)..];
        let list = format!("{FIRST_LINE}\n{}\n", newest.join("\n"));
        files::save_private(&self.folder.join(LIST), list.as_bytes())?;
        files.iter().try_for_each(|(path, bytes)| files::save_private(path, bytes))
    }
}

/// Whether this file is just as the harness wrote it.
pub fn is_unchanged(file: &Path) -> bool {
    Outputs::beside(file).is_unchanged(file)
}

/// One file. It is never put over one that was changed.
pub fn save(file: &Path, bytes: &[u8]) -> Result<()> {
    // A device or a pipe, such as /dev/stdout, has no folder of the user's.
    if file.metadata().is_ok_and(|existing| !existing.is_file()) {
        return files::save(file, bytes);
    }
    check_replaceable(file)?;
    Outputs::beside(file).save(&[(file.into(), bytes.into())])
}

pub(crate) fn check_replaceable(file: &Path) -> Result<()> {
    crate::error::ensure!(
        !files::has_content(file) || is_unchanged(file),
        "{} is not as the harness wrote it, and would be lost; choose another name, or delete it first",
        file.display()
    );
    Ok(())
}
