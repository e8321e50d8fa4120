//! Memory Atlas: implement [`AtlasBot`], answer through [`Atlas`], and finish with [`atlas_bot!`].
//!
//! On your turn, recite the whole sequence of places and add an unused one that starts with the
//! last letter of the last. You are told only what is new, so remembering the sequence is your job.
//!
//! ```
//! use tank_sdk::atlas::*;
//!
//! #[derive(Default)]
//! struct FirstThatFits {
//!     sequence: Vec<Place>,
//! }
//!
//! impl AtlasBot for FirstThatFits {
//!     fn take_turn(&mut self, atlas: &mut Atlas) {
//!         self.sequence.extend(atlas.new_places());
//!         let letter = self.sequence.last().unwrap().last_letter();
//!         for &place in atlas.dictionary().starting_with(letter) {
//!             if !self.sequence.contains(&place) {
//!                 atlas.recite(&self.sequence);
//!                 atlas.add_place(place);
//!                 self.sequence.push(place);
//!                 return;
//!             }
//!         }
//!         atlas.declare();
//!     }
//! }
//!
//! atlas_bot!(FirstThatFits);
//! ```

mod dictionary;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod practice;

use std::marker::PhantomData;

pub use dictionary::{Dictionary, Place};
#[cfg(not(target_family = "wasm"))]
pub use practice::{practice, Practice};

use crate::host::atlas as host;
#[doc(no_inline)]
pub use crate::{atlas_bot, log, random};

/// A player's brain. The fields of your struct last for the whole match.
pub trait AtlasBot {
    /// Plays one turn: recite and add a place, or declare. It is judged when this returns.
    fn take_turn(&mut self, atlas: &mut Atlas);
}

/// Whether a player still takes turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Status {
    /// They do.
    Playing,
    /// They failed a turn, and sit out until the other player declares.
    LockedOut,
    /// Their score is final.
    Declared,
}

/// What you may know of the match, and how you answer.
#[derive(Debug)]
pub struct Atlas {
    /// A practice turn belongs to one thread, so this is not `Send`.
    thread: PhantomData<*const ()>,
}

/// # Questions
impl Atlas {
    pub(crate) fn new() -> Atlas {
        Atlas { thread: PhantomData }
    }

    /// Every place that may be named. It is loaded once, so ask as often as you like.
    pub fn dictionary(&self) -> &'static Dictionary {
        Dictionary::loaded()
    }

    /// The fuel that is left for this match.
    pub fn fuel_left(&self) -> u64 {
        crate::host::fuel_left()
    }

    /// The places that others have added since your last turn, oldest first.
    ///
    /// On your first turn the opening place leads. Your own places are never in it, so it is empty
    /// while you take every turn.
    pub fn new_places(&self) -> Vec<Place> {
        let dictionary = self.dictionary();
        host::new_places().lines().filter_map(|key| dictionary.get(key)).collect()
    }

    /// Your seat: 0 if you had the first turn, and otherwise 1.
    #[doc(alias = "id")]
    pub fn seat(&self) -> u32 {
        host::id()
    }

    /// Your points so far.
    pub fn score(&self) -> u32 {
        host::score(self.seat())
    }

    /// The other player's points so far.
    pub fn opponent_score(&self) -> u32 {
        host::score(1 - self.seat())
    }

    /// Whether the other player still takes turns. If not, you take them all.
    #[doc(alias = "status")]
    pub fn opponent_status(&self) -> Status {
        match host::status(1 - self.seat()) {
            0 => Status::Playing,
            1 => Status::LockedOut,
            _ => Status::Declared,
        }
    }
}

/// # Answers
///
/// A name may be a [`Place`] or text, in which case, accents and punctuation do not matter. If
/// you call one of these twice in a turn, the last call counts.
impl Atlas {
    /// Recites the sequence so far, from the opening place on, without the place that you add.
    pub fn recite(&mut self, sequence: impl IntoIterator<Item = impl AsRef<str>>) {
        let mut names = String::new();
        for name in sequence {
            names.push_str(name.as_ref());
            names.push('\n');
        }
        host::recite(&names);
    }

    /// Names your new place. Remember it: [`new_places`](Self::new_places) will not repeat it.
    pub fn add_place(&mut self, place: impl AsRef<str>) {
        host::add_place(place.as_ref());
    }

    /// Makes your score final, whatever else you call in this turn.
    pub fn declare(&mut self) {
        host::declare();
    }
}

/// Enters a type as this project's Atlas player. Write it once, outside any function.
///
/// The type implements [`AtlasBot`] and `Default`. Each match makes a new one, in its first turn.
#[macro_export]
macro_rules! atlas_bot {
    ($bot:ty $(,)?) => {
        $crate::__export!("take_turn", {
            ::std::thread_local! {
                static __BOT: ::std::cell::RefCell<$bot> = $crate::__private::start();
            }
            __BOT.with($crate::__private::take_turn)
        });
    };
}
