//! Sorts listed files into entries, looking inside the zips that students hand in.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::files::{Candidate, Files};
use super::listing::{self, Found, Kind};
use super::location::{Location, MAX_SUBMITTED_ZIP_MIB, unpack_it};
use super::projects::Projects;
use super::{Entry, MAX_ENTRIES, names, scripts};
use crate::bots::script::Role;
use crate::bots::{Format, Rejection};
use crate::lms::{Gradebook, System, Upload};
use crate::progress::Progress;
use crate::submissions::HISTORY_FOLDER;
use crate::text::first_few;

/// Outside a course system, `a.py.late` says that `a.py` was late.
const LATE_MARK: &str = "late";
/// A submitted zip is the first level.
const MAX_ZIP_LEVELS: u32 = 3;
/// In one submitted zip, with those inside it.
const MAX_INNER_ZIPS: u32 = 16;
/// In one student's folder or zip.
const MAX_PROJECTS: usize = 16;

/// An entry for each student of a course system, and for each other bot or zip.
pub(super) fn entries(
    found: Vec<Found>,
    book: Option<&Gradebook>,
    progress: &dyn Progress,
) -> Vec<Entry> {
    // Where `harness submit` named the files, a team's name only looks like a course system's.
    let by_submit = found.iter().any(|found| found.path.split('/').next() == Some(HISTORY_FOLDER));
    let readings =
        |found: Found| (if by_submit { Vec::new() } else { names::uploads(&found.path) }, found);
    let (plain, mut uploaded): (Vec<_>, Vec<_>) =
        found.into_iter().map(readings).partition(|(readings, _)| readings.is_empty());
    if let Some(book) = book {
        book.settle(&mut Vec::from_iter(uploaded.iter_mut().map(|(readings, _)| readings)));
    }
    let mut by_student: BTreeMap<String, Vec<(Vec<Upload>, Found)>> = BTreeMap::new();
    for file in uploaded {
        by_student.entry(file.0[0].entry_name()).or_default().push(file);
    }
    let students = by_student.into_iter().map(|(name, files)| student_entry(name, files));
    let plain = plain_entries(plain.into_iter().map(|(_, found)| found).collect(), book, progress);
    with_distinct_names(scripts::join_those_of_one_name(students.chain(plain).collect()))
}

/// Of the files that no course system named.
fn plain_entries(
    plain: Vec<Found>,
    book: Option<&Gradebook>,
    progress: &dyn Progress,
) -> Vec<Entry> {
    let projects =
        Projects::among(plain.iter().map(|it| (it.path.as_str(), &it.kind)), MAX_ENTRIES);
    let marked =
        plain.iter().filter_map(|found| names::stem(&found.path, LATE_MARK).map(String::from));
    let mut late: BTreeSet<String> = marked.filter(|path| !names::is_ignored(path)).collect();
    let is_students = |path: &str| {
        let stem = names::stem(names::file_name(path), "py").filter(|_| !names::is_ignored(path));
        book.zip(stem).is_some_and(|(book, stem)| !book.directory.find(stem).is_empty())
    };
    let mut without_game = Vec::new();
    let entries = plain.into_iter().filter_map(|found| {
        if names::stem(&found.path, LATE_MARK).is_some() {
            return None;
        }
        let (path, remoteness) = (found.path.clone(), projects.remoteness(&found.path));
        let Some(mut entry) = plain_entry(found) else {
            without_game.extend(is_students(&path).then_some(path));
            return None;
        };
        // A project's tests and helpers are no entries.
        let is_script = Format::of_path(&path) == Some(Format::Python);
        if remoteness > 0 && is_script && entry.candidates().all(|it| it.role() == Role::Helper) {
            return None;
        }
        let is_late = late.remove(&path);
        entry.candidates_mut().for_each(|it| it.remoteness += remoteness);
        entry.candidates_mut().for_each(|it| it.late = is_late);
        entry.files.iter_mut().for_each(|files| files.late = is_late);
        Some(entry)
    });
    let entries = entries.collect();
    if !late.is_empty() {
        let marks =
            first_few(&Vec::from_iter(late.iter().map(|path| format!("{path}.{LATE_MARK}"))));
        progress.warn(format!("no bot is marked late by {marks}; add .{LATE_MARK} to the whole name of the bot's file or zip").into());
    }
    if !without_game.is_empty() {
        let files = first_few(&without_game);
        progress.warn(format!("named for a student, but no entry, since it imports no game: {files}; give any points in the overrides").into());
    }
    entries
}

