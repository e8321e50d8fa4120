//! A teams file or a gradebook, read as the list of a class.

use std::collections::HashMap;
use std::path::Path;

use crate::error::{Context, Result, ensure};
use crate::lms::{self, Gradebook};
use crate::people::{Directory, Person, TeamsFile, spelling};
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

    fn words(&self) -> impl Iterator<Item = &str> {
        [&self.key].into_iter().chain(&self.aliases).map(String::as_str)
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
    let mut directory = Directory::default();
    for student in known {
        let number =
            directory.add(Person { name: student.name.clone(), id: numbers::id(&student.key) });
        student.words().for_each(|word| directory.add_alias(number, word));
    }
    let file = TeamsFile::read_as_roster(path)
        .context("it is neither a gradebook export nor a teams file")?;
    let (mut listed, mut lines) = (Vec::new(), HashMap::new());
    for team in file.teams(&directory, false, progress)? {
        for member in team.members {
            let student = member
                .person
                .map_or_else(|| new_student(member.words), |place| known[place].clone());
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
            listed.push(Listed { student, known: member.person, team: Some(team.name.clone()) });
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
