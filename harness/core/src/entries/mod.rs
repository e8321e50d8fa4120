//! Turns a folder, a zip or a course's download into entries, each with its owner and its files.

mod archive;
mod decisions;
mod field;
mod files;
mod gather;
mod listing;
mod location;
mod names;
mod notes;
mod owners;
mod pick;
mod projects;
mod scripts;
mod teams;

use std::path::Path;

pub(crate) use decisions::{Decision, SetPoints};
pub use field::Skipped;
pub(crate) use field::{Field, common_game, load};
use files::{Candidate, Files};
use listing::{Found, Keeper, Kind};
pub use notes::Note;
use notes::Routine;
use owners::Owner;
pub(crate) use pick::Pick;

use crate::bots::{BotFile, Rejection};
use crate::error::{Context, ErrorKind, Result, bail, ensure};
use crate::lms::Gradebook;
use crate::people::{Directory, TeamsFile};
use crate::progress::Progress;
use crate::text::{self, grouped, printable};

const MAX_ENTRIES: usize = 10_000;

/// One student's or team's files, of which [`Entry::pick`] takes one.
#[derive(Clone, Default)]
pub(crate) struct Entry {
    pub name: String,
    pub owner: Owner,
    /// For each teammate or attempt; none for a team that handed nothing in.
    files: Vec<Files>,
    notes: Vec<Note>,
    pub decision: Decision,
}

pub(crate) struct Class {
    /// In byte order of name.
    pub entries: Vec<Entry>,
    /// The gradebook's students, in its order, and then any others.
    directory: Directory,
}

impl Entry {
    /// A bot that was named alone.
    pub(crate) fn of_bot(name: &str, bot: BotFile) -> Self {
        let mut files = Files::default();
        files.add(Candidate::of_bot(format!("{name}.{}", bot.format.extension()), bot));
        Entry { name: name.into(), files: vec![files], ..Entry::default() }
    }

    pub(crate) fn is_handed_in(&self) -> bool {
        !self.files.is_empty()
    }

    /// Whether it gives its people a grade.
    pub(crate) fn counts(&self) -> bool {
        self.is_handed_in() || self.decision.sets_points()
    }

    /// In a team that handed nothing in, one member's override grades no other.
    pub(crate) fn counts_for(&self, person: usize) -> bool {
        self.is_handed_in()
            || self.decision.points.is_some()
            || self.decision.member_points.contains_key(&person)
    }

    pub(crate) fn is_shared(&self) -> bool {
        self.owner.absorbed.is_some() || self.owner.people.len() > 1
    }

    /// Whether any of its files may be a bot.
    pub(crate) fn has_candidates(&self) -> bool {
        self.candidates().next().is_some()
    }

    /// Whether it lies in a project, and is not that project's bot.
    pub(crate) fn is_backup(&self) -> bool {
        self.candidates().next().is_some_and(|file| file.remoteness > 0)
    }

    /// A file is not late if the same bytes were also handed in on time.
    fn is_late(&self, file: &Candidate) -> bool {
        let is_copy = |other: &Candidate| {
            other.read().is_ok_and(|other| file.read().is_ok_and(|own| own.bytes == other.bytes))
        };
        file.late && !self.candidates().any(|other| !other.late && is_copy(other))
    }

    fn candidates(&self) -> impl Iterator<Item = &Candidate> {
        self.files.iter().flat_map(|files| &files.candidates)
    }

    fn candidates_mut(&mut self) -> impl Iterator<Item = &mut Candidate> {
        self.files.iter_mut().flat_map(|files| &mut files.candidates)
    }

    /// The path inside `ENTRIES` that stands for it until a file is picked.
    fn file(&self) -> &str {
        let first = self.candidates().next().map(|candidate| &candidate.file);
        first
            .or(self.files.iter().find_map(|files| files.first_file.as_ref()))
            .unwrap_or(&self.name)
    }

