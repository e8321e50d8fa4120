//! Sorts listed files into entries, looking inside the zips that students hand in.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::listing::{self, Found, Kind};
use super::location::{Location, MAX_SUBMITTED_ZIP_MIB};
use super::names::{self, Upload};
use super::pick::Candidate;
use super::{Entry, Rejection};
use crate::submissions::HISTORY_FOLDER;

/// A submitted zip is the first level.
const MAX_ZIP_LEVELS: u32 = 3;
/// In one submitted zip, with those inside it.
const MAX_INNER_ZIPS: u32 = 16;

/// An entry for each student of a course system, and for each other bot or zip.
pub(crate) fn entries(found: Vec<Found>) -> Vec<Entry> {
    let mut students: BTreeMap<String, Entry> = BTreeMap::new();
    let mut entries = Vec::new();
    // Where `harness submit` named the files, a team's name only looks like a course system's.
    let by_submit = found.iter().any(|found| found.path.split('/').next() == Some(HISTORY_FOLDER));
    for found in found {
        let Some(upload) = names::upload(&found.path).filter(|_| !by_submit) else {
            entries.extend(plain_entry(found));
            continue;
        };
        let entry = students.entry(upload.entry_name()).or_insert_with_key(|name| Entry {
            system: Some(upload.system),
            people: vec![upload.person()],
            ..Entry::named(name)
        });
        entry.late |= upload.late;
        let own_path = upload.file.clone();
        Search::new(entry, Some(&upload)).add(found, &own_path, 0);
    }
    with_distinct_names(students.into_values().chain(entries))
}

/// Everything listed is one student's.
pub(crate) fn one_entry(name: &str, found: Vec<Found>) -> Entry {
    let mut entry = Entry::named(name);
    for found in found {
        let own_path = found.path.clone();
        Search::new(&mut entry, None).add(found, &own_path, 0);
    }
    entry
}

fn plain_entry(found: Found) -> Option<Entry> {
    let path = found.path.clone();
    if names::is_ignored(&path) || names::in_build_folder(&path).is_some() {
        return None;
    }
    if is_misnamed_bot(&found) {
        let problem = Rejection::refused("its name must end in .wasm; rename it");
        return Some(one_entry(&path, vec![Found { kind: Kind::Closed(problem), ..found }]));
    }
    let name = match &found.kind {
        Kind::Folder => return None,
        Kind::Closed(_) => &path,
        Kind::File { .. } if names::stem(&path, "zip").is_some() => &path,
        Kind::File { .. } => names::stem(&path, "wasm")?,
    };
    Some(one_entry(if name.is_empty() { &path } else { name }, vec![found]))
}

fn is_misnamed_bot(Found { path, kind }: &Found) -> bool {
    let Kind::File { location, .. } = kind else { return false };
    names::is_misnamed_bot(path)
        || names::may_be_unnamed_bot(path)
            && location.as_ref().is_ok_and(Location::starts_like_wasm)
}

/// `bot.wasm` and `bot.WASM` have one name. The `.wasm` keeps it, and the other is refused.
fn with_distinct_names(entries: impl Iterator<Item = Entry>) -> Vec<Entry> {
    let mut entries: Vec<Entry> = entries.collect();
    entries.sort_by_key(|entry| entry.system.is_none() && !entry.file().ends_with(".wasm"));
    let mut taken = BTreeSet::new();
    for entry in &mut entries {
        let reason = format!("another file gives the same name, {}; rename one", entry.name);
        while !taken.insert(entry.name.clone()) {
            entry.name.push('~');
            for candidate in &mut entry.candidates {
                candidate.location = Err(Rejection::refused(&reason));
            }
        }
    }
    entries
}

/// The search of one submitted file for bots.
struct Search<'a> {
    entry: &'a mut Entry,
    upload: Option<&'a Upload>,
    zip_bytes_left: u64,
    inner_zips_left: u32,
}

impl<'a> Search<'a> {
    fn new(entry: &'a mut Entry, upload: Option<&'a Upload>) -> Self {
        let zip_bytes_left = MAX_SUBMITTED_ZIP_MIB << 20;
        Search { entry, upload, zip_bytes_left, inner_zips_left: MAX_INNER_ZIPS }
    }

    /// `own_path` is the part of the path that the student chose, and `level` counts the zips around it.
    fn add(&mut self, Found { path, kind }: Found, own_path: &str, level: u32) {
        let built = names::in_build_folder(own_path);
        if names::is_ignored(own_path) || built.is_some_and(|rest| !rest.starts_with("wasm32-")) {
            return;
        }
        let (bytes, location) = match kind {
            Kind::Folder => return,
            Kind::Closed(problem) => (0, Err(problem)),
            Kind::File { bytes, location } if names::stem(own_path, "wasm").is_some() => {
                (bytes, location)
            }
            Kind::File { .. } if built.is_some() => return,
            Kind::File { bytes, location } if names::stem(own_path, "zip").is_some() => {
                match location.and_then(|zip| self.list_zip(zip, bytes, level)) {
                    Ok(inside) => return self.add_zip(inside, &path, own_path, level),
                    Err(problem) => (0, Err(problem)),
                }
            }
            Kind::File { .. } => return self.entry.add_other(path, own_path),
        };
        let (late, upload) = self.upload.map_or((false, 0), |upload| (upload.late, upload.number));
        let own_path = own_path.to_owned();
        self.entry.add(Candidate { file: path, own_path, late, upload, bytes, location });
    }

    fn add_zip(&mut self, inside: Vec<Found>, path: &str, own_path: &str, level: u32) {
        self.entry.first_file.get_or_insert_with(|| path.into());
        for Found { path: inner, kind } in inside {
            let found = Found { path: format!("{path}/{inner}"), kind };
            self.add(found, &format!("{own_path}/{inner}"), level + 1);
        }
    }

    fn list_zip(&mut self, zip: Location, bytes: u64, level: u32) -> Result<Vec<Found>, Rejection> {
        let refuse = |reason: String| Err(Rejection::refused(reason + "; hand in the .wasm alone"));
        if level >= MAX_ZIP_LEVELS {
            return refuse(format!("zips are nested past the limit of {MAX_ZIP_LEVELS}"));
        }
        if level > 0 && self.inner_zips_left == 0 {
            return refuse(format!("it is past the limit of {MAX_INNER_ZIPS} zips in a zip"));
        }
        if bytes > self.zip_bytes_left {
            return refuse(format!(
                "it is past the limit of {MAX_SUBMITTED_ZIP_MIB} MiB for a zip"
            ));
        }
        self.zip_bytes_left -= bytes;
        self.inner_zips_left -= u32::from(level > 0);
        let members = zip.open_zip()?.members().map_err(Rejection::refused)?;
        let owners = members.iter().filter_map(|member| Some(names::upload(&member.path)?.id));
        if self.upload.is_none() && owners.collect::<BTreeSet<_>>().len() > 1 {
            return Err(Rejection::refused(
                "it is a whole class's download; give that zip itself to the command",
            ));
        }
        let zip = Arc::new(zip);
        Ok(listing::of_members(members, |index| Location::Within(zip.clone(), index)))
    }
}
