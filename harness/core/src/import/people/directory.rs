//! Finds a student by id, login, address or name, however it was typed.

use std::collections::HashMap;

use unicode_normalization::UnicodeNormalization;

use crate::class::Person;
use crate::sheet::{numbers, title_key};
use crate::text;

/// Words of a name that are tried in turn as its first.
const MAX_NAME_WORDS: usize = 8;

/// Course systems add one to every class.
pub(crate) fn is_test_student(person: &Person) -> bool {
    ["studenttest", "teststudent"].contains(&title_key(&person.name).as_str())
}

/// Knows each person by a number, from 0 in the order in which they were added.
#[derive(Clone, Default)]
pub(crate) struct Directory {
    pub(crate) people: Vec<Person>,
    ids: Index,
    aliases: Index,
    names: Index,
    /// What stands before the `@` of an address.
    mailboxes: Index,
}

#[derive(Clone, Default)]
struct Index(HashMap<String, Vec<usize>>);

impl Index {
    fn add(&mut self, key: String, person: usize) {
        if !key.is_empty() {
            let people = self.0.entry(key).or_default();
            if let Err(at) = people.binary_search(&person) {
                people.insert(at, person);
            }
        }
    }

    fn get(&self, key: &str) -> &[usize] {
        self.0.get(key).map_or(&[], Vec::as_slice)
    }
}

impl Directory {
    pub(crate) fn of(people: &[Person]) -> Self {
        let mut directory = Directory::default();
        people.iter().for_each(|person| _ = directory.add(person.clone()));
        directory
    }

    pub(crate) fn add(&mut self, person: Person) -> usize {
        let number = self.people.len();
        self.ids.add(person.course_id.clone().unwrap_or_default(), number);
        person.aliases.iter().chain([&person.name]).for_each(|alias| self.add_alias(number, alias));
        name_keys(&person.name).for_each(|key| self.names.add(key, number));
        self.add_unfindable(person)
    }

    pub(crate) fn add_unfindable(&mut self, person: Person) -> usize {
        self.people.push(person);
        self.people.len() - 1
    }

    /// A login, an address, the school's own id or an entry's name, which must be typed in full.
    pub(crate) fn add_alias(&mut self, person: usize, alias: &str) {
        self.aliases.add(alias_key(alias), person);
        if let Some((mailbox, _)) = alias.split_once('@') {
            self.mailboxes.add(alias_key(mailbox), person);
        }
    }

    pub(crate) fn with_id(&self, id: &str) -> Option<usize> {
        self.ids.get(id).first().copied()
    }

    pub(crate) fn with_alias(&self, alias: &str) -> &[usize] {
        self.aliases.get(&alias_key(alias))
    }

    /// Everyone whom the text could mean, in order. An exact spelling goes before a loose one.
    pub(crate) fn find(&self, text: &str) -> Vec<usize> {
        let id = numbers::id(text);
        let participant = text.strip_prefix("Participant ").and_then(numbers::id);
        let by_id = id.as_ref().or(participant.as_ref()).map_or(&[][..], |id| self.ids.get(id));
        let mut exact = [by_id, self.with_alias(text)].concat();
        exact.sort();
        exact.dedup();
        if !exact.is_empty() {
            return exact;
        }
        // At most schools, a login is the start of the address.
        let by_mailbox = match text.split_once('@') {
            Some((mailbox, _)) if self.mailboxes.0.is_empty() => self.with_alias(mailbox),
            _ => self.mailboxes.get(&alias_key(text)),
        };
        let by_name = name_keys(text).filter(|_| id.is_none()).map(|key| self.names.get(&key));
        let mut tries = std::iter::once(by_mailbox).chain(by_name);
        tries.find(|people| !people.is_empty()).unwrap_or_default().to_vec()
    }

    /// "A or B", of the first two.
    pub(crate) fn either(&self, people: &[usize]) -> String {
        format!("{} or {}", self.people[people[0]], self.people[people[1]])
    }
}

/// A spreadsheet drops the zeros from the front of a number.
pub(super) fn alias_key(alias: &str) -> String {
    numbers::id(alias).unwrap_or_else(|| spelling(alias))
}

/// Without regard to letter case, spacing or how accents are stored.
pub(crate) fn spelling(name: &str) -> String {
    text::folded(&text::single_spaced(name))
}

/// Whichever part comes first. A file's name has lost the punctuation of the name that it was made from.
pub(crate) fn is_same_name(a: &str, b: &str) -> bool {
    let letters = name_words(a).concat();
    !letters.is_empty() && name_keys(b).any(|key| key == letters)
}

/// Each as its bare letters and digits.
pub(crate) fn name_words(name: &str) -> Vec<String> {
    let bare = |word: &str| String::from_iter(word.nfd().filter(|c| c.is_alphanumeric()));
    spelling(name).split([' ', ',', '_']).map(bare).filter(|word| !word.is_empty()).collect()
}

/// The bare letters, from each word on and round again: Canvas puts the family name first.
fn name_keys(name: &str) -> impl Iterator<Item = String> + use<> {
    let words = name_words(name);
    (0..words.len().min(MAX_NAME_WORDS)).map(move |at| words[at..].concat() + &words[..at].concat())
}
