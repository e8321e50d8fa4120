//! A contest from a browser, put together in a scratch folder and tried before any lab takes it.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tank_core::bots::Source;
use tank_core::contest::{self, Contest};
use tank_core::lab::Lab;
use tank_core::text;
use tank_games::Seed;
use tempfile::TempDir;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::{HANDOUT, OpenLab};
use crate::app::{self, App};
use crate::error::{Result, invalid};
use crate::folder;

macro_rules! shipped {
    ($($name:literal),*) => { [$(($name, include_str!(concat!("../../contests/", $name, ".toml")))),*] };
}

/// Copies of the files in `tournaments/`, since a package can embed only what lies inside it.
pub(crate) const SHIPPED: [(&str, &str); 5] =
    shipped!["classic", "strict-rubric", "beacons", "snark", "atlas"];
const CONTEST: &str = "contest.toml";
const HANDOUT_FILE: &str = "handout.txt";
const MAX_ZIPPED_FILES: usize = 200;
const MAX_UNZIPPED_BYTES: u64 = 32 << 20;

pub(crate) struct Staged {
    scratch: TempDir,
    /// That of the contest file.
    folder: PathBuf,
    text: Vec<u8>,
    pub handout: Option<String>,
}

/// A contest that works.
pub(crate) struct Tried {
    pub contest: Contest,
    /// As a lab stores it.
    pub files: Vec<(String, Vec<u8>)>,
    pub ranks_fingerprint: String,
}

fn write(path: &Path, bytes: &[u8]) -> Result<()> {
    fs_err::create_dir_all(path.parent().unwrap_or(path))?;
    Ok(fs_err::write(path, bytes)?)
}

impl Staged {
    pub(crate) fn of_text(app: &App, text: impl Into<Vec<u8>>) -> Result<Self> {
        let scratch = app.folder.scratch()?;
        Ok(Staged { folder: scratch.path().into(), scratch, text: text.into(), handout: None })
    }

    pub(crate) fn of_shipped(app: &App, name: &str) -> Result<Self> {
        let names = SHIPPED.map(|(name, _)| name).join(", ");
        let found = SHIPPED.iter().find(|(own, _)| *own == name);
        Self::of_text(
            app,
            found.ok_or_else(|| invalid!("no contest {name:?} is shipped; choose from {names}"))?.1,
        )
    }

    /// The contest file is the last.
    fn of_files(app: &App, files: Vec<(String, Vec<u8>)>) -> Result<Self> {
        let mut staged = Self::of_text(app, "")?;
        for (name, bytes) in files {
            write(&staged.folder.join(name), &bytes)?;
            staged.text = bytes;
        }
        Ok(staged)
    }

    /// With its opponents, its starter and its handout, but not its seed.
    pub(crate) fn of_lab(lab: &OpenLab) -> Result<Self> {
        let staged = Self::of_files(&lab.app, files_without_seed(lab)?)?;
        Ok(Staged { handout: lab.store.read(|db| db.json(HANDOUT))?, ..staged })
    }

    /// A lab's own files, with any new text for its contest file.
    pub(crate) fn of_edit(lab: &OpenLab, text: Option<String>) -> Result<Self> {
        let mut staged = Self::of_files(&lab.app, lab.core.contest().self_contained(true)?)?;
        if let Some(text) = text {
            let path = staged.folder.join(CONTEST);
            write(&path, text.as_bytes())?;
            folder::check_edit(
                &Contest::of_upload(text.as_bytes(), &staged.folder)?,
                &path,
                "the contest file",
            )?;
            staged.text = text.into();
        }
        Ok(staged)
    }

    /// A contest file, or a zip of one with the files that it names.
    pub(crate) fn of_file(app: &App, bytes: &[u8]) -> Result<Self> {
        let mut staged = Self::of_text(app, bytes)?;
        if !bytes.starts_with(b"PK") {
            return Ok(staged);
        }
        let names = unzip(bytes, staged.scratch.path())?;
        let contests = Vec::from_iter(
            names.iter().filter(|name| tank_core::files::has_extension(name, "toml")),
        );
        let [contest] = contests[..] else {
            return Err(invalid!(
                "the zip has {} files that end in .toml; put one contest file in it",
                contests.len()
            ));
        };
        let path = staged.scratch.path().join(contest);
        (staged.text, staged.folder) = (fs_err::read(&path)?, path.with_file_name(""));
        staged.handout =
            std::fs::read(staged.folder.join(HANDOUT_FILE)).ok().map(|bytes| text::decode(&bytes));
        Ok(staged)
    }

