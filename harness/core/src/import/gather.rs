//! Sorts listed files into submissions.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use super::listing::{Found, Kind};
use super::lms::{Gradebook, Upload};
use super::names;
use super::neighbours::Neighbours;
use super::projects::Projects;
use super::search::{self, Place, Search};
use super::submission::{Batch, Submission};
use crate::bots::{Format, MAX_SCRIPT_BYTES, Rejection};
use crate::languages::{self, Role};
use crate::progress::Progress;
use crate::submissions::HISTORY_FOLDER;
use crate::text::first_few;

pub(super) const MAX_ENTRIES: usize = 10_000;
/// Outside a course system, `a.py.late` says that `a.py` was late.
pub(super) const LATE_MARK: &str = "late";

/// One for each student of a course system, and for each other bot or zip.
pub(super) fn submissions(
    found: Vec<Found>,
    book: Option<&Gradebook>,
    progress: &dyn Progress,
) -> Vec<Submission> {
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
    let students = by_student.into_iter().map(|(name, files)| of_student(name, files));
    let plain = loose(&Vec::from_iter(plain.into_iter().map(|(_, found)| found)), book, progress);
    Submission::merge_by(students.chain(plain).collect(), |one| Some(one.name.clone()))
}

/// Of the files that no course system named.
fn loose(plain: &[Found], book: Option<&Gradebook>, progress: &dyn Progress) -> Vec<Submission> {
    let listed = || plain.iter().map(|found| (found.path.as_str(), &found.kind));
    let projects = Projects::among(listed(), MAX_ENTRIES);
    // A file at the top is alone. Any other has those of its project, or else of its top folder.
    let root_of = |path: &str| -> Option<String> {
        let project = projects.around(path).filter(|folder| !folder.is_empty());
        project.or(path.find('/').map(|at| &path[..=at])).map(Into::into)
    };
    let mut by_root = HashMap::<_, Neighbours<'_>>::new();
    for (path, file) in search::neighbours(listed().map(|(path, kind)| (path.into(), kind))) {
        root_of(&path)
            .into_iter()
            .for_each(|root| _ = by_root.entry(root).or_default().insert(path.clone(), file));
    }
    let is_students = |name: &str| book.is_some_and(|book| !book.directory.find(name).is_empty());
    let marked = plain.iter().filter_map(|found| names::stem(&found.path, LATE_MARK));
    let mut late = BTreeSet::from_iter(marked.filter(|path| !names::is_ignored(path)));
    let (mut all, mut without_game) = (Vec::new(), Vec::new());
    for found @ Found { path, .. } in plain {
        if names::is_ignored(path)
            || names::in_build_folder(path).is_some()
            || names::stem(path, LATE_MARK).is_some()
        {
            continue;
        }
        let (root, is_in_project) =
            (root_of(path), projects.around(path).is_some_and(|folder| !folder.is_empty()));
        let has_one_author = is_in_project
            || root.as_ref().is_some_and(|own| is_students(own.trim_end_matches('/')));
        let place = Place {
            may_be_shared: !has_one_author,
            is_named: projects.names(path),
            is_in_project: projects.around(path).is_some(),
            level: 0,
        };
        let alone = Neighbours::new();
        match of_file(found, place, root.and_then(|root| by_root.get(&root)).unwrap_or(&alone)) {
            Some(one)
                if one.candidates().all(|bot| bot.is_script && bot.role == Role::Helper)
                    && place.is_in_project
                    && !place.is_named => {}
            Some(mut one) => {
                one.batches[0].late = late.remove(path.as_str());
                all.push(one);
            }
            None => {
                let stem = Format::of_path(path)
                    .and_then(|format| names::stem(names::file_name(path), format.extension()));
                let is_meant = stem.is_some_and(is_students)
                    || (root_of(path).is_none() && has_entry_point(found));
                without_game.extend(is_meant.then_some(path));
            }
        }
    }
    if !late.is_empty() {
        let marks =
            first_few(&Vec::from_iter(late.iter().map(|path| format!("{path}.{LATE_MARK}"))));
        progress.warn(format!("no bot is marked late by {marks}; add .{LATE_MARK} to the whole name of the bot's file or zip").into());
    }
    if !without_game.is_empty() {
        let files = first_few(&without_game);
        progress.warn(format!("no entry, since it imports no game: {files}; if it is a student's bot, give any points in the overrides").into());
    }
    all
}

