//! `bot.toml`, which marks a folder as a bot project.

use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde::Deserialize;
use tank_core::files::Input;
use tank_core::text;
use tank_games::tank::Preset;
use walkdir::{DirEntry, WalkDir};

pub const FILE: &str = "bot.toml";
/// Format 2 adds `preset`, Python, Java and C++.
const VERSION: i64 = 2;
const INPUT: Input =
    Input { noun: FILE, max_mib: 1, fix: "it needs only the few lines that `harness new` writes" };

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Language {
    #[value(alias = "py")]
    Python,
    Java,
    Rust,
    C,
    #[value(alias = "c++")]
    Cpp,
    #[value(alias = "as")]
    Assemblyscript,
}

impl Language {
    /// If its source plays as it stands, with no build.
    pub fn script(self) -> Option<tank_games::Language> {
        match self {
            Language::Python => Some(tank_games::Language::Python),
            Language::Java => Some(tank_games::Language::Java),
            _ => None,
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Language::Python => "Python",
            Language::Java => "Java",
            Language::Rust => "Rust",
            Language::C => "C",
            Language::Cpp => "C++",
            Language::Assemblyscript => "AssemblyScript",
        }
    }

    /// The file that the student edits.
    pub fn main_source(self) -> &'static str {
        match self {
            Language::Python => tank_games::Language::Python.info().main_file,
            Language::Java => tank_games::Language::Java.info().main_file,
            Language::Rust => "src/lib.rs",
            Language::C => "src/main.c",
            Language::Cpp => "src/main.cpp",
            Language::Assemblyscript => "src/index.ts",
        }
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Project {
    #[serde(rename = "version")]
    _version: i64,
    pub name: String,
    pub language: Language,
    /// The tank rules that `.` plays by, unless the command gives others.
    pub preset: Option<Preset>,
    /// Given to the compiler after the harness's own.
    #[serde(default)]
    pub flags: Vec<String>,
    /// Absolute.
    #[serde(skip)]
    pub root: PathBuf,
}

impl Project {
    /// The nearest project at or above `folder`.
    pub fn find(folder: &Path) -> Result<Self> {
        let shown = folder.display();
        ensure!(folder.is_dir(), "there is no folder {shown}; give the folder of a bot project");
        let start = absolute(folder)?;
        let Some(root) = start.ancestors().find(|folder| folder.join(FILE).is_file()) else {
            bail!(
                "{} is not in a bot project, since it has no {FILE}; {}",
                start.display(),
                advice_without_project(folder)
            );
        };
        let path = root.join(FILE);
        let project = Self::parse(&INPUT.read_text(&path)?)
            .with_context(|| format!("cannot use {}", path.display()))?;
        Ok(Project { root: root.to_owned(), ..project })
    }

    fn parse(text: &str) -> Result<Self> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        // The version comes first, since a later one may have keys that this one lacks.
        match text.parse::<toml::Table>()?.get("version").and_then(toml::Value::as_integer) {
            Some(1..=VERSION) => {}
            Some(later) if later > VERSION => {
                bail!("it is of version {later}, from a newer harness; install that harness")
            }
            _ => bail!("it needs the line `version = {VERSION}`"),
        }
        let project: Project = toml::from_str(&text)?;
        let name = &project.name;
        ensure!(
            !name.is_empty() && !name.starts_with(['.', '-']) && !name.contains(['/', '\\', ':']),
            "name = {name:?} cannot name the .wasm file; use letters, digits and hyphens"
        );
        Ok(project)
    }

    /// All that is in one of its folders, in order of name.
    pub(super) fn walk(
        &self,
        folder: &str,
    ) -> impl Iterator<Item = Result<DirEntry, walkdir::Error>> {
        // Editors and macOS leave hidden files whose names end as sources do.
        let is_visible = |entry: &DirEntry| !entry.file_name().as_encoded_bytes().starts_with(b".");
        let entries = WalkDir::new(self.root.join(folder)).sort_by_file_name();
        entries.into_iter().filter_entry(is_visible)
    }

    /// The file that plays.
    pub fn bot_path(&self) -> PathBuf {
        match self.language.script() {
            Some(language) => self.root.join(language.info().main_file),
            None => self.root.join(format!("{}.wasm", self.name)),
        }
    }
}

/// Windows compilers stumble over canonical paths, so one is used only to resolve `..`.
pub(crate) fn absolute(path: &Path) -> Result<PathBuf> {
    let goes_up = path.components().any(|part| part == Component::ParentDir);
    let resolved = if goes_up && cfg!(unix) { path.canonicalize().ok() } else { None };
    resolved
        .map_or_else(|| std::path::absolute(path), Ok)
        .with_context(|| format!("cannot find {}", path.display()))
}

/// `name` is a slug, so it needs no escaping.
pub(crate) fn new_text(name: &str, language: Language, preset: Preset) -> String {
    let rules = match preset {
        Preset::Classic => String::new(),
        _ => format!(
            "# The rules that `.` plays by, unless you give --contest.\npreset = \"{preset}\"\n"
        ),
    };
    let (purpose, flags) = match language.script() {
        Some(_) => {
            (format!("Makes this folder a project, whose bot is {}.", language.main_source()), "")
        }
        None => (
            "How `harness build` builds this bot. It makes NAME.wasm, beside this file.".into(),
            "# More arguments for the compiler.\nflags = []\n",
        ),
    };
    let language = language.title().to_lowercase().replace('+', "p");
    format!(
        "# {purpose}\nversion = {VERSION}\nname = \"{name}\"\nlanguage = \"{language}\"\n{rules}{flags}"
    )
}

fn advice_without_project(folder: &Path) -> String {
    let children = folder.read_dir().into_iter().flatten().flatten();
    let nearby = children.map(|child| child.path()).filter(|path| path.join(FILE).is_file()).min();
    if let Some(project) = nearby {
        let project = project.strip_prefix(".").unwrap_or(&project);
        format!("go into one first: cd {}", text::shell_word(&project.to_string_lossy()))
    } else if folder.join("Cargo.toml").is_file() {
        format!(
            "to build this Cargo package as a bot, save this as {FILE}:\n\n{}",
            new_text("my-bot", Language::Rust, Preset::Classic)
        )
    } else {
        "make one with `harness new my-bot`".into()
    }
}
