//! Why a turn failed.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::MAX_NAME_BYTES;

/// Places are keys, and positions in the sequence count from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Failure {
    WrongRecital { position: u32, said: String, expected: String },
    ShortRecital { position: u32, expected: String },
    LongRecital { position: u32, said: String },
    NoPlace,
    Unknown { place: String },
    Used { place: String },
    WrongLetter { place: String, letter: char },
}

/// As much of a player's key as a record keeps.
pub(super) fn clipped(mut key: String) -> String {
    key.truncate(MAX_NAME_BYTES);
    key.shrink_to_fit();
    key
}

/// Whether `text` could have come from [`clipped`].
pub(super) fn is_folded(text: &str) -> bool {
    text.len() <= MAX_NAME_BYTES && text.bytes().all(|letter| letter.is_ascii_lowercase())
}

impl Failure {
    pub(super) fn is_well_formed(&self) -> bool {
        match self {
            Failure::WrongRecital { said, expected, .. } => is_folded(said) && is_folded(expected),
            Failure::ShortRecital { expected: place, .. }
            | Failure::LongRecital { said: place, .. }
            | Failure::Unknown { place }
            | Failure::Used { place } => is_folded(place),
            Failure::WrongLetter { place, letter } => {
                is_folded(place) && letter.is_ascii_lowercase()
            }
            Failure::NoPlace => true,
        }
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Failure::WrongRecital { position, said, expected } => {
                write!(f, "recited {said:?} as place {position}, which is {expected:?}")
            }
            Failure::ShortRecital { position: 1, expected } => {
                write!(f, "recited nothing; the sequence starts with {expected:?}")
            }
            Failure::ShortRecital { position, expected } => {
                write!(f, "stopped reciting before place {position}, {expected:?}")
            }
            Failure::LongRecital { position, said } => {
                write!(f, "recited {said:?} as place {position}, past the end of the sequence")
            }
            Failure::NoPlace => f.write_str("added no place"),
            Failure::Unknown { place } => write!(f, "{place:?} is not in the dictionary"),
            Failure::Used { place } => write!(f, "{place:?} is already in the sequence"),
            Failure::WrongLetter { place, letter } => {
                write!(f, "{place:?} does not start with {}", letter.to_ascii_uppercase())
            }
        }
    }
}
