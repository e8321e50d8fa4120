//! Every version that a team has handed in, each with its receipt.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use super::{TeamName, shared_folder};
use crate::bots::Format;
use crate::error::{Context, Result, ensure};
use crate::{files, text};

/// Hidden, so that tournaments and grading leave it out.
pub(crate) const FOLDER: &str = ".submissions";
const FORMAT_VERSION: u32 = 1;
const MAX_RECEIPT_BYTES: u64 = 64 * 1024;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Arrival {
    Submitted,
    /// It was put in the folder some other way, and its time is the file's.
    Found,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Receipt {
    pub version: u32,
    pub team: String,
    /// Counts a team's versions from 1.
    pub number: u32,
    pub sha256: String,
    pub size_bytes: usize,
    /// RFC 3339, in UTC.
    pub time: String,
    pub origin: Arrival,
}

/// One team's history. Nobody else can submit to the folder until it is dropped.
pub(crate) struct History<'a> {
    pub folder: PathBuf,
    team: &'a TeamName,
    last_number: u32,
    _lock: File,
}

/// A version that is on the disk, but not yet in the history.
pub(crate) struct Staged {
    receipt: Receipt,
    files: [(NamedTempFile, PathBuf); 2],
}

impl<'a> History<'a> {
    pub(crate) fn lock(submissions: &Path, team: &'a TeamName) -> Result<Self> {
        let folder = submissions.join(FOLDER);
        let lock = shared_folder::lock(submissions, &folder)?;
        let prefix = format!("{}.", team.key());
        let mut last_number = 0;
        for entry in fs_err::read_dir(&folder)? {
            let name = text::composed(&entry?.file_name().to_string_lossy());
            let number = name.strip_prefix(&prefix).and_then(|rest| {
                let (number, extension) = rest.split_once('.')?;
                (extension == "json" || Format::of_path(rest).is_some())
                    .then(|| number.parse().ok())?
            });
            last_number = last_number.max(number.unwrap_or(0));
        }
        Ok(History { folder, team, last_number, _lock: lock })
    }

    pub(crate) fn bot(&self, number: u32, format: Format) -> PathBuf {
        self.path(number, format.extension())
    }

    fn path(&self, number: u32, extension: &str) -> PathBuf {
        self.folder.join(format!("{}.{number:04}.{extension}", self.team.key()))
    }

    /// A missing or damaged receipt counts as none, since it must not stop a team at a deadline.
    pub(crate) fn latest(&self) -> Result<Option<Receipt>> {
        let path = self.path(self.last_number, "json");
        let read = || -> Option<serde_json::Value> {
            path.symlink_metadata().ok().filter(|metadata| metadata.is_file())?;
            let json = files::read_at_most(File::open(&path).ok()?, MAX_RECEIPT_BYTES).ok()?;
            serde_json::from_slice(&json).ok()
        };
        let Some(json) = read() else { return Ok(None) };
        ensure!(
            json["version"].as_u64().is_none_or(|version| version <= FORMAT_VERSION.into()),
            "{} was written by a newer harness; install that one",
            path.display()
        );
        Ok(serde_json::from_value(json).ok())
    }

    pub(crate) fn stage(
        &mut self,
        format: Format,
        bytes: &[u8],
        origin: Arrival,
        time: SystemTime,
    ) -> Result<Staged> {
        self.last_number = self.last_number.checked_add(1).context("no version number is left")?;
        let receipt = Receipt {
            version: FORMAT_VERSION,
            team: self.team.name().into(),
            number: self.last_number,
            sha256: tank_arena::sha256_hex(bytes),
            size_bytes: bytes.len(),
            time: format!("{:.0}", jiff::Timestamp::try_from(time)?),
            origin,
        };
        let json = serde_json::to_string_pretty(&receipt)? + "\n";
        let stage = |bytes| shared_folder::stage(&self.folder, bytes);
        let bot_file = (stage(bytes)?, self.bot(receipt.number, format));
        let receipt_file = (stage(json.as_bytes())?, self.path(receipt.number, "json"));
        Ok(Staged { receipt, files: [bot_file, receipt_file] })
    }
}

impl Staged {
    pub(crate) fn commit(self) -> Result<Receipt> {
        for (file, path) in self.files {
            shared_folder::rename(file, &path)
                .with_context(|| format!("cannot record {}; submit again", path.display()))?;
        }
        Ok(self.receipt)
    }
}
