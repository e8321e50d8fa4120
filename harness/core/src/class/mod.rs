//! Who is in a class, what they handed in, and what the instructor decided. Nothing here guesses:
//! a person or an entry is known by id, and a name is for display.

mod choice;
mod data;
mod entrants;
mod notes;
mod pick;
mod survey;

pub(crate) use choice::Choice;
pub use data::{Attempt, Class, Decision, Entry, EntryId, File, Person, PersonId, SetPoints};
pub(crate) use entrants::Entrants;
pub use entrants::Skipped;
pub use notes::Note;
pub(crate) use notes::Routine;
pub(crate) use survey::{game_of, own_game};