    /// Each key is written with dots, and each value as in TOML or as a bare word. Empty text removes one.
    pub(crate) fn set_keys(&mut self, keys: &BTreeMap<String, String>) -> Result<()> {
        if keys.is_empty() {
            return Ok(());
        }
        // This gives the better message if the text has a mistake.
        Contest::of_upload(&self.text, &self.folder)?;
        let mut root: toml::Table =
            toml::from_str(text::decode(&self.text).trim_start_matches('\u{feff}'))
                .map_err(|error| invalid!("{error}"))?;
        for (path, written) in keys {
            let (mut table, mut parts) = (&mut root, path.split('.'));
            let last = parts.next_back().unwrap_or_default();
            for part in parts {
                let inner = table.entry(part).or_insert_with(|| toml::Table::new().into());
                table = inner
                    .as_table_mut()
                    .ok_or_else(|| invalid!("a contest file has no key {path}"))?;
            }
            let written = written.trim();
            let value = written.parse::<toml::Value>().ok().filter(|_| last != "seed");
            match written {
                "" => table.remove(last),
                _ => table.insert(last.into(), value.unwrap_or(written.into())),
            };
        }
        self.text = toml::to_string(&root).map_err(|error| invalid!("{error}"))?.into();
        Ok(())
    }

    /// With empty text, the lab has the usual starter.
    pub(crate) fn set_starter(&mut self, main_file: &str, text: &str) -> Result<()> {
        let path =
            if text.trim().is_empty() { String::new() } else { format!("starter/{main_file}") };
        if !path.is_empty() {
            write(&self.folder.join(&path), text.as_bytes())?;
        }
        self.set_keys(&[("starter".into(), path)].into())
    }

    /// It gets `seed` if it has no secret one, or else a new one.
    pub(crate) fn try_out(&self, app: &Arc<App>, seed: Option<&Seed>) -> Result<Tried> {
        let mut contest = folder::for_server(Contest::of_upload(&self.text, &self.folder)?)?;
        contest.seed = Some(contest.seed.or(seed.cloned()).map_or_else(contest::fresh_seed, Ok)?);
        app::check_address_space(app.sandbox.options().jobs, contest.rules.memory_mib)?;
        let (wanted, sandbox) = (contest.clone(), app.sandbox.clone());
        let tried = app.checks.run(0, move || {
            let starter =
                wanted.starter.clone().map(|path| Source::File(path).read(None)).transpose()?;
            let lab = Lab::new(wanted, &sandbox)?;
            let loaded = starter.map(|file| lab.load(file.format, file.bytes)).transpose();
            loaded.map(drop).map_err(|why| invalid!("the starter cannot play: {why}"))
        });
        // The scratch folder's name means nothing to the instructor.
        let inside = format!(
            "{}{}",
            self.folder.components().as_path().display(),
            std::path::MAIN_SEPARATOR
        );
        tried.map_err(|error| crate::Error {
            message: error.message.replace(&inside, ""),
            ..error
        })?;
        let (files, path) = (contest.self_contained(true)?, self.folder.join(CONTEST));
        write(&path, files.last().map_or(&[], |(_, text)| text))?;
        Ok(Tried { ranks_fingerprint: contest.fingerprint_of_ranks(&path)?, contest, files })
    }
}

fn files_without_seed(lab: &OpenLab) -> Result<Vec<(String, Vec<u8>)>> {
    let contest = Contest { seed: None, disqualified: Vec::new(), ..lab.core.contest().clone() };
    Ok(contest.self_contained(true)?)
}

/// A zip from which another course can make this lab. It has no seed, no names and no student's work.
pub(crate) fn pack(lab: &OpenLab) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let handout = lab
        .store
        .read(|db| db.json::<String>(HANDOUT))?
        .map(|text| (HANDOUT_FILE.into(), text.into()));
    for (name, bytes) in files_without_seed(lab)?.into_iter().chain(handout) {
        zip.start_file(
            name,
            SimpleFileOptions::default().compression_method(CompressionMethod::Stored),
        )?;
        zip.write_all(&bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// Gives the paths of its visible files.
fn unzip(bytes: &[u8], folder: &Path) -> Result<Vec<PathBuf>> {
    let damaged =
        |error: &dyn std::fmt::Display| invalid!("the zip cannot be read ({error}); make it again");
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(&error))?;
    let (mut names, mut room) = (Vec::new(), MAX_UNZIPPED_BYTES);
    for at in 0..zip.len() {
        let (mut file, mut content) =
            (zip.by_index(at).map_err(|error| damaged(&error))?, Vec::new());
        let is_visible =
            |path: &PathBuf| !path.iter().any(|part| part.as_encoded_bytes().starts_with(b"."));
        let Some(name) = file.enclosed_name().filter(|path| file.is_file() && is_visible(path))
        else {
            continue;
        };
        let size = (&mut file)
            .take(room + 1)
            .read_to_end(&mut content)
            .map_err(|error| damaged(&error))?;
        room = room.checked_sub(size as u64).filter(|_| names.len() < MAX_ZIPPED_FILES).ok_or_else(|| {
            invalid!("the zip has over {MAX_ZIPPED_FILES} files or {} MiB; leave out what the contest file does not name", MAX_UNZIPPED_BYTES >> 20)
        })?;
        write(&folder.join(&name), &content)?;
        names.push(name);
    }
    Ok(names)
}
