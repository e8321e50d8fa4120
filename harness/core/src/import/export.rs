//! A server's export: each team's bot, and the class as data, so that nothing need be guessed.

use std::collections::{BTreeMap, HashSet};
use std::io::{Cursor, Write};

use serde::{Deserialize, Serialize};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::gather::LATE_MARK;
use super::listing::{Found, Kind};
use super::location::Location;
use super::names;
use crate::bots::{BotFile, Format, Rejection};
use crate::class::{Attempt, Class, Decision, Entry, EntryId, File, Person, PersonId};
use crate::contest::Contest;
use crate::error::{Context, Result, ensure};
use crate::sheet;
use crate::submissions::{HISTORY_FOLDER, TeamName};
use crate::text::{folded, spreadsheet_cell};

const CLASS_FILE: &str = "class.json";
const FORMAT: &str = "tank-harness-class";
const VERSION: u32 = 1;
const MAX_BYTES: u64 = 64 << 20;

#[derive(Serialize, Deserialize)]
struct Stored {
    format: String,
    version: u32,
    people: Vec<Person>,
    entries: Vec<StoredEntry>,
    ranks: Option<BTreeMap<EntryId, usize>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    seed_sha256: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct StoredEntry {
    id: EntryId,
    name: String,
    is_team: bool,
    members: Vec<PersonId>,
    /// The path of its bot, if it has one.
    file: Option<String>,
    late: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    days_late: Option<u32>,
    decision: Decision,
}

/// `None` if the contest has no seed.
pub fn seed_sha256(contest: &Contest) -> Option<String> {
    Some(tank_arena::sha256_hex(contest.seed.as_ref()?.as_str().as_bytes()))
}

/// A file's name for each team, which differs from the others on every system.
pub fn file_stems<'a>(teams: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut taken = HashSet::new();
    let stem = |team: &str| {
        let plain = TeamName::nearest(team).name().to_owned();
        let mut stems =
            [plain.clone()].into_iter().chain((2..).map(|number| format!("{plain} ({number})")));
        stems.find(|stem| taken.insert(folded(stem))).unwrap_or_default()
    };
    teams.map(stem).collect()
}

/// For people and their scripts. The harness reads the class's own file instead.
pub(super) fn teams_file(class: &Class) -> Result<Vec<u8>> {
    let row = |entry: &Entry, id| {
        let Person { name, course_id, aliases, .. } = class.person(id);
        [&entry.name, course_id.as_ref().or(aliases.first()).unwrap_or(name)]
            .map(|cell| spreadsheet_cell(cell))
    };
    let teams = class.entries.iter().filter(|entry| entry.is_handed_in());
    sheet::write(
        &["team", "member"],
        teams.flat_map(|entry| entry.members.iter().map(move |&id| row(entry, id))),
    )
}

/// For a class whose entries have at most one file each, under a name that can be a file's.
pub fn write(class: &Class) -> Result<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, bytes: &[u8]| -> Result<()> {
        zip.start_file(
            name,
            SimpleFileOptions::default().compression_method(CompressionMethod::Stored),
        )?;
        Ok(zip.write_all(bytes)?)
    };
    let mut entries = Vec::new();
    for entry in &class.entries {
        let (file, late) =
            (entry.files().next(), entry.attempts.iter().any(|attempt| attempt.late));
        if let Some(File { name, read, .. }) = file {
            add(name, &read()?.bytes)?;
            late.then(|| add(&format!("{name}.{LATE_MARK}"), b"")).transpose()?;
        }
        let Entry { id, name, is_team, members, decision, days_late, .. } = entry.clone();
        entries.push(StoredEntry {
            id,
            name,
            is_team,
            members,
            file: file.map(|file| file.name.clone()),
            late,
            days_late,
            decision,
        });
    }
    let (people, ranks) = (class.people.clone(), class.ranks.clone());
    let seed_sha256 = class.seed_sha256.clone();
    let stored =
        Stored { format: FORMAT.into(), version: VERSION, people, entries, ranks, seed_sha256 };
    add(CLASS_FILE, &serde_json::to_vec_pretty(&stored)?)?;
    add("teams.csv", &teams_file(class)?)?;
    Ok(zip.finish()?.into_inner())
}

/// `None` if these files are no export. Students can write to a folder that `harness submit` fills.
pub(super) fn read(name: &str, found: &[Found]) -> Result<Option<Class>> {
    let mut files = BTreeMap::from_iter(found.iter().filter_map(|found| match &found.kind {
        Kind::File { bytes, location } => Some((found.path.as_str(), (*bytes, location.clone()))),
        _ => None,
    }));
    let is_shared = found.iter().any(|found| found.path.split('/').next() == Some(HISTORY_FOLDER));
    let text = files.get(CLASS_FILE).and_then(|(_, file)| file.as_ref().ok()?.read_text(MAX_BYTES));
    let Some(text) = text.filter(|text| text.contains(FORMAT) && !is_shared) else {
        return Ok(None);
    };
    let damaged = || format!("{CLASS_FILE} in {name} is damaged; export the class again");
    let keys: serde_json::Value = serde_json::from_str(&text).with_context(damaged)?;
    ensure!(
        keys["version"].as_u64() <= Some(VERSION.into()),
        "{name} is from a newer harness; install that one"
    );
    let Stored { people, entries, ranks, seed_sha256, .. } =
        serde_json::from_value(keys).with_context(damaged)?;
    let changed = |path: &str| {
        format!(
            "{name} is a server's export, and {path} was added or removed; export it again, and put any change in the overrides"
        )
    };
    let mut all = Vec::new();
    for StoredEntry { id, name, is_team, members, file, late, days_late, decision } in entries {
        let mut entry =
            Entry { id, name, is_team, members, decision, days_late, ..Entry::default() };
        if let Some(path) = file {
            let own = attempt(&path, &files).with_context(|| changed(&path))?;
            ensure!(own.late == late, "{}", changed(&format!("{path}.{LATE_MARK}")));
            entry.attempts.push(own);
            files.remove(path.as_str());
        }
        all.push(entry);
    }
    // A bot that the instructor added, such as one of their own, belongs to nobody.
    let added = files.keys().filter(|path| !names::is_ignored(path));
    for (path, own) in added.filter_map(|path| Some((path, attempt(path, &files)?))) {
        let (stem, _) = path.rsplit_once('.').unwrap_or_default();
        ensure!(all.iter().all(|entry| entry.name != stem), "{}", changed(path));
        let id = all.iter().map(|entry| entry.id + 1).max().unwrap_or(0);
        all.push(Entry {
            id,
            name: stem.into(),
            is_loose: true,
            attempts: vec![own],
            ..Entry::default()
        });
    }
    Ok(Some(Class { ranks, seed_sha256, is_export: true, ..Class::new(name.into(), people, all)? }))
}

/// `None` if no bot has this path. Each file comes with its size.
fn attempt(
    path: &str,
    files: &BTreeMap<&str, (u64, Result<Location, Rejection>)>,
) -> Option<Attempt> {
    let (format, (bytes, location)) = (Format::of_path(path)?, files.get(path)?.clone());
    let read = move || Ok(BotFile { format, bytes: location.clone()?.read_bot()? });
    let late = files.contains_key(format!("{path}.{LATE_MARK}").as_str());
    Some(Attempt::of(File::new(path.into(), bytes, read), late))
}