    /// The first thing that was noted of who it belongs to.
    pub(crate) fn remark(&self) -> Option<&str> {
        Some(&self.notes.iter().find(|note| note.routine.is_none())?.text)
    }

    /// What the instructor should know of this entry and its pick.
    pub(crate) fn notes(&self, pick: &Pick) -> Vec<Note> {
        pick.note.iter().chain(&self.notes).cloned().collect()
    }
}

impl Class {
    /// With a teams file, each team has one entry.
    pub(crate) fn read(
        path: &Path,
        teams: Option<&Path>,
        book: Option<&Gradebook>,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let mut entries = progress.uncounted("Reading the entries", || {
            list(path).map(|found| gather::entries(found, book, progress))
        })?;
        ensure!(
            entries.len() <= MAX_ENTRIES,
            "{} holds over {} entries, which is the limit; split it",
            path.display(),
            grouped(MAX_ENTRIES as u64)
        );
        let teams = teams.filter(|_| !entries.is_empty());
        let in_teams_file =
            || format!("cannot use the teams file {}", teams.unwrap_or(path).display());
        let file = teams.map(TeamsFile::read).transpose().with_context(in_teams_file)?;
        let is_by_group = file.as_ref().is_some_and(|file| teams::is_by_group(&entries, file));
        let directory = owners::identify(&mut entries, book, is_by_group)?;
        if book.is_some() {
            entries = scripts::join_those_of_one_student(entries);
        }
        if let Some(file) = file {
            let students = book.map_or(0, |book| book.students.len());
            let teams = file.teams(&directory, book.is_some(), progress);
            let joined =
                teams.and_then(|it| teams::join(entries, &it, &directory, students, progress));
            entries = joined.with_context(in_teams_file)?;
        } else if let Some(book) = book {
            book.hint_at_groups(
                &Vec::from_iter(entries.iter().filter_map(|it| it.owner.upload.as_ref())),
                progress,
            );
        }
        entries.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(Class { entries, directory })
    }

    /// The entry of this name, or else the one that credits this student.
    pub(crate) fn find(&self, name: &str) -> Result<&Entry> {
        let (name, entries) = (text::composed(name), || self.entries.iter());
        // A name with control codes is shown, and so typed, with them spelt out.
        let exact = entries().find(|entry| entry.name == name);
        if let Some(entry) = exact.or_else(|| entries().find(|it| printable(&it.name) == name)) {
            return Ok(entry);
        }
        let people = self.directory.find(&name);
        let is_theirs = |entry: &&Entry| {
            let Owner { people: own, absorbed, strangers, .. } = &entry.owner;
            let as_written = format!("{}'s member {name}", entry.name);
            own.iter().any(|it| people.contains(it))
                || absorbed.iter().flatten().any(|it| *it == name)
                || strangers.iter().any(|it| it.eq_ignore_ascii_case(&as_written))
        };
        match (&people[..], &Vec::from_iter(entries().filter(is_theirs))[..]) {
            ([_, _, ..], _) => {
                bail!("{name} could be {}; give the student's id", self.directory.either(&people))
            }
            (_, [entry]) => Ok(entry),
            (_, [a, b, ..]) => bail!("{name} has both {} and {}; name one", a.name, b.name),
            (&[person], []) => {
                bail!("{} handed nothing in, and is in no team", self.directory.people[person])
            }
            ([], []) => {
                let meant = text::closest(&name, entries().map(|entry| entry.name.as_str()));
                let hint = meant
                    .map_or("write it as the grades do".into(), |n| format!("did you mean {n}?"));
                bail!("there is no entry {name:?}; {hint}")
            }
        }
    }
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

/// `entries` are in byte order of name, and one of them has this name.
pub(crate) fn named<'a>(entries: &'a [Entry], name: &str) -> &'a Entry {
    &entries[entries.partition_point(|it| it.name.as_str() < name)]
}

/// A folder, a zip or a file as one student's submission. Whatever is wrong with it is in the entry.
pub(crate) fn read_submission(path: &Path) -> Entry {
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
    gather::one_entry(NAME, found)
}
