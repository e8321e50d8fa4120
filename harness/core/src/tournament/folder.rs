//! The run folder: what lies where, and who may write there.

use std::fs::{File, TryLockError};
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use tank_arena::{Arena, Bot, RuntimeFile, sha256_hex};
use tank_games::{BotId, Language, RuntimeId};

use super::manifest::{Manifest, Roster};
use super::results_file::ResultsFile;
use crate::bots::{self, BotFile, Format};
use crate::error::{Context, Error, Result, bail, ensure};
use crate::files::{self, Input, PARTIAL_PREFIX, RUN_MANIFEST, is_run_folder, write_atomically};
use crate::message::message;
use crate::text;

const LOCK: &str = ".lock";
/// Every result of the last run that was finished.
pub(super) const RESULTS: &str = "results.bin";
/// What has been played since, in a numbered file for each start.
pub(super) const JOURNALS: &str = "unfinished";
/// The verdicts of the finals of the last run that was finished, and of those played since.
pub(super) const FINALS: &str = "finals.bin";
pub(super) const FINALS_JOURNALS: &str = "unfinished/finals";
/// Results that no longer count, such as those of a bot that was replaced.
pub(super) const RETIRED: &str = "retired";
/// A verdict for each bot that has tried to qualify.
pub(super) const QUALIFYING: &str = "qualifying";
/// A copy of each bot, and of the runtimes of those that are scripts.
pub(super) const BOTS: &str = "bots";
/// What the run was told, with copies of the sheets.
pub(super) const KEPT: &str = "kept";
/// The rules, for students.
pub(super) const RULES: &str = "rules.toml";
/// Has room for the longest dictionary.
pub(super) const MANIFEST_FILE: Input =
    Input { noun: "run's JSON file", max_mib: 128, fix: "it is damaged, so copy the folder again" };
/// The files and folders that a tournament writes.
const OWN: [&str; 13] = [
    RUN_MANIFEST,
    RESULTS,
    FINALS,
    JOURNALS,
    RETIRED,
    QUALIFYING,
    BOTS,
    KEPT,
    "site",
    RULES,
    "standings.json",
    "standings.csv",
    "pseudonyms.csv",
];

/// Whether this is an existing file of a run's own, and not one that somebody saved beside them.
pub fn belongs_to_run(file: &Path) -> bool {
    let Ok(file) = file.canonicalize() else { return false };
    let is_own = |path: &Path| OWN.iter().any(|name| path.ends_with(name));
    file.ancestors().any(|path| is_own(path) && path.parent().is_some_and(is_run_folder))
}

pub(super) fn read_manifest(path: &Path) -> Result<Manifest> {
    let shown = path.display();
    ensure!(path.exists(), "there is no folder {shown}; check the path");
    ensure!(
        is_run_folder(path),
        "{shown} is not a run folder, since it has no {RUN_MANIFEST} of a tournament; \
        give the folder that `harness tournament` named"
    );
    let file = path.join(RUN_MANIFEST);
    Manifest::from_json(&MANIFEST_FILE.read_text(&file)?)
        .with_context(|| format!("cannot open {}", file.display()))
}

/// Copies are named by content, since an entry's name is anybody's text.
fn copy_name(sha256: &str, format: Format) -> String {
    format!("{BOTS}/{sha256}.{}", format.extension())
}

fn read_copy(run: &Path, sha256: &str, format: Format, of: &str) -> Result<Vec<u8>> {
    let path = run.join(copy_name(sha256, format));
    bots::read_file(&path).ok().filter(|bytes| sha256_hex(bytes) == sha256).with_context(|| {
        let shown = path.display();
        format!("{shown}, the copy of {of}, is missing or changed; give the tournament's command again to restore it")
    })
}

pub(super) fn read_bot(run: &Path, bot: &BotId) -> Result<BotFile> {
    let format = Format::of(bot);
    Ok(BotFile { format, bytes: read_copy(run, &bot.sha256, format, &bot.name)? })
}

pub(super) fn read_runtime(run: &Path, id: &RuntimeId) -> Result<Vec<u8>> {
    read_copy(run, &id.sha256, Format::Wasm, &format!("the {} runtime", id.language))
}

