//! How the source of each language is read. It is never run here: its runtime does that.

mod java;
mod python;
mod reader;

use tank_games::Language;

pub(crate) use reader::with_plain_line_ends;
pub use reader::{Reader, Reference, Role, Token, Words};

pub fn reader(language: Language) -> &'static dyn Reader {
    match language {
        Language::Python => &python::Python,
        Language::Java => &java::Java,
    }
}
