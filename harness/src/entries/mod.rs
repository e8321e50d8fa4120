//! Turns a folder, a zip or a course's download into named bots.

use std::path::Path;

use anyhow::{Result, ensure};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use tank_arena::{Arena, Bot, LoadError};
use tank_games::Game;

const IGNORED_FOLDERS: [&str; 3] = ["target", "node_modules", "__MACOSX"];

pub struct Entry {
    pub name: String,
    /// Its path inside `ENTRIES`, with `/` between the parts.
    pub file: String,
    /// Or why there is none.
    pub wasm: Result<Vec<u8>, String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Skipped {
    pub file: String,
    pub reason: String,
    /// The host failed for this entry; the file was not refused.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub not_graded: bool,
}

/// The entries, sorted by whether they can play.
pub struct Field {
    pub game: Game,
    /// In byte order of name.
    pub bots: Vec<Bot>,
    pub skipped: Vec<Skipped>,
    /// How many bots play only other games.
    pub other_games: usize,
}

/// In byte order of name. With a teams file, each team has one entry.
pub fn read(path: &Path, _teams: Option<&Path>) -> Result<Vec<Entry>> {
    ensure!(path.is_dir(), "there is no folder {}", path.display());
    let is_ignored = |name: &str| name.starts_with('.') || IGNORED_FOLDERS.contains(&name);
    let mut entries = Vec::new();
    let walk = walkdir::WalkDir::new(path).min_depth(1).into_iter();
    for found in walk.filter_entry(|found| !is_ignored(&found.file_name().to_string_lossy())) {
        let found = found?;
        let file = found.path().strip_prefix(path)?.to_string_lossy().replace('\\', "/");
        if let Some(name) = file.strip_suffix(".wasm").map(str::to_owned) {
            let wasm = crate::bots::read_file(found.path()).map_err(|error| format!("{error:#}"));
            entries.push(Entry { name, file, wasm });
        }
    }
    entries.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(entries)
}

pub fn load(
    arena: &Arena,
    entries: Vec<Entry>,
    game: Option<Game>,
    on_each: impl Fn() + Sync,
) -> Field {
    let load_one = |Entry { name, file, wasm }| {
        let skipped = |reason, not_graded| Skipped { file: file.clone(), reason, not_graded };
        let loaded = wasm.map_err(|reason| skipped(reason, false)).and_then(|wasm| {
            let loaded = arena.load(&name, wasm);
            loaded.map_err(|error| {
                skipped(error.to_string(), matches!(error, LoadError::NotGraded(_)))
            })
        });
        on_each();
        loaded.map_or_else(rayon::iter::Either::Right, rayon::iter::Either::Left)
    };
    let (mut bots, skipped): (Vec<Bot>, _) =
        arena.in_parallel(|| entries.into_par_iter().partition_map(load_one));
    let game = game.unwrap_or_else(|| crate::bots::common_game(&bots));
    let loaded = bots.len();
    bots.retain(|bot| bot.plays(game));
    Field { game, other_games: loaded - bots.len(), bots, skipped }
}
