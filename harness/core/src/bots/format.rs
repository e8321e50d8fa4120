//! The kinds of file that a bot can be.

use std::path::Path;

use tank_games::{BotId, Language, Rules, Taken};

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

    pub(crate) fn is_taken_under(self, rules: &Rules) -> bool {
        rules.languages.is_empty() || rules.languages.contains(&Taken(self.language()))
    }

    /// Such as ".py, .java or .wasm".
    pub fn endings() -> String {
        Format::endings_under(&Rules::default())
    }

    /// The same for those that a contest takes.
    pub fn endings_under(rules: &Rules) -> String {
        let all = Language::ALL.map(Format::Script).into_iter().chain([Format::Wasm]);
        let taken = all.filter(|format| format.is_taken_under(rules));
        let mut endings = Vec::from_iter(taken.map(|format| format!(".{}", format.extension())));
        let last = endings.pop().unwrap_or_default();
        if endings.is_empty() { last } else { format!("{} or {last}", endings.join(", ")) }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_contest_names_only_the_endings_that_it_takes() {
        let under = |languages: &[_]| {
            let languages = languages.iter().copied().map(Taken).collect();
            Format::endings_under(&Rules { languages, ..Rules::default() })
        };
        let [first, second] = Language::ALL.map(Some);
        assert_eq!(under(&[]), ".py, .java or .wasm");
        assert_eq!([under(&[second]), under(&[None, first])], [".java", ".py or .wasm"]);
    }
}
