//! Contest files.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use serde::{Deserialize, Serialize};
use tank_games::{Game, Rules, Seed};

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Contest {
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
        let text = crate::text::decode(&fs_err::read(path)?);
        toml::from_str(&text).with_context(|| format!("cannot use {}", path.display()))
    }
}
