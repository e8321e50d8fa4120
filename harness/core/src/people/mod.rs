//! Who is who: finding a student, and the teams file.

mod checks;
mod columns;
mod directory;
mod members;
pub(crate) mod overrides;
mod teams;

pub(crate) use directory::{Directory, Person, is_same_name, name_words, spelling};
pub use teams::is_read_as_team;
pub(crate) use teams::{Team, TeamsFile};
