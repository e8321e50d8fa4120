//! Why a turn failed.

use serde::{Deserialize, Serialize};

use super::MAX_NAME_BYTES;

/// Places are keys, and positions in the sequence count from 1.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Failure {
    #[error("recited {said:?} as place {position}, which is {expected:?}")]
    WrongRecital { position: u32, said: String, expected: String },
    #[error("{}", short_recital(*position, expected))]
    ShortRecital { position: u32, expected: String },
    #[error("recited {said:?} as place {position}, past the end of the sequence")]
    LongRecital { position: u32, said: String },
    #[error("added no place")]
    NoPlace,
    #[error("{place:?} is not in the dictionary")]
    Unknown { place: String },
    #[error("{place:?} is already in the sequence")]
    Used { place: String },
    #[error("{place:?} does not start with {}", letter.to_ascii_uppercase())]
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

fn short_recital(position: u32, expected: &str) -> String {
    match position {
        1 => format!("recited nothing; the sequence starts with {expected:?}"),
        _ => format!("stopped reciting before place {position}, {expected:?}"),
    }
}
