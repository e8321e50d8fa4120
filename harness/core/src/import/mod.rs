//! Makes a [`Class`] from a folder, a zip or a course's download, and from the instructor's sheets.
//! All guessing from the names of files and from the cells of sheets is here.

mod archive;
mod decisions;
pub mod export;
mod find;
mod gather;
mod gradescope;
mod listing;
pub mod lms;
mod location;
mod misnamed;
mod names;
mod neighbours;
mod owners;
mod people;
mod projects;
pub mod roster;
mod search;
mod submission;
mod teams;

use std::collections::HashMap;
use std::path::Path;

pub use decisions::decide;
pub use find::find_entry;
use gather::MAX_ENTRIES;
use listing::{Found, Keeper, Kind};
use lms::Gradebook;
use location::Location;
use people::{Directory, TeamsFile, is_test_student};
use submission::Submission;

use crate::bots::Rejection;
use crate::class::{Class, Entry, Person};
use crate::contest::Contest;
use crate::error::{Context, ErrorKind, Result, bail, ensure};
use crate::progress::Progress;
use crate::sheet::SheetFile;
use crate::text::grouped;

/// The contest gives the teams file and the overrides. With a gradebook, its students are enrolled.
pub fn class(
    path: &Path,
    contest: &Contest,
    book: Option<&Gradebook>,
    progress: &dyn Progress,
) -> Result<Class> {
    let (name, teams) = (path.display().to_string(), contest.teams.as_deref());
    let in_teams_file = || format!("cannot use the teams file {}", teams.unwrap_or(path).display());
    let teams = teams.map(SheetFile::read).transpose().with_context(in_teams_file)?;
    let mut found = progress.uncounted("Reading the entries", || list(path))?;
    let export = export::read(&name, &found)?;
    let is_export = export.is_some();
    let mut class = if let Some(mut class) = export {
        let own = export::teams_file(&class)?;
        ensure!(
            teams.is_none_or(|teams| teams.bytes == own),
            invalid: "{name} is a server's export, which says who is in which team; leave out " [TeamsFile] ", and move people on the server"
        );
        book.into_iter().for_each(|book| enrol(&mut class, book, progress));
        class
    } else if let Some(mut class) = gradescope::read(&name, &mut found)? {
        ensure!(teams.is_none(), invalid: "{name} is Gradescope's export, which says who is in which team; leave out " [TeamsFile]);
        book.into_iter().for_each(|book| enrol(&mut class, book, progress));
        class
    } else {
        let all = progress
            .uncounted("Reading the entries", || gather::submissions(found, book, progress));
        let most = grouped(MAX_ENTRIES as u64);
        ensure!(
            all.len() <= MAX_ENTRIES,
            "{name} holds over {most} entries, which is the limit; split it"
        );
        let teams = teams.filter(|_| !all.is_empty());
        let teams = teams.as_ref().map(TeamsFile::read).transpose().with_context(in_teams_file)?;
        let of_download = lms::doubt_of_lateness(
            &Vec::from_iter(all.iter().filter_map(|one| one.upload.as_ref())),
            book,
        );
        let (all, directory) = credit(all, teams, in_teams_file, book, progress)?;
        let doubt_of_lateness = of_download.or_else(|| unread_status(&all, book?));
        Class { doubt_of_lateness, ..assemble(name, all, directory, book.is_some())? }
    };
    if let Some(path) = &contest.overrides {
        let sheet = SheetFile::read(path)
            .with_context(|| format!("cannot use the overrides {}", path.display()))?;
        decide(&mut class, &sheet, progress)?;
    }
    if is_export {
        class.drop_idle_entries();
    }
    Ok(class)
}

/// The files of a zip that one author has handed in.
pub(crate) fn entry_of_zip(name: &str, zip: Vec<u8>) -> Entry {
    let kind = Kind::File { bytes: zip.len() as u64, location: Ok(Location::Memory(zip.into())) };
    gather::of_one_author(name, vec![Found { path: "upload.zip".into(), kind }]).into_entry(0)
}

/// Works out whose each submission is. With a teams file, each team then has one.
fn credit(
    mut all: Vec<Submission>,
    teams: Option<TeamsFile>,
    in_teams_file: impl Fn() -> String,
    book: Option<&Gradebook>,
    progress: &dyn Progress,
) -> Result<(Vec<Submission>, Directory)> {
    let is_by_group = teams.as_ref().is_some_and(|file| teams::is_by_group(&all, file));
    let mut directory = owners::identify(&mut all, book, is_by_group)?;
    let students = book.map_or(0, |book| book.students.len());
    // Outside a course system, each file is an entry until the gradebook says whose it is.
    let student = |one: &Submission| {
        Some(one.people[0]).filter(|&person| person < students && one.upload.is_none())
    };
    all = Submission::merge_by(all, student);
    if let Some(file) = teams {
        let teams = file.teams(&directory, book.is_some(), progress);
        let joined =
            teams.and_then(|teams| teams::join(all, &teams, &mut directory, students, progress));
        all = joined.with_context(in_teams_file)?;
    } else if let Some(book) = book {
        book.check_no_groups(&Vec::from_iter(all.iter().filter_map(|one| one.upload.as_ref())))?;
    }
    Ok((all, directory))
}

