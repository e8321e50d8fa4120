//! The places that may be named, and what they score.

use std::cell::Cell;
use std::fmt;

use crate::host::atlas as host;

/// A place from the [`Dictionary`]. It is cheap to copy and compare, and sorts by name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    /// First, so that comparing two places seldom reads their names.
    index: usize,
    name: &'static str,
    points: u32,
}

impl Place {
    /// Its name in the letters a to z only: Côte d'Ivoire is `"cotedivoire"`.
    #[doc(alias = "key")]
    pub fn name(self) -> &'static str {
        self.name
    }

    /// What adding it scores: the sum of its letters.
    pub fn points(self) -> u32 {
        self.points
    }

    /// The letter that the place before it must end with.
    pub fn first_letter(self) -> char {
        self.name.as_bytes()[0].into()
    }

    /// The letter that the place after it must start with.
    pub fn last_letter(self) -> char {
        self.name.as_bytes()[self.name.len() - 1].into()
    }
}

impl AsRef<str> for Place {
    fn as_ref(&self) -> &str {
        self.name
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name)
    }
}

impl fmt::Debug for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(self.name)
    }
}

/// Every place that may be named, used or not, and the points of each letter.
///
/// ```
/// # use tank_sdk::atlas::*;
/// fn best_after(atlas: &Atlas, last: Place) -> Option<Place> {
///     let places = atlas.dictionary().starting_with(last.last_letter());
///     places.iter().copied().max_by_key(|place| place.points())
/// }
/// ```
#[derive(Debug)]
pub struct Dictionary {
    places: Vec<Place>,
    letter_scores: [u32; 26],
}

thread_local!(pub(super) static LOADED: Cell<Option<&'static Dictionary>> = const { Cell::new(None) });

impl Dictionary {
    /// It lasts as long as the match, so it is never freed, and places need no lifetime.
    pub(super) fn loaded() -> &'static Dictionary {
        let dictionary = LOADED.get().unwrap_or_else(|| Box::leak(Box::new(Dictionary::load())));
        LOADED.set(Some(dictionary));
        dictionary
    }

    fn load() -> Dictionary {
        let letter_scores = std::array::from_fn(|at| host::letter_score(at as u32 + 'a' as u32));
        let listing: &'static str = host::dictionary().leak();
        let (mut places, mut start, mut points) = (Vec::new(), 0, 0);
        for (at, byte) in listing.bytes().enumerate() {
            if byte == b'\n' {
                places.push(Place { index: places.len(), name: &listing[start..at], points });
                (start, points) = (at + 1, 0);
            } else {
                points += letter_scores[usize::from(byte - b'a')];
            }
        }
        Dictionary { places, letter_scores }
    }

    /// All the places, sorted by name.
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// The places whose names start with a lower-case `letter`, sorted by name.
    pub fn starting_with(&self, letter: char) -> &[Place] {
        let start = self.places.partition_point(|place| place.first_letter() < letter);
        let end = self.places.partition_point(|place| place.first_letter() <= letter);
        &self.places[start..end]
    }

    /// The place with exactly this [`name`](Place::name), such as `"newzealand"`.
    pub fn get(&self, name: &str) -> Option<Place> {
        self.places.binary_search_by_key(&name, |place| place.name).ok().map(|at| self.places[at])
    }

    /// The points of a letter from a to z: 1 to 10, more for rarer ones. Anything else has 0.
    pub fn letter_score(&self, letter: char) -> u32 {
        match letter {
            'a'..='z' => self.letter_scores[letter as usize - 'a' as usize],
            _ => 0,
        }
    }
}
