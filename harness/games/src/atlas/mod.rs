//! Memory Atlas: recite the chain of places, then add one. A [`Referee`] judges bots and people alike.

mod dictionary;
mod failure;
mod judge;
mod key;
mod record;
mod referee;
mod standing;

pub use dictionary::{Dictionary, DictionaryError, MAX_NAME_BYTES, MAX_NAMES, Place};
pub use failure::Failure;
pub use key::key;
pub use record::{Action, Record, Turn};
pub use referee::{Answer, Referee};
pub use standing::{Standing, Status};

/// The licence of the embedded dictionary, which must go wherever it goes.
pub const DICTIONARY_NOTICE: &str = include_str!("LICENSE-UNICODE");
