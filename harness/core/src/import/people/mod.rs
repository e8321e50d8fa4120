//! Who is who: finding a student, the teams file and the overrides sheet.

mod checks;
mod columns;
mod directory;
mod identity;
mod members;
pub(crate) mod overrides;
mod teams;

pub(crate) use directory::{Directory, is_same_name, is_test_student, name_words, spelling};
pub(crate) use members::Member;
pub(crate) use teams::{Team, TeamsFile};
