//! How the source of each language is read. It is never run here: its runtime does that.

mod java;
mod python;
mod reader;

use tank_games::Language;

pub use reader::{Folder, Reader, Reference, Role, Token, Words};
pub(crate) use reader::{MAX_FILES, with_plain_line_ends};

pub fn reader(language: Language) -> &'static dyn Reader {
    match language {
        Language::Python => &python::Python,
        Language::Java => &java::Java,
    }
}