/// Each file comes with the readings of its name.
fn student_entry(name: String, files: Vec<(Vec<Upload>, Found)>) -> Entry {
    let mut entry = Entry { name, ..Entry::default() };
    let mut attempts: BTreeMap<u64, Vec<(Upload, Found)>> = BTreeMap::new();
    for (mut readings, found) in files {
        let upload = readings.remove(0);
        entry.owner.other_readings.extend(readings);
        entry.owner.upload.get_or_insert_with(|| upload.clone());
        // Canvas numbers each file, and its download has one attempt.
        let attempt = if upload.system == System::Canvas { 0 } else { upload.time };
        attempts.entry(attempt).or_default().push((upload, found));
    }
    let attempt = |uploads: Vec<(Upload, Found)>| {
        let listed = uploads.iter().map(|(upload, found)| (upload.file.as_str(), &found.kind));
        let (projects, mut files) = (Projects::among(listed, MAX_PROJECTS), Files::default());
        for (upload, found) in uploads {
            files.late |= upload.late;
            files.time = files.time.max(upload.time);
            let remoteness = projects.remoteness_in_submission(&upload.file);
            Search::new(&mut files, Some(&upload)).add(found, &upload.file, 0, remoteness);
        }
        files
    };
    entry.files = attempts.into_values().map(attempt).collect();
    entry
}

/// Everything listed is one student's.
pub(super) fn one_entry(name: &str, found: Vec<Found>) -> Entry {
    let (projects, mut files) = (projects_in(&found), Files::default());
    for found in found {
        let own_path = found.path.clone();
        Search::new(&mut files, None).add(
            found,
            &own_path,
            0,
            projects.remoteness_in_submission(&own_path),
        );
    }
    Entry { name: name.into(), files: vec![files], ..Entry::default() }
}

fn projects_in(listed: &[Found]) -> Projects {
    Projects::among(listed.iter().map(|it| (it.path.as_str(), &it.kind)), MAX_PROJECTS)
}

fn plain_entry(found: Found) -> Option<Entry> {
    let path = found.path.clone();
    if names::is_ignored(&path) || names::in_build_folder(&path).is_some() {
        return None;
    }
    if let Some(extension) = missing_extension(&path, &found.kind, 0) {
        let problem = Rejection::Refused(format!("its name must end in .{extension}; rename it"));
        return Some(one_entry(&path, vec![Found { kind: Kind::Closed(problem), ..found }]));
    }
    let name = match &found.kind {
        Kind::Folder => return None,
        Kind::Closed(_) => &path,
        Kind::File { .. } if names::stem(&path, "zip").is_some() => &path,
        Kind::File { .. } => names::stem(&path, "wasm").or(names::stem(&path, "py"))?,
    };
    let entry = one_entry(if name.is_empty() { &path } else { name }, vec![found]);
    (names::stem(&path, "py").is_none() || entry.candidates().next().is_some()).then_some(entry)
}

/// For a bot whose name lacks it. Within a zip the content is looked at only for `a.out`, since
/// each look opens the zip again.
fn missing_extension(path: &str, kind: &Kind, level: u32) -> Option<&'static str> {
    let Kind::File { location, .. } = kind else { return None };
    let is_unnamed = || {
        names::may_be_unnamed_bot(path)
            && (level == 0 || path.ends_with("a.out"))
            && location.as_ref().is_ok_and(Location::starts_like_wasm)
    };
    let format = match names::misnamed_bot(path) {
        Some(Format::Python) if level == 0 && !scripts::may_be_bot(location) => None,
        format => format.or_else(|| is_unnamed().then_some(Format::Wasm)),
    };
    format.map(Format::extension)
}

/// `bot.wasm` and `bot.WASM` have one name. The `.wasm` keeps it, and the other is refused.
fn with_distinct_names(mut entries: Vec<Entry>) -> Vec<Entry> {
    entries.sort_by_key(|entry| entry.owner.upload.is_none() && !entry.file().ends_with(".wasm"));
    let mut taken = BTreeSet::new();
    for entry in &mut entries {
        let reason = format!("another file gives the same name, {}; rename one", entry.name);
        while !taken.insert(entry.name.clone()) {
            entry.name.push('~');
            for candidate in entry.candidates_mut() {
                candidate.location = Err(Rejection::refused(&reason));
            }
        }
    }
    entries
}

