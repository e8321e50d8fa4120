//! The facts of each language whose source plays as it stands. Shared code asks for these, and
//! never which language it has. The core's `languages` says how each one's source is read.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Rules;

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    /// A stored file that names no language for a script means this one.
    #[default]
    Python,
}

pub struct LanguageInfo {
    /// In commands and files.
    pub name: &'static str,
    /// In a sentence.
    pub title: &'static str,
    pub extension: &'static str,
    /// The bot of a project, and what errors call a bot's first file.
    pub main_file: &'static str,
    /// What errors call the first file, if another file of the bot has that name.
    pub other_main_file: &'static str,
    /// With less, an ordinary bot would fail because of the contest, and not through its own fault.
    pub min_memory_mib: u32,
    /// Its bots get so many times every allowance of fuel.
    pub fuel_factor: fn(&Rules) -> u32,
}

const PYTHON: LanguageInfo = LanguageInfo {
    name: "python",
    title: "Python",
    extension: "py",
    main_file: "bot.py",
    other_main_file: "__main__.py",
    min_memory_mib: 32,
    fuel_factor: |rules| rules.python_fuel_factor,
};

impl Language {
    pub const ALL: [Language; 1] = [Language::Python];

    pub const fn info(self) -> &'static LanguageInfo {
        match self {
            Language::Python => &PYTHON,
        }
    }

    /// What its runtime is called wherever a harness looks for it.
    pub fn runtime_file(self) -> String {
        format!("{}-runtime.wasm", self.info().name)
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.info().title)
    }
}