/// A run's scripts are played by its own copies of their runtimes, whatever this harness has.
pub(super) fn own_runtimes(run: &Path, roster: &Roster) -> Vec<(Language, RuntimeFile)> {
    let whole = roster.runtimes().into_iter().filter(|id| read_runtime(run, id).is_ok());
    let file = |id: &RuntimeId| RuntimeFile(run.join(copy_name(&id.sha256, Format::Wasm)));
    whole.map(|id| (id.language, file(id))).collect()
}

/// For an arena with the run's [`own_runtimes`].
pub(super) fn load_bot(arena: &Arena, run: &Path, id: &BotId) -> Result<Bot> {
    let bot = bots::load_for(arena, &id.name, read_bot(run, id)?, None);
    let is_as_before = bot.as_ref().is_ok_and(|bot| bot.id() == id);
    if !is_as_before && let Some(runtime) = &id.runtime {
        read_runtime(run, runtime)?;
    }
    bot.with_context(|| format!("{} cannot play", id.name))
}

/// The visible files in a part of a run folder, in order of name.
pub(super) fn files_in(run: &Path, part: &str) -> Result<Vec<PathBuf>> {
    let found = match fs_err::read_dir(run.join(part)) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
        found => found?.collect::<Result<Vec<_>, _>>()?,
    };
    let visible = found.iter().filter(|file| !file.file_name().to_string_lossy().starts_with('.'));
    let mut files: Vec<PathBuf> = visible.map(|file| file.path()).collect();
    files.retain(|file| file.is_file());
    files.sort();
    Ok(files)
}

/// The results files that are not retired, oldest first.
pub(super) fn results_files(run: &Path) -> Result<Vec<PathBuf>> {
    let finished = Some(run.join(RESULTS)).filter(|file| file.is_file());
    Ok(finished.into_iter().chain(files_in(run, JOURNALS)?).collect())
}

/// Who played, and how often, when this folder was last played in.
pub(super) fn last_roster(run: &Path) -> Option<Roster> {
    let newest = results_files(run).ok()?.pop()?;
    Some(ResultsFile::read(&newest, &read_manifest(run).ok()?).ok()??.roster)
}

/// A run folder that this process alone may write to, until it is dropped.
pub struct Folder {
    path: PathBuf,
    /// Of the run that is here already, if there is one.
    pub(super) manifest: Option<Manifest>,
    /// The system releases it however the process ends.
    _lock: File,
}

impl Folder {
    /// Takes a run folder, an empty folder or a new one.
    pub fn claim(path: &Path) -> Result<Self> {
        let shown = path.display();
        ensure!(
            path.is_dir() || !path.exists(),
            invalid: "{shown} is a file, and a run needs a folder; give " [Output] " another name"
        );
        fs_err::create_dir_all(path)?;
        // Listed first: a process that starts at the same moment writes its manifest before all else.
        if let Some(name) = first_content(path)? {
            ensure!(
                is_run_folder(path),
                conflict: "{shown} is not a run folder, and it holds other files, such as {name}; give " [Output] " a new or empty folder"
            );
        }
        // It holds the seed and the bots. An existing run stays as its owner has shared it.
        if !is_run_folder(path) {
            files::make_private_folder(path)?;
        }
        let lock = lock(path)?;
        let manifest = is_run_folder(path).then(|| read_manifest(path)).transpose()?;
        for found in walkdir::WalkDir::new(path).min_depth(1).into_iter().flatten() {
            let is_partial = found.file_name().to_string_lossy().starts_with(PARTIAL_PREFIX);
            if is_partial && found.file_type().is_file() {
                fs_err::remove_file(found.path())?;
            }
        }
        Ok(Folder { path: path.into(), manifest, _lock: lock })
    }

