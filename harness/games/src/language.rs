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
    Java,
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

const JAVA: LanguageInfo = LanguageInfo {
    name: "java",
    title: "Java",
    extension: "java",
    main_file: "Bot.java",
    other_main_file: "MainBot.java",
    min_memory_mib: 64,
    fuel_factor: |rules| rules.java_fuel_factor,
};

impl Language {
    pub const ALL: [Language; 2] = [Language::Python, Language::Java];

    pub const fn info(self) -> &'static LanguageInfo {
        match self {
            Language::Python => &PYTHON,
            Language::Java => &JAVA,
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

/// What a contest can take: a language, or with `None` any compiled module.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Taken(pub Option<Language>);

impl From<Taken> for String {
    fn from(Taken(language): Taken) -> String {
        language.map_or("wasm", |own| own.info().name).into()
    }
}

impl TryFrom<String> for Taken {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let all = || Language::ALL.map(Some).into_iter().chain([None]).map(Taken);
        all().find(|&own| name.eq_ignore_ascii_case(&String::from(own))).ok_or_else(|| {
            let names = Vec::from_iter(all().map(String::from)).join(", ");
            format!("there is no language {name:?}; choose from {names}, of which the last is for all compiled bots")
        })
    }
}
