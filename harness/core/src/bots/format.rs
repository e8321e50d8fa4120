//! The kinds of file that a bot can be.

use std::path::Path;

use tank_games::{BotId, Language};

use crate::files::has_extension;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Format {
    Wasm,
    Script(Language),
}

impl Format {
    pub fn all() -> impl Iterator<Item = Format> + Clone {
        [Format::Wasm].into_iter().chain(Language::ALL.map(Format::Script))
    }

    pub fn language(self) -> Option<Language> {
        if let Format::Script(language) = self { Some(language) } else { None }
    }

    pub fn extension(self) -> &'static str {
        self.language().map_or("wasm", |language| language.info().extension)
    }

    /// By the extension, which may be in any letter case.
    pub fn of_path(path: impl AsRef<Path>) -> Option<Self> {
        Format::all().find(|format| has_extension(path.as_ref(), format.extension()))
    }

    pub fn of(bot: &BotId) -> Self {
        bot.language().map_or(Format::Wasm, Format::Script)
    }

    /// Such as ".py, .java or .wasm".
    pub fn endings() -> String {
        let scripts = Language::ALL.map(|language| format!(".{}", language.info().extension));
        format!("{} or .wasm", scripts.join(", "))
    }
}

/// A bot's file, not yet judged.
#[derive(Clone)]
pub struct BotFile {
    pub format: Format,
    pub bytes: Vec<u8>,
}

impl BotFile {
    pub(crate) fn wasm(bytes: &[u8]) -> Self {
        BotFile { format: Format::Wasm, bytes: bytes.to_vec() }
    }
}
