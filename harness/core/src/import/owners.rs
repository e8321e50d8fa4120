//! Whose each submission is. A student is credited only where one reading fits.

use std::collections::HashMap;

use super::lms::{Claim, Gradebook, Upload};
use super::people::Directory;
use super::submission::Submission;
use crate::class::Person;
use crate::error::Result;
use crate::sheet::numbers;

/// Gives a directory of the gradebook's students, followed by the other owners.
/// `is_by_group` says that the numbers in the files' names are groups', and no students'.
pub(super) fn identify(
    all: &mut [Submission],
    book: Option<&Gradebook>,
    is_by_group: bool,
) -> Result<Directory> {
    name_owners(all, book);
    let mut directory = book.map(|book| book.directory.clone()).unwrap_or_default();
    match book {
        Some(book) => credit_students(all, book)?,
        None => all.iter_mut().for_each(|one| {
            note_other_reading(one);
            one.doubt = one.upload.as_ref().and_then(Upload::doubt_of_owner);
        }),
    }
    let mut unmatched: HashMap<String, usize> = HashMap::new();
    for Submission { name, upload, other_readings, word, people, .. } in all {
        if people.is_empty() {
            let course_id = match upload {
                _ if book.is_some() && !other_readings.is_empty() => None,
                Some(upload)
                    if upload.system.has_assignment_ids() && (is_by_group || book.is_some()) =>
                {
                    None
                }
                Some(upload) => upload.id.clone(),
                None => numbers::id(word),
            };
            let key = if upload.is_some() { name.clone() } else { format!("/{word}") };
            let logins = upload.iter().flat_map(Upload::logins).filter(|_| book.is_none());
            let aliases = logins.map(String::from).collect();
            let person = Person { name: word.clone(), course_id, aliases, ..Person::default() };
            people.push(*unmatched.entry(key).or_insert_with(|| directory.add(person)));
        }
        if let [person] = people[..] {
            directory.add_alias(person, name);
        }
    }
    Ok(directory)
}

/// Outside a course system, `s001.wasm`, `s001.zip` and `s001/bot.wasm` are `s001`'s. Folders that
/// hold all of them, as when a class's folder was zipped, are nobody's.
fn name_owners(all: &mut [Submission], book: Option<&Gradebook>) {
    let word = |stem: &str, depth: usize| stem.split('/').nth(depth).unwrap_or_default().to_owned();
    let plain =
        Vec::from_iter(all.iter().filter(|one| one.upload.is_none()).map(|one| one.stem.as_str()));
    let is_shared = |depth: &usize| {
        plain.iter().all(|stem| {
            stem.split('/').count() > depth + 1 && word(stem, *depth) == word(plain[0], *depth)
        })
    };
    let shared = if plain.is_empty() { 0 } else { (0..).take_while(is_shared).count() };
    let is_anyones = |&depth: &usize| {
        book.is_some_and(|book| {
            plain.iter().any(|stem| !book.directory.find(&word(stem, depth)).is_empty())
        })
    };
    // With one student's folder alone, that is shared too.
    let depth = match plain.len() {
        1 => (0..=shared).find(is_anyones).unwrap_or(0),
        _ => (0..=shared).rfind(is_anyones).unwrap_or(shared),
    };
    for one in all {
        one.word = one
            .upload
            .as_ref()
            .map_or_else(|| word(&one.stem, depth), |upload| upload.name.clone());
    }
}

fn credit_students(all: &mut [Submission], book: &Gradebook) -> Result<()> {
    let uploads = Vec::from_iter(all.iter().filter_map(|one| one.upload.as_ref()));
    let mut claims = book.claims(&uploads)?.into_iter();
    for one in all {
        let claim = match one.upload.as_ref().and_then(|_| claims.next()) {
            Some(_) if let Some(either) = either_id(one) => Claim::nobody(format!(
                "a file's name fits user {either}; take the numbers out of the student's part of it"
            )),
            Some(claim) => claim,
            None => Claim::of_one(
                book,
                &book.directory.find(&one.word),
                "name it by the student's id or login",
            ),
        };
        one.notes.extend(claim.remark.map(Into::into));
        (one.people, one.doubt) = (claim.students, claim.doubt);
        if one.upload.is_some() {
            add_from_gradebook(one, book);
        }
    }
    Ok(())
}

/// Some course systems tell the time and the lateness there, and not in the files' names.
fn add_from_gradebook(one: &mut Submission, book: &Gradebook) {
    let rows = || one.people.iter().map(|&at| &book.students[at]);
    let (late, is_draft) = (rows().any(|row| row.late), rows().any(|row| row.is_draft));
    let on_time = one.people.iter().copied().filter(|&at| late && !book.students[at].late);
    (one.extended, one.uploaders) = (on_time.collect(), one.people.clone());
    // A draft must not displace a teammate's submission by being later.
    let time = rows().filter_map(|row| row.time).max().filter(|_| !is_draft);
    for batch in &mut one.batches {
        (batch.late, batch.order) = (batch.late || late, batch.order.or(time));
    }
    let draft = one.candidates().next().filter(|_| is_draft).map(|first| first.file.name.clone());
    one.notes
        .extend(draft.map(|file| format!("{file} is a draft, which was never submitted").into()));
}

fn either_id(one: &Submission) -> Option<String> {
    let [own, other] =
        [one.upload.as_ref()?, one.other_readings.first()?].map(|upload| upload.id.as_ref());
    Some(format!("{} or {}", own?, other?))
}

/// The id is nearly always the first number, so any other reading is worth a note.
fn note_other_reading(one: &mut Submission) {
    let Some(upload) = &one.upload else { return };
    if one.other_readings.iter().any(|other| other.name.len() < upload.name.len()) {
        let either = either_id(one).unwrap_or_default();
        one.notes.push(
            format!("a file's name fits user {either}; with the gradebook, its ids decide").into(),
        );
    }
}