/// Of a student who handed something in, since Moodle also says how overdue the others are.
fn unread_status(all: &[Submission], book: &Gradebook) -> Option<String> {
    let people = all.iter().flat_map(|one| &one.uploaders);
    let status = people
        .filter_map(|&at| book.students.get(at))
        .find_map(|row| row.unread_status.as_ref())?;
    Some(format!(
        "the harness cannot tell from the worksheet who was late, since that has {status}; switch Moodle to English and download the worksheet again"
    ))
}

fn assemble(
    name: String,
    all: Vec<Submission>,
    directory: Directory,
    has_gradebook: bool,
) -> Result<Class> {
    let mut entries =
        Vec::from_iter(all.into_iter().enumerate().map(|(id, one)| one.into_entry(id)));
    let mut entries_of: HashMap<i64, Vec<String>> = HashMap::new();
    for entry in &entries {
        entry
            .members
            .iter()
            .for_each(|&id| entries_of.entry(id).or_default().push(entry.name.clone()));
    }
    let mut people = Vec::new();
    for (id, person) in (0..).zip(directory.people) {
        match entries_of.get(&id).map_or(&[][..], Vec::as_slice) {
            [one, other, ..] if person.is_enrolled => {
                bail!(invalid: "both {one} and {other} would be the grade of {person}; remove one, or join them with " [TeamsFile])
            }
            [] if person.is_enrolled && !is_test_student(&person) => {
                people.push(Person { id, ..person })
            }
            [_] => people.push(Person { id, ..person }),
            // Such as a folder with several bots, or the name of a team's own file.
            _ => {}
        }
    }
    for entry in &mut entries {
        entry.members.retain(|id| entries_of[id].len() == 1);
        entry.is_loose &= !has_gradebook;
    }
    Class::new(name, people, entries)
}

/// For a class that knows its people: those who have a row of the gradebook are enrolled under its
/// id and name, and the other rows are added.
pub fn enrol(class: &mut Class, book: &Gradebook, progress: &dyn Progress) {
    let rows = book.directory.pair_off(&class.people, book.system.has_assignment_ids());
    let mut left = Vec::from_iter(book.directory.people.iter().map(Some));
    for (person, row) in class.people.iter_mut().zip(rows) {
        let warn = |doubt| {
            progress.warn(
                format!("{doubt}, so no cell is filled for them; give that member their id").into(),
            )
        };
        match row.map_err(warn).ok().flatten().and_then(|at| left[at].take()) {
            Some(row) => {
                let aliases = [&person.aliases[..], &row.aliases].concat();
                *person = Person { id: person.id, aliases, ..row.clone() };
            }
            None => person.is_enrolled = false,
        }
    }
    let ids = class.people.last().map_or(0, |last| last.id + 1)..;
    let left = left.into_iter().flatten().filter(|row| !is_test_student(row));
    class.people.extend(ids.zip(left).map(|(id, row)| Person { id, ..row.clone() }));
}

fn list(path: &Path) -> Result<Vec<Found>> {
    let shown = path.display();
    let is_zip = names::stem(&path.to_string_lossy(), "zip").is_some();
    match path.metadata() {
        Ok(folder) if folder.is_dir() => listing::folder(path, Keeper::Instructor)
            .or_else(|error| bail!("cannot use {shown}: {error}; give a folder of submissions")),
        Ok(file) if file.is_file() && is_zip => listing::download(path)
            .or_else(|why| bail!("cannot use {shown}: {}; download or pack it again", why.cause())),
        Ok(_) => bail!("{shown} is neither a folder nor a .zip; give the one that holds the bots"),
        Err(error) if error.kind() == std::io::ErrorKind::NotFound => {
            bail!("there is no {} {shown}; check the path", if is_zip { "file" } else { "folder" })
        }
        Err(error) => Err(error).with_context(|| format!("cannot use {shown}")),
    }
}

/// The submissions of an earlier term, for comparing with those in `current`.
pub fn earlier_class(path: &Path, current: &Path, progress: &dyn Progress) -> Result<Class> {
    let (shown, class) = (path.display(), class(path, &Contest::default(), None, progress));
    let class = class.context("cannot read the earlier bots")?;
    ensure!(
        !crate::files::lies_within(path, current) && !crate::files::lies_within(current, path),
        "the earlier bots in {shown} overlap the class in {}, so each would be a copy of itself; keep them in separate folders",
        current.display()
    );
    ensure!(
        !class.entries.is_empty(),
        "{shown} holds no earlier bots; give a folder or a zip of them"
    );
    Ok(class)
}

/// A folder, a zip or a file as one student's submission. Whatever is wrong with it is in the entry.
pub fn submission(path: &Path) -> Entry {
    const NAME: &str = "submission";
    let listed = match path.file_name() {
        _ if path.is_dir() => listing::folder(path, Keeper::Student),
        Some(name) if path.symlink_metadata().is_ok() => {
            let kind = listing::kind_on_disk(path, Keeper::Student);
            Ok(vec![Found { path: names::of_os(name), kind }])
        }
        _ => Ok(Vec::new()),
    };
    let found = listed.unwrap_or_else(|error| {
        let problem = match error.kind {
            ErrorKind::Host => Rejection::not_graded(error),
            _ => Rejection::refused(error),
        };
        vec![Found { path: NAME.into(), kind: Kind::Closed(problem) }]
    });
    gather::of_one_author(NAME, found).into_entry(0)
}
