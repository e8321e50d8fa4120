//! The two kinds of file that a bot can be.

use std::path::Path;

use tank_games::BotId;

use crate::files::has_extension;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Format {
    Wasm,
    Python,
}

impl Format {
    pub const ALL: [Format; 2] = [Format::Wasm, Format::Python];

    pub fn extension(self) -> &'static str {
        match self {
            Format::Wasm => "wasm",
            Format::Python => "py",
        }
    }

    /// By the extension, which may be in any letter case.
    pub fn of_path(path: impl AsRef<Path>) -> Option<Self> {
        Format::ALL.into_iter().find(|format| has_extension(path.as_ref(), format.extension()))
    }

    pub fn of(bot: &BotId) -> Self {
        if bot.runtime.is_some() { Format::Python } else { Format::Wasm }
    }
}

/// A bot's file, not yet judged.
#[derive(Clone)]
pub(crate) struct BotFile {
    pub format: Format,
    pub bytes: Vec<u8>,
}

impl BotFile {
    pub(crate) fn wasm(bytes: &[u8]) -> Self {
        BotFile { format: Format::Wasm, bytes: bytes.to_vec() }
    }
}
