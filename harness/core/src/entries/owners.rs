//! Whose each entry is. A student is credited only where one reading fits.

use std::collections::HashMap;

use super::{Entry, names};
use crate::error::Result;
use crate::lms::{Claim, Gradebook, System, Upload};
use crate::people::{Directory, Person};
use crate::sheet::numbers;

/// More than any time that a worksheet can give.
const ON_TIME_LEAD: u64 = 1 << 48;

#[derive(Clone, Default)]
pub(crate) struct Owner {
    /// What a course system named its first file, and what else its files' names could mean.
    pub upload: Option<Upload>,
    pub(super) other_readings: Vec<Upload>,
    /// Who it is named for: a student, a group or a team.
    pub(super) word: String,
    /// Whom it credits, by their numbers in the class's directory.
    pub people: Vec<usize>,
    /// Those of its people whom the gradebook lacks, as they are listed for the instructor.
    pub strangers: Vec<String>,
    /// For a team: the names that its files would have as entries without the teams file.
    pub absorbed: Option<Vec<String>>,
}

/// Gives a directory of the gradebook's students, followed by the other owners.
/// `is_by_group` says that the numbers in Moodle's names are no participants'.
pub(super) fn identify(
    entries: &mut [Entry],
    book: Option<&Gradebook>,
    is_by_group: bool,
) -> Result<Directory> {
    name_owners(entries, book);
    let mut directory = book.map(|book| book.directory.clone()).unwrap_or_default();
    match book {
        Some(book) => credit_students(entries, book)?,
        None => entries.iter_mut().for_each(note_other_reading),
    }
    let mut strangers: HashMap<String, usize> = HashMap::new();
    for Entry { name, owner, .. } in entries {
        if owner.people.is_empty() {
            let id = match &owner.upload {
                _ if book.is_some() && !owner.other_readings.is_empty() => None,
                Some(upload)
                    if upload.system == System::Moodle && (is_by_group || book.is_some()) =>
                {
                    None
                }
                Some(upload) => upload.id.clone(),
                None => numbers::id(&owner.word),
            };
            let key =
                if owner.upload.is_some() { name.clone() } else { format!("/{}", owner.word) };
            let person = Person { name: owner.word.clone(), id };
            owner.people.push(*strangers.entry(key).or_insert_with(|| directory.add(person)));
            owner.strangers.push(name.clone());
            let logins = owner.upload.iter().flat_map(Upload::logins).filter(|_| book.is_none());
            logins.for_each(|login| directory.add_alias(owner.people[0], login));
        }
        if let [person] = owner.people[..] {
            directory.add_alias(person, name);
        }
    }
    Ok(directory)
}

/// Outside a course system, `s001.wasm`, `s001.zip` and `s001/bot.wasm` are `s001`'s. Folders that
/// hold all of them, as when a class's folder was zipped, are nobody's.
fn name_owners(entries: &mut [Entry], book: Option<&Gradebook>) {
    let word = |name: &str, depth: usize| {
        let part = name.split('/').nth(depth).unwrap_or_default();
        names::stem(part, "zip").unwrap_or(part).to_owned()
    };
    let plain = Vec::from_iter(
        entries.iter().filter(|it| it.owner.upload.is_none()).map(|it| it.name.as_str()),
    );
    let is_shared = |depth: &usize| {
        plain.iter().all(|name| {
            name.split('/').count() > depth + 1 && word(name, *depth) == word(plain[0], *depth)
        })
    };
    let shared = if plain.is_empty() { 0 } else { (0..).take_while(is_shared).count() };
    let is_anyones = |&depth: &usize| {
        book.is_some_and(|book| {
            plain.iter().any(|name| !book.directory.find(&word(name, depth)).is_empty())
        })
    };
    // With one student's folder alone, that is shared too.
    let depth = match plain.len() {
        1 => (0..=shared).find(is_anyones).unwrap_or(0),
        _ => (0..=shared).rfind(is_anyones).unwrap_or(shared),
    };
    for Entry { name, owner, .. } in entries {
        owner.word = owner.upload.as_ref().map_or_else(|| word(name, depth), |it| it.name.clone());
    }
}

fn credit_students(entries: &mut [Entry], book: &Gradebook) -> Result<()> {
    let uploads = Vec::from_iter(entries.iter().filter_map(|entry| entry.owner.upload.as_ref()));
    let mut claims = book.claims(&uploads)?.into_iter();
    for entry in entries {
        let claim = match entry.owner.upload.as_ref().and_then(|_| claims.next()) {
            Some(_) if let Some(either) = either_id(&entry.owner) => Claim::nobody(format!(
                "a file's name fits user {either}; take the numbers out of the student's part of it"
            )),
            Some(claim) => claim,
            None => Claim::of_one(
                book,
                &book.directory.find(&entry.owner.word),
                "name it by the student's id or login",
            ),
        };
        entry.notes.extend(claim.remark.map(Into::into));
        if entry.owner.upload.as_ref().is_some_and(|upload| upload.system == System::Moodle) {
            add_from_worksheet(entry, book, &claim.students);
        }
        entry.owner.people = claim.students;
    }
    Ok(())
}

fn add_from_worksheet(entry: &mut Entry, book: &Gradebook, students: &[usize]) {
    let rows = || students.iter().map(|&at| &book.students[at]);
    let (late, is_draft) = (rows().any(|row| row.late), rows().any(|row| row.is_draft));
    // A draft must not displace a teammate's submission by being later.
    let time = rows().map(|row| row.time).max().filter(|_| !is_draft).unwrap_or(0);
    // Nor must late work displace what was on time.
    let time = if late || time == 0 { time } else { time + ON_TIME_LEAD };
    entry.files.iter_mut().for_each(|files| (files.late, files.time) = (late, time));
    entry.candidates_mut().for_each(|file| (file.late, file.time) = (late, time));

    if is_draft {
        entry.notes.push(format!("{} is a draft, which was never submitted", entry.file()).into());
    }
}

fn either_id(owner: &Owner) -> Option<String> {
    let [one, other] =
        [owner.upload.as_ref()?, owner.other_readings.first()?].map(|it| it.id.as_ref());
    Some(format!("{} or {}", one?, other?))
}

/// Canvas's id is nearly always the first number, so any other reading is worth a note.
fn note_other_reading(entry: &mut Entry) {
    let Owner { upload: Some(upload), other_readings, .. } = &entry.owner else { return };
    if other_readings.iter().any(|other| other.name.len() < upload.name.len()) {
        let either = either_id(&entry.owner).unwrap_or_default();
        entry.notes.push(
            format!("a file's name fits user {either}; with the gradebook, its ids decide").into(),
        );
    }
}