/// The search of one submitted file for bots.
struct Search<'a> {
    files: &'a mut Files,
    upload: Option<&'a Upload>,
    zip_bytes_left: u64,
    inner_zips_left: u32,
}

impl<'a> Search<'a> {
    fn new(files: &'a mut Files, upload: Option<&'a Upload>) -> Self {
        let zip_bytes_left = MAX_SUBMITTED_ZIP_MIB << 20;
        Search { files, upload, zip_bytes_left, inner_zips_left: MAX_INNER_ZIPS }
    }

    /// `own_path` is the part of the path that the student chose, and `level` counts the zips around it.
    fn add(&mut self, Found { path, kind }: Found, own_path: &str, level: u32, remoteness: usize) {
        let built = names::in_build_folder(own_path);
        if names::is_ignored(own_path) || built.is_some_and(|rest| !rest.starts_with("wasm32-")) {
            return self.files.add_unsearched(own_path);
        }
        let missing_extension = missing_extension(own_path, &kind, level);
        let is_script = names::stem(own_path, "py").is_some();
        let (bytes, location) = match kind {
            Kind::Folder => return,
            Kind::Closed(problem) => (0, Err(problem)),
            Kind::File { bytes, location } if names::stem(own_path, "wasm").is_some() => {
                (bytes, location)
            }
            Kind::File { .. } if built.is_some() => return,
            Kind::File { bytes, location } if is_script && scripts::may_be_bot(&location) => {
                (bytes, location)
            }
            Kind::File { bytes, location } if names::stem(own_path, "zip").is_some() => {
                match location.and_then(|zip| self.list_zip(zip, bytes, level)) {
                    Ok(inside) => return self.add_zip(inside, &path, own_path, level, remoteness),
                    Err(problem) => (0, Err(problem)),
                }
            }
            Kind::File { .. } if let Some(end) = missing_extension => (
                0,
                Err(Rejection::Unopened(format!(
                    "a bot's name must end in .{end}; rename it, and hand in the .{end} alone"
                ))),
            ),
            // Deeper down, an archive is likelier a library's than the bot's.
            Kind::File { .. } if level == 0 && names::is_other_archive(own_path) => (
                0,
                Err(unpack_it(Rejection::Unopened(format!(
                    "only zips are opened, and {own_path} is none"
                )))),
            ),
            Kind::File { .. } => return self.files.add_other(path, own_path),
        };
        let (late, time) = self.upload.map_or((false, 0), |upload| (upload.late, upload.time));
        let format =
            Format::of_path(own_path).or(names::misnamed_bot(own_path)).unwrap_or(Format::Wasm);
        let own_path = own_path.to_owned();
        self.files.add(Candidate {
            file: path,
            own_path,
            format,
            late,
            time,
            remoteness,
            bytes,
            location,
        });
    }

    fn add_zip(
        &mut self,
        inside: Vec<Found>,
        path: &str,
        own_path: &str,
        level: u32,
        remoteness: usize,
    ) {
        self.files.first_file.get_or_insert_with(|| path.into());
        let projects = projects_in(&inside);
        for Found { path: inner, kind } in inside {
            let found = Found { path: format!("{path}/{inner}"), kind };
            self.add(
                found,
                &format!("{own_path}/{inner}"),
                level + 1,
                remoteness + projects.remoteness_in_submission(&inner),
            );
        }
    }

    fn list_zip(&mut self, zip: Location, bytes: u64, level: u32) -> Result<Vec<Found>, Rejection> {
        let refuse = |reason: String| Err(unpack_it(Rejection::Unopened(reason)));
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
        let mut archive = zip.open_zip()?;
        let members = archive.members().map_err(unpack_it)?;
        let owners =
            members.iter().filter_map(|member| Some(names::upload(&member.path)?.entry_name()));
        if self.upload.is_none() && owners.collect::<BTreeSet<_>>().len() > 1 {
            return Err(Rejection::refused(
                "it is a whole class's download; give that zip itself to the command",
            ));
        }
        let (zip, mut scripts) = (Arc::new(zip), scripts::read_all(&mut archive, &members));
        let locate = |index| {
            scripts.remove(&index).unwrap_or_else(|| Ok(Location::Within(zip.clone(), index)))
        };
        Ok(listing::of_members(members, locate))
    }
}
