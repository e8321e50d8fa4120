//! Contest files.

mod explain;
mod parse;

use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail, ensure};
use serde::{Deserialize, Serialize};
use tank_games::{Game, Rules, Seed};
use unicode_normalization::UnicodeNormalization;

use crate::text;

/// The newest format of contest file. A file without a `version` has the first.
pub const CONTEST_VERSION: u32 = 1;
/// Room for the longest dictionary, written out as a run's `rules.toml` has it.
const MAX_FILE_MIB: u64 = 128;
const MAX_MATCHES: u32 = 10_000_000;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Contest {
    pub version: Option<u32>,
    pub game: Option<Game>,
    pub seed: Option<Seed>,
    /// A folder or a zip. Like every path here, it is resolved against the contest file's folder.
    pub entries: Option<PathBuf>,
    pub teams: Option<PathBuf>,
    /// For each pairing.
    pub matches: Option<u32>,
    pub qualify: bool,
    /// Entries that keep their lab credit, but are not ranked.
    pub disqualified: Vec<String>,
    pub rules: Rules,
    pub grading: Grading,
    pub rubric: crate::grade::Rubric,
}

/// What it takes to pass.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Grading {
    pub tank_matches: u32,
    pub tank_win_percent: f64,
    /// Of the kills of perfect play.
    pub snark_kill_percent: f64,
    pub atlas_matches: u32,
    pub atlas_win_percent: f64,
}

impl Default for Grading {
    fn default() -> Self {
        Grading {
            tank_matches: 1_000,
            tank_win_percent: 75.0,
            snark_kill_percent: 95.0,
            atlas_matches: 200,
            atlas_win_percent: 75.0,
        }
    }
}

impl Contest {
    pub fn read(path: &Path) -> Result<Self> {
        let shown = path.display();
        ensure!(path.exists(), "there is no contest file {shown}; check the path");
        ensure!(
            !path.is_dir(),
            "{shown} is a folder; give a contest file, such as a run's rules.toml"
        );
        let (mut bytes, most) = (Vec::new(), MAX_FILE_MIB << 20);
        let length = fs_err::File::open(path)?.take(most + 1).read_to_end(&mut bytes)?;
        ensure!(
            length as u64 <= most,
            "{shown} is over {MAX_FILE_MIB} MiB, too long for a contest file"
        );
        let text = text::decode(&bytes).replace("\r\n", "\n").replace('\r', "\n");
        let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
        ensure!(
            !text.starts_with(r"{\rtf") && !text.contains('\0'),
            "{shown} is not plain text; a contest file is TOML, saved from a text editor"
        );
        parse::contest(text, path.parent().unwrap_or(Path::new("")))
            .map_err(|mistake| mistake.explain(path, text))
    }

    /// A contest file for one game that students may see: it has no seed, no names and no paths.
    /// An instructor's dictionary is written out in it.
    pub fn public_rules(&self, game: Game) -> Result<toml::Table> {
        let mut rules = toml::Table::try_from(&self.rules)?;
        rules.retain(|key, value| !value.is_table() || key == game.name());
        let mut grading = toml::Table::try_from(&self.grading)?;
        grading.retain(|key, _| key.starts_with(game.name()));

        let mut file = toml::Table::new();
        file.insert("version".into(), CONTEST_VERSION.into());
        file.insert("game".into(), game.name().into());
        if let Some(matches) = self.matches.filter(|_| game != Game::Snark) {
            file.insert("matches".into(), matches.into());
        }
        file.insert("qualify".into(), self.qualify.into());
        file.insert("grading".into(), grading.into());
        file.insert("rules".into(), rules.into());
        Ok(file)
    }

    /// A name in the list stands for that entry, and for what is in a folder or zip of that name.
    pub fn is_disqualified(&self, entry: &str) -> bool {
        self.disqualified.iter().any(|listed| covers(listed, entry))
    }

    /// A slip in the list would leave a team in the ranking, so each name must match an entry.
    pub fn check_disqualified<'a>(&self, entries: impl IntoIterator<Item = &'a str>) -> Result<()> {
        let entries = Vec::from_iter(entries);
        for listed in &self.disqualified {
            if !entries.iter().any(|entry| covers(listed, entry)) {
                let folders = entries.iter().filter_map(|entry| Some(entry.rsplit_once('/')?.0));
                let hint = text::closest(listed, entries.iter().copied().chain(folders))
                    .map_or_else(
                        || "write it as the standings do, or take it off the list".into(),
                        |name| format!("did you mean {name:?}?"),
                    );
                bail!(
                    "the contest file disqualifies {listed:?}, but no entry has that name; {hint}"
                );
            }
        }
        Ok(())
    }
}

fn covers(listed: &str, entry: &str) -> bool {
    // macOS spells accents in file names another way than keyboards do.
    let [listed, entry] = [listed, entry].map(|name| name.nfc().collect::<String>());
    let rest = entry.strip_prefix(listed.trim_end_matches('/'));
    rest.is_some_and(|rest| matches!(rest, "" | ".zip") || rest.starts_with('/'))
        || listed.strip_suffix(".wasm") == Some(&entry)
}

/// The matches of a pairing come in twos: each seed is played from both seats.
pub fn check_matches(matches: u32) -> Result<u32, String> {
    if matches.is_multiple_of(2) && (2..=MAX_MATCHES).contains(&matches) {
        return Ok(matches);
    }
    let most = text::grouped(MAX_MATCHES);
    Err(format!(
        "must be an even number from 2 to {most}, since each seed is played from both seats"
    ))
}
