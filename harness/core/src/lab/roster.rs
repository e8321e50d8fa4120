//! A teams file or a gradebook, read as the list of a class.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use crate::error::{Context, Result, ensure};
use crate::lms::{self, Gradebook};
pub use crate::people::is_read_as_team;
use crate::people::{Directory, Person, TeamsFile, name_words, spelling};
use crate::progress::Progress;
use crate::sheet::numbers;

#[derive(Clone, Debug, Default)]
pub struct Student {
    pub name: String,
    /// What finds them in a gradebook: an id if one is known, or else an address or the name.
    pub key: String,
    /// The other words that they are known by, such as a login and an address.
    pub aliases: Vec<String>,
}

impl Student {
    pub fn address(&self) -> &str {
        self.words().find(|word| word.contains('@')).unwrap_or_default()
    }

    /// Whether the text has a part of their name, or any other word for them.
    pub fn is_named_in(&self, text: &str) -> bool {
        let own = HashSet::<String>::from_iter(
            self.words().chain([self.name.as_str()]).flat_map(name_words),
        );
        name_words(text).iter().any(|word| word.len() > 2 && own.contains(word))
            || self.words().any(|word| word.len() > 2 && text.contains(word))
    }

    fn words(&self) -> impl Iterator<Item = &str> {
        [&self.key].into_iter().chain(&self.aliases).map(String::as_str)
    }
}

/// Finds students as grading will.
pub struct Finder(Directory);

impl Finder {
    pub fn among(students: &[Student]) -> Self {
        let mut directory = Directory::default();
        for student in students {
            let number =
                directory.add(Person { name: student.name.clone(), id: numbers::id(&student.key) });
            student.words().for_each(|word| directory.add_alias(number, word));
        }
        Finder(directory)
    }

    /// The places of those whom the text could mean.
    pub fn find(&self, text: &str) -> Vec<usize> {
        self.0.find(text)
    }
}

pub struct Listed {
    pub student: Student,
    /// Their place among those who were known before.
    pub known: Option<usize>,
    /// A gradebook has none.
    pub team: Option<String>,
}

pub fn read(path: &Path, known: &[Student], progress: &dyn Progress) -> Result<Vec<Listed>> {
    if lms::is_gradebook(path) {
        of_gradebook(&Gradebook::parse(path)?, known)
    } else {
        of_teams(path, known, progress)
    }
}

fn of_gradebook(book: &Gradebook, known: &[Student]) -> Result<Vec<Listed>> {
    let mut places = HashMap::new();
    for (place, student) in known.iter().enumerate() {
        let found =
            student.words().map(|word| book.directory.find(word)).find(|people| !people.is_empty());
        let Some(people) = found else { continue };
        ensure!(
            people.len() == 1,
            "{} could be {}; remove that member, and add them by their id",
            student.name,
            book.directory.either(&people)
        );
        let twice = places.insert(people[0], place);
        ensure!(
            twice.is_none(),
            "{} fits two members, {} among them; remove one",
            book.directory.people[people[0]],
            student.name
        );
    }
    let people = book.students.iter().zip(&book.directory.people).enumerate();
    let listed = people.filter(|(_, (_, person))| !person.is_test_student()).map(
        |(at, (student, person))| {
            let student = Student {
                name: person.name.clone(),
                key: student.id.clone(),
                aliases: student.aliases.clone(),
            };
            Listed { student, known: places.get(&at).copied(), team: None }
        },
    );
    Ok(listed.collect())
}

fn of_teams(path: &Path, known: &[Student], progress: &dyn Progress) -> Result<Vec<Listed>> {
    let Finder(directory) = Finder::among(known);
    let file = TeamsFile::read_as_roster(path)
        .context("it is neither a gradebook export nor a teams file")?;
    let (mut listed, mut lines) = (Vec::new(), HashMap::new());
    for team in file.teams(&directory, false, progress)? {
        for member in team.members {
            let has_new_address =
                member.words.iter().any(|it| it.contains('@') && directory.find(it).is_empty());
            // One who is known only by another address is a namesake.
            let place =
                member.person.filter(|&at| !(has_new_address && known[at].key.contains('@')));
            let student = place.map_or_else(|| new_student(member.words), |at| known[at].clone());
            if let Some((line, other)) =
                lines.insert(spelling(&student.key), (member.line, team.name.clone()))
            {
                ensure!(
                    other == team.name,
                    "{} is in both {other} (line {line}) and {} (line {}); keep one, or write ids if they are two students",
                    student.name,
                    team.name,
                    member.line
                );
                continue;
            }
            listed.push(Listed { student, known: place, team: Some(team.name.clone()) });
        }
    }
    Ok(listed)
}

/// `words` are what a row says of one person, and are at least one.
fn new_student(words: Vec<String>) -> Student {
    let is_name = |word: &&String| word.contains(char::is_alphabetic) && !word.contains('@');
    let id = words.iter().find_map(|word| numbers::id(word));
    let address = || words.iter().find(|word| word.contains('@')).cloned();
    let login = || words.iter().skip(1).find(|word| !word.contains(' ')).cloned();
    let name = words.iter().find(is_name).unwrap_or(&words[0]).clone();
    Student {
        key: id.or_else(address).or_else(login).unwrap_or_else(|| name.clone()),
        name,
        aliases: words,
    }
}