    /// Makes and takes the next of `run-001`, `run-002` and so on.
    pub(super) fn claim_new(parent: &Path) -> Result<Self> {
        let shown = parent.display();
        let hint = || message!("cannot make a run folder in {shown}; name one with "[Output]);
        std::fs::create_dir_all(parent).with_context(hint)?;
        let number_of = |found: std::fs::DirEntry| -> Option<u32> {
            found.file_name().to_str()?.strip_prefix("run-")?.parse().ok()
        };
        let last =
            std::fs::read_dir(parent).with_context(hint)?.flatten().filter_map(number_of).max();
        for number in last.unwrap_or(0)..u32::MAX {
            let path = parent.join(format!("run-{:03}", number + 1));
            match std::fs::create_dir(&path) {
                Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
                made => return made.with_context(hint).and_then(|()| Folder::claim(&path)),
            }
        }
        Err(Error::host(hint()))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Starts a run under this manifest, or checks that the one here agrees. Gives the folder's.
    pub(super) fn agree(&mut self, wanted: Manifest) -> Result<Manifest> {
        let Some(held) = &self.manifest else {
            self.write_manifest(&wanted)?;
            return Ok(self.manifest.insert(wanted).clone());
        };
        let shown = self.path.display();
        if let Some(difference) = held.difference(&wanted) {
            let fix = if held.engine == wanted.engine {
                message!("give the seed and rules that it began with (its rules.toml has them for " [ContestFile] ")")
            } else {
                "use the harness that began it".into()
            };
            bail!(
                conflict: "{shown} holds a run with {difference}; to go on with it, " [..fix] ", or else give " [Output] " a new folder"
            );
        }
        let part = |manifest: &Manifest| {
            manifest.shard.map_or("a whole tournament".into(), |shard| format!("shard {shard}"))
        };
        let (ours, theirs) = (part(held), part(&wanted));
        ensure!(held.shard == wanted.shard, conflict: "{shown} holds {ours}, not {theirs}; give each its own " [Output]);
        Ok(held.clone())
    }

    pub(super) fn write_manifest(&self, manifest: &Manifest) -> Result<()> {
        let json = text::printable_json(&serde_json::to_string_pretty(manifest)?) + "\n";
        self.write(RUN_MANIFEST, json.as_bytes())
    }

    /// Of a bot or a runtime.
    pub(super) fn keep_copy(&self, sha256: &str, format: Format, bytes: &[u8]) -> Result<()> {
        self.write(&copy_name(sha256, format), bytes)
    }

    /// Replaces a file in one step, unless it holds these bytes already.
    pub(super) fn write(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.path.join(name);
        let is_as_long = path.metadata().is_ok_and(|file| file.len() == bytes.len() as u64);
        if is_as_long && std::fs::read(&path).is_ok_and(|held| held == bytes) {
            return Ok(());
        }
        write_atomically(&path, bytes).map_err(|error| self.write_error(&path, &error))
    }

    pub(super) fn write_error(&self, file: &Path, error: &std::io::Error) -> Error {
        let fix = match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => {
                "make room on the disk"
            }
            _ => "see that the folder can be written to",
        };
        let shown = file.display();
        Error::host(message!(
            "cannot write {shown}: {error}. What was saved before is safe; {fix}, and give the same command with "
                [Output = self.path.display()]
        ))
    }
}

/// The name of something in the folder that is neither litter nor left by a start that was killed.
fn first_content(path: &Path) -> Result<Option<String>> {
    let names = fs_err::read_dir(path)?.flatten();
    let names = names.map(|found| found.file_name().to_string_lossy().into_owned());
    let is_content = |name: &String| {
        name != LOCK && !name.starts_with(PARTIAL_PREFIX) && !files::LITTER.contains(&name.as_str())
    };
    Ok(names.filter(is_content).min())
}

fn lock(path: &Path) -> Result<File> {
    let shown = path.display();
    let file = File::options().write(true).create(true).truncate(false).open(path.join(LOCK));
    let file = file
        .with_context(|| message!("cannot write in {shown}; give " [Output] " another folder"))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => bail!(
            conflict: "another harness process is using {shown}; wait for it to end, or give " [Output] " another folder"
        ),
        // Some cluster file systems have no locks, and shards never share a folder.
        Err(TryLockError::Error(error)) if files::is_unsupported(&error) => Ok(file),
        Err(TryLockError::Error(error)) => {
            bail!(host: "cannot lock {shown}: {error}; give " [Output] " a folder on a local disk")
        }
    }
}
