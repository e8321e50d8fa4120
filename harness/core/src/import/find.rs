//! Which student or entry the instructor means by a word.

use super::people::Directory;
use super::people::overrides::Names;
use crate::class::{Class, Entry, PersonId};
use crate::error::{Result, bail};
use crate::text::{closest, composed, printable};

/// Each is given by its place in the class.
#[derive(Clone, Copy)]
pub(super) enum Meant {
    Entry(usize),
    /// With their entry, if they have one.
    Person(PersonId, Option<usize>),
}

pub(super) struct Finder(Directory);

impl Finder {
    pub(super) fn new(class: &Class) -> Self {
        Finder(Directory::of(&class.people))
    }

    pub(super) fn find(&self, class: &Class, word: &str, names: Names) -> Result<Meant> {
        let (word, entries) = (composed(word), || class.entries.iter());
        // A name with control codes is shown, and so typed, with them spelt out.
        let exact = entries().position(|entry| entry.name == word);
        let entry = exact.or_else(|| entries().position(|entry| printable(&entry.name) == word));
        let people = self.0.find(&word);
        let person = people.first().map(|&at| self.0.people[at].id);
        let own = person.and_then(|id| entries().position(|entry| entry.members.contains(&id)));
        Ok(match (entry, person) {
            (Some(at), _) if names == Names::Team || person.is_none() => Meant::Entry(at),
            (Some(at), _) if people.len() > 1 && names == Names::Either => Meant::Entry(at),
            _ if people.len() > 1 => {
                bail!("{word} could be {}; give the student's id", self.0.either(&people))
            }
            (Some(at), _) if own == entry && !class.entries[at].is_shared() => Meant::Entry(at),
            (Some(_), Some(id)) if names == Names::Either => bail!(
                "{word} could be that entry or the student {}; give its column the title team or student",
                class.person(id)
            ),
            (_, Some(id)) => Meant::Person(id, own),
            (_, None) if let Some(at) = entries().position(|entry| entry.parts.contains(&word)) => {
                Meant::Entry(at)
            }
            (_, None) => {
                let meant = closest(&word, entries().map(|entry| entry.name.as_str()));
                let hint = meant.map_or("write it as the grades do".into(), |name| {
                    format!("did you mean {name}?")
                });
                bail!("there is no entry {word:?}; {hint}")
            }
        })
    }
}

/// The entry of this name, or else the one that credits this student.
pub fn find_entry<'a>(class: &'a Class, word: &str) -> Result<&'a Entry> {
    match Finder::new(class).find(class, word, Names::Team)? {
        Meant::Entry(at) | Meant::Person(_, Some(at)) => Ok(&class.entries[at]),
        Meant::Person(id, None) => {
            bail!("{} handed nothing in, and is in no team", class.person(id))
        }
    }
}
