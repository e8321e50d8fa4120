//! A teams file or a gradebook, read as the list of a class.

use std::collections::HashMap;

use super::lms::{self, Gradebook};
use super::people::{Directory, Member, TeamsFile, is_same_name, is_test_student, name_words};
use crate::class::Person;
use crate::error::{Context, Error, Result, bail, ensure};
use crate::progress::Progress;
use crate::sheet::{SheetFile, numbers};
use crate::text::{closest, first_few, single_spaced};

/// With more, and in most rows, the file likelier has another kind of id.
const MAX_LIKELY_NAMESAKES: usize = 5;

pub struct Listed {
    /// One who was known before has their id.
    pub person: Person,
    pub is_new: bool,
    /// A gradebook has none, nor has a plain list of people.
    pub team: Option<String>,
    /// Only a gradebook can have one.
    pub section: Option<String>,
}

/// `known` have a `course_id` only if a gradebook gave it.
pub fn read(file: &SheetFile, known: &[Person], progress: &dyn Progress) -> Result<Vec<Listed>> {
    let listed = match lms::is_gradebook(file) {
        true => of_gradebook(&Gradebook::read(file)?, known)?,
        false => of_teams(file, known, progress)?,
    };
    let directory = Directory::of(known);
    let is_namesake = |row: &&Listed| row.is_new && !directory.find(&row.person.name).is_empty();
    let namesakes = Vec::from_iter(listed.iter().filter(is_namesake).map(|row| &row.person.name));
    let names = first_few(&namesakes);
    ensure!(
        namesakes.len() <= MAX_LIKELY_NAMESAKES.max(listed.len() / 2),
        "most of its students have the name of someone in the class, and another id: {names}; give the same kind of id as before, or take that column out"
    );
    if !namesakes.is_empty() {
        progress.note(format!("Added as other people than those of the same name, since their ids differ: {names}.").into());
    }
    Ok(listed)
}

/// Whether one of `known` may be this person. A name is enough only if it is all that they have.
pub fn is_among(person: &Person, known: &[Person]) -> bool {
    let (same, is_by_name) = Directory::of(known).same_as(person, false);
    !same.is_empty() && (!is_by_name || person.aliases.iter().all(|word| *word == person.name))
}

fn of_gradebook(book: &Gradebook, known: &[Person]) -> Result<Vec<Listed>> {
    let mut members = HashMap::new();
    for (member, row) in
        known.iter().zip(book.directory.pair_off(known, book.system.has_assignment_ids()))
    {
        let row = row.map_err(|doubt| {
            Error::invalid(format!("{doubt}; give that member their id, or remove them"))
        })?;
        members.extend(row.map(|at| (at, member.id)));
    }
    let sections = book.titles().find(&["section", "sections", "coursesection"]);
    let listed = |(at, row): (usize, &Person)| {
        let id = members.get(&at).copied();
        Listed {
            person: Person { id: id.unwrap_or(0), ..row.clone() },
            is_new: id.is_none(),
            team: None,
            section: sections.map(|column| single_spaced(book.cell(&book.students[at], column))),
        }
    };
    Ok(book
        .directory
        .people
        .iter()
        .enumerate()
        .filter(|(_, row)| !is_test_student(row))
        .map(listed)
        .collect())
}

fn of_teams(file: &SheetFile, known: &[Person], progress: &dyn Progress) -> Result<Vec<Listed>> {
    let mut directory = Directory::of(known);
    let file = TeamsFile::read_as_roster(file)
        .context("it is neither a gradebook export nor a teams file")?;
    let has_gradebook = known.iter().any(|person| person.course_id.is_some());
    let (mut listed, mut places) = (Vec::new(), HashMap::new());
    for team in file.teams(&directory, false, progress)? {
        for Member { line, written, words, .. } in team.members {
            let row = person_of(words);
            let at = match directory.same_as(&row, false).0[..] {
                [at] => {
                    let named = directory.find(&row.name);
                    let other =
                        named.first().filter(|&&other| other < known.len() && !named.contains(&at));
                    if let Some(&other) = other {
                        bail!(
                            "line {line}: {written} could be {}, since its cells disagree; correct one",
                            directory.either(&[other, at])
                        );
                    }
                    at
                }
                [] if has_gradebook && let Some(doubt) = doubt_of(&row, known) => {
                    progress.warn(
                        format!(
                            "Line {line}: {written} is not in the class, and was not added; {doubt}"
                        )
                        .into(),
                    );
                    continue;
                }
                [] => directory.add(row),
                ref several => bail!(
                    "line {line}: {written} could be {}; write the student's id instead",
                    directory.either(several)
                ),
            };
            match places.insert(at, (line, team.name.clone())) {
                None => listed.push(Listed {
                    person: directory.people[at].clone(),
                    is_new: at >= known.len(),
                    team: (!file.has_no_teams()).then(|| team.name.clone()),
                    section: None,
                }),
                Some((first, other)) => ensure!(
                    other == team.name,
                    "{written} is in both {other} (line {first}) and {} (line {line}); keep one, or write ids if they are two students",
                    team.name
                ),
            }
        }
    }
    Ok(listed)
}

/// Once a gradebook has listed the class, a row that fits nobody is likelier a slip than a newcomer.
fn doubt_of(row: &Person, known: &[Person]) -> Option<String> {
    if row.aliases.iter().any(|word| numbers::id(word).is_some()) {
        return None;
    }
    // A name may be written with either part first.
    let sorted = |name: &str| {
        let mut words = name_words(name);
        words.sort();
        words.join(" ")
    };
    let words = known.iter().flat_map(|person| {
        let spellings = [sorted(&person.name), name_words(&person.name).join(" ")];
        spellings.into_iter().chain(person.aliases.clone()).map(move |word| (word, person))
    });
    let words = HashMap::<_, _>::from_iter(words);
    let near = |text: &str| Some(words[closest(text, words.keys().map(String::as_str))?]);
    match near(&sorted(&row.name)).or_else(|| near(&row.name)) {
        Some(near) if row.address().is_none() || !is_same_name(&near.name, &row.name) => {
            Some(format!("did you mean {near}?"))
        }
        _ if row.address().is_some() => None,
        _ => Some("write their id, or add them by themselves.".into()),
    }
}

/// `words` are what a row says of one person, and are at least one. The first alias is the surest.
fn person_of(mut words: Vec<String>) -> Person {
    let is_name = |word: &&String| word.contains(char::is_alphabetic) && !word.contains('@');
    let name = single_spaced(words.iter().find(is_name).unwrap_or(&words[0]));
    words
        .iter_mut()
        .for_each(|word| *word = numbers::id(word).unwrap_or_else(|| single_spaced(word)));
    words.sort_by_key(|word| (numbers::id(word).is_none(), !word.contains('@'), *word == name));
    words.dedup();
    Person { name, aliases: words, ..Person::default() }
}
