//! Finds a student by id, login or name, however the name was typed.

mod teams;

use std::collections::HashMap;
use std::fmt;

use unicode_normalization::UnicodeNormalization;

pub(crate) use self::teams::{Team, read_teams};
use crate::sheet::numbers;
use crate::text;

/// Words of a name that are tried in turn as its first.
const MAX_NAME_WORDS: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Person {
    pub name: String,
    /// Canvas's user id, or Moodle's participant id.
    pub id: Option<String>,
}

impl Person {
    /// As someone typed it: a number is an id.
    pub(crate) fn written(text: &str) -> Self {
        Person { name: text.into(), id: numbers::id(text) }
    }
}

impl fmt::Display for Person {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.id {
            Some(id) if *id != self.name => write!(f, "{} ({id})", self.name),
            _ => f.write_str(&self.name),
        }
    }
}

/// Leads from a person to places in the caller's list.
#[derive(Default)]
pub(crate) struct Directory {
    ids: Index,
    aliases: Index,
    names: Index,
}

#[derive(Default)]
struct Index(HashMap<String, Vec<usize>>);

impl Index {
    fn add(&mut self, key: String, place: usize) {
        if !key.is_empty() {
            let places = self.0.entry(key).or_default();
            places.extend(Some(place).filter(|place| places.last() != Some(place)));
        }
    }

    fn get(&self, key: &str) -> &[usize] {
        self.0.get(key).map_or(&[], Vec::as_slice)
    }
}

impl Directory {
    pub(crate) fn add_person(&mut self, place: usize, person: &Person) {
        self.ids.add(person.id.clone().unwrap_or_default(), place);
        self.add_alias(place, &person.name);
        name_keys(&person.name).for_each(|key| self.names.add(key, place));
    }

    /// A login, an address or an entry's name, which must be typed in full.
    pub(crate) fn add_alias(&mut self, place: usize, alias: &str) {
        self.aliases.add(spelling(alias), place);
    }

    pub(crate) fn find_alias(&self, alias: &str) -> &[usize] {
        self.aliases.get(&spelling(alias))
    }

    /// One who has an id is found by that alone, since two students may share a name.
    pub(crate) fn find(&self, person: &Person) -> Vec<usize> {
        if let Some(id) = &person.id {
            return self.ids.get(id).to_vec();
        }
        let by_name = name_keys(&person.name).map(|key| self.names.get(&key));
        let mut tries = std::iter::once(self.find_alias(&person.name)).chain(by_name);
        tries.find(|places| !places.is_empty()).unwrap_or_default().to_vec()
    }
}

/// Without regard to letter case, spacing or how accents are stored.
pub(crate) fn spelling(name: &str) -> String {
    text::folded(&text::single_spaced(name))
}

/// A file's name has no underscores or punctuation of the name that it was made from.
pub(crate) fn is_same_name(a: &str, b: &str) -> bool {
    name_keys(a).next().is_some_and(|key| !key.is_empty() && name_keys(b).next() == Some(key))
}

/// The bare letters, from each word on and round again: Canvas puts the family name first.
fn name_keys(name: &str) -> impl Iterator<Item = String> {
    let bare = |word: &str| word.nfd().filter(|c| c.is_alphanumeric()).collect();
    let words: Vec<String> = spelling(name).split([' ', ',', '_']).map(bare).collect();
    (0..words.len().min(MAX_NAME_WORDS)).map(move |at| words[at..].concat() + &words[..at].concat())
}