fn has_entry_point(Found { path, kind }: &Found) -> bool {
    let Kind::File { location: Ok(file), .. } = kind else { return false };
    Format::of_path(path).and_then(Format::language).is_some_and(|language| {
        let text = file.read_text(MAX_SCRIPT_BYTES as u64).unwrap_or_default();
        languages::reader(language).role(path, &text) == Role::Bot
    })
}

/// `None` if it is no bot and no zip.
fn of_file(found: &Found, place: Place, neighbours: &Neighbours<'_>) -> Option<Submission> {
    let (path, mut search) = (found.path.as_str(), Search::default());
    let misnamed = search::missing_extension(path, &found.kind, 0).map(|end| {
        let problem = Rejection::Unopened(format!("its name must end in .{end}; rename it"));
        Found { path: path.into(), kind: Kind::Closed(problem) }
    });
    let found = misnamed.as_ref().unwrap_or(found);
    let (name, stem) = match (&found.kind, names::stem(path, "zip")) {
        (Kind::Folder, _) => return None,
        (Kind::Closed(_), _) => (path, path),
        (_, Some(stem)) => (path, stem),
        _ => names::stem(path, Format::of_path(path)?.extension()).map(|stem| (stem, stem))?,
    };
    search.add(found, path, place, neighbours);
    if search.candidates.is_empty() && name == stem {
        return None;
    }
    let batches = vec![Batch { order: None, late: false, candidates: search.finish(name) }];
    Some(Submission { name: name.into(), stem: stem.into(), batches, ..Submission::default() })
}

/// Each file comes with the readings of its name.
fn of_student(name: String, mut files: Vec<(Vec<Upload>, Found)>) -> Submission {
    let mut one = Submission { upload: Some(files[0].0[0].clone()), ..Submission::default() };
    files.sort_by_key(|(readings, _)| std::cmp::Reverse(readings[0].time));
    let mut attempts: BTreeMap<u64, (Batch, Vec<(String, Found)>)> = BTreeMap::new();
    let mut versions: HashMap<String, Vec<u64>> = HashMap::new();
    for (mut readings, found) in files {
        let upload = readings.remove(0);
        one.other_readings.extend(readings);
        // Where each file has a time of its own, only one that was handed in again is an earlier attempt's.
        let (attempt, own_name) = match upload.name_before_renumbering() {
            None => (u64::MAX - upload.time, upload.file),
            Some(own_name) => {
                let times = versions.entry(own_name.to_lowercase()).or_default();
                times.extend((times.last() != Some(&upload.time)).then_some(upload.time));
                (times.len() as u64, own_name)
            }
        };
        let order = Some(upload.time).filter(|&time| time > 0);
        let new = || (Batch { order, late: false, candidates: Vec::new() }, Vec::new());
        let (batch, files) = attempts.entry(attempt).or_insert_with(new);
        batch.late |= upload.late;
        files.push((own_name, found));
    }
    for (batch, files) in attempts.into_values() {
        let mut search = Search::default();
        search.is_upload = true;
        search.add_all(&files, "", Place::default());
        one.batches.push(Batch { candidates: search.finish(&name), ..batch });
    }
    Submission { name, ..one }
}

/// Everything listed is one student's.
pub(super) fn of_one_author(name: &str, found: Vec<Found>) -> Submission {
    let (mut search, named) = (Search::default(), |found: Found| (found.path.clone(), found));
    search.add_all(&Vec::from_iter(found.into_iter().map(named)), "", Place::default());
    let batches = vec![Batch { order: None, late: false, candidates: search.finish(name) }];
    Submission { name: name.into(), batches, ..Submission::default() }
}
