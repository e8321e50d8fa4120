//! The places that may be named, and what their letters score.

use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::key;
use crate::AtlasRules;

pub const MAX_NAMES: usize = 200_000;
/// Bounds a name and its key.
pub const MAX_NAME_BYTES: usize = 200;
pub(super) const MAX_LETTER_SCORE: u32 = 10;

static EMBEDDED: LazyLock<Arc<Dictionary>> = LazyLock::new(|| {
    let names = include_str!("places.txt").lines();
    Arc::new(Dictionary::new(names).expect("the embedded list is valid"))
});

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Place {
    /// One or more of a to z.
    pub key: String,
    /// As the list spells it.
    pub name: String,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Dictionary {
    /// Sorted by key.
    places: Vec<Place>,
    listing: String,
    letter_scores: [u32; 26],
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DictionaryError {
    #[error("the dictionary has no names; write one place a line")]
    Empty,
    #[error("the dictionary has more than {MAX_NAMES} names; use a shorter list")]
    TooMany,
    #[error("the name that starts {0:?} is over {MAX_NAME_BYTES} bytes; write one place a line")]
    TooLong(String),
    #[error("the name {0:?} has no letters; correct or remove it")]
    NoLetters(String),
    #[error("the name {0:?} holds a control character; save the list as plain text")]
    Control(String),
}

impl Place {
    pub fn new(name: &str) -> Result<Place, DictionaryError> {
        const QUOTED_CHARS: usize = 30;
        let quote = || name.chars().take(QUOTED_CHARS).collect();
        let key = key(name);
        if name.chars().any(char::is_control) {
            Err(DictionaryError::Control(quote()))
        } else if name.len().max(key.len()) > MAX_NAME_BYTES {
            Err(DictionaryError::TooLong(quote()))
        } else if key.is_empty() {
            Err(DictionaryError::NoLetters(quote()))
        } else {
            Ok(Place { key, name: name.to_owned() })
        }
    }

    pub fn last_letter(&self) -> char {
        self.key.chars().next_back().expect("a key has a letter")
    }
}

impl Dictionary {
    /// Of names with one key, the first gives the spelling.
    pub fn new<'a>(names: impl IntoIterator<Item = &'a str>) -> Result<Self, DictionaryError> {
        let names = names.into_iter().take(MAX_NAMES + 1);
        let mut places = names.map(Place::new).collect::<Result<Vec<_>, _>>()?;
        match places.len() {
            0 => return Err(DictionaryError::Empty),
            1..=MAX_NAMES => {}
            _ => return Err(DictionaryError::TooMany),
        }
        places.sort_by(|a, b| a.key.cmp(&b.key));
        places.dedup_by(|a, b| a.key == b.key);
        let listing: String = places.iter().flat_map(|place| [&place.key, "\n"]).collect();
        Ok(Dictionary { letter_scores: letter_scores(&listing), places, listing })
    }

    pub fn embedded() -> Arc<Dictionary> {
        Arc::clone(&EMBEDDED)
    }

    /// The dictionary in force. This folds every name, so call it once for a run of matches.
    pub fn of(rules: &AtlasRules) -> Result<Arc<Dictionary>, DictionaryError> {
        match &rules.dictionary {
            Some(names) => Dictionary::new(names.iter().map(String::as_str)).map(Arc::new),
            None => Ok(Dictionary::embedded()),
        }
    }

    /// Sorted by key; never empty.
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// Every key in order, each ended by a newline.
    pub fn listing(&self) -> &str {
        &self.listing
    }

    pub fn get(&self, key: &str) -> Option<&Place> {
        self.position(key).map(|position| &self.places[position])
    }

    pub fn position(&self, key: &str) -> Option<usize> {
        self.places.binary_search_by(|place| place.key.as_str().cmp(key)).ok()
    }

    /// 0 for anything but a to z.
    pub fn letter_score(&self, letter: char) -> u32 {
        match letter {
            'a'..='z' => self.letter_scores[letter as usize - 'a' as usize],
            _ => 0,
        }
    }

    pub fn points(&self, key: &str) -> u32 {
        key.chars().map(|letter| self.letter_score(letter)).sum()
    }
}

/// One point, and one more for each halving from the commonest letter's count.
fn letter_scores(listing: &str) -> [u32; 26] {
    let mut counts = [0u32; 26];
    for letter in listing.bytes().filter(u8::is_ascii_lowercase) {
        counts[usize::from(letter - b'a')] += 1;
    }
    let commonest = counts.into_iter().max().unwrap_or(0);
    counts.map(|count| match commonest.checked_div(count) {
        Some(ratio) => MAX_LETTER_SCORE.min(1 + ratio.ilog2()),
        None => MAX_LETTER_SCORE,
    })
}
