//! Plays a saved match again, and compares.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tank_arena::{Arena, MatchSpec, Options, sha256_hex};
use tank_games::{BotId, ENGINE_VERSION, Play, Replay};
use walkdir::{DirEntry, WalkDir};

use crate::bots;
use crate::files::has_extension;

/// Deep enough to reach `target/wasm32-unknown-unknown/release/` from a folder of projects.
const CURRENT_FOLDER_DEPTH: usize = 5;

/// The first tick, shot or turn at which the match differs now, if any does.
pub fn first_difference(
    saved: &Replay,
    places: &[PathBuf],
    options: Options,
) -> Result<Option<u32>> {
    ensure!(
        saved.engine == ENGINE_VERSION,
        "the match was played by engine version {}, and this harness has version {ENGINE_VERSION}; \
        it can be shown here, but verify it with the harness that played it",
        saved.engine
    );
    for place in places {
        ensure!(
            place.exists(),
            "--bots names {}, which does not exist; check the path",
            place.display()
        );
    }
    let arena = Arena::new(saved.rules.clone(), options)?;
    let load = |id: &BotId| {
        arena.load(&id.name, find(id, places)?).with_context(|| format!("{} cannot play", id.name))
    };
    let bots = saved.bots.iter().map(load).collect::<Result<Vec<_>>>()?;
    let snark_at = if let Play::Snark(record) = &saved.play { Some(record.snark) } else { None };
    let fixture =
        MatchSpec { game: saved.game(), seed: &saved.seed, bots: &Vec::from_iter(&bots), snark_at };
    Ok(saved.first_difference(&arena.record(fixture)?))
}

/// Looks by content among the built-in bots, then in the places given, then in the current folder.
fn find(id: &BotId, places: &[PathBuf]) -> Result<Vec<u8>> {
    let builtins = tank_bots::BUILTINS.iter().map(|builtin| builtin.wasm.to_vec());
    let given = places.iter().flat_map(|place| files_in(place, usize::MAX));
    let mut candidates =
        builtins.chain(given).chain(files_in(Path::new("."), CURRENT_FOLDER_DEPTH));
    candidates.find(|wasm| sha256_hex(wasm) == id.sha256).with_context(|| {
        let has_builtin_name = tank_bots::BUILTINS.iter().any(|builtin| builtin.name == id.name);
        let hint = match has_builtin_name {
            true => ". If it was built into another release, that is the release's bots/ folder",
            false => "",
        };
        format!(
            "cannot find the bot {} (SHA-256 {}); name the very file that played, or its folder, with --bots{hint}",
            id.name, id.sha256
        )
    })
}

fn files_in(place: &Path, depth: usize) -> impl Iterator<Item = Vec<u8>> {
    let is_open = |found: &DirEntry| {
        let name = found.file_name().to_string_lossy();
        found.depth() == 0 || !(name.starts_with('.') || name == "node_modules")
    };
    let may_be_bot = |found: &DirEntry| {
        (has_extension(found.path(), "wasm") || found.depth() == 0) && found.path().is_file()
    };
    let walk = WalkDir::new(place).max_depth(depth).into_iter().filter_entry(is_open);
    walk.flatten().filter(may_be_bot).filter_map(|found| bots::read_file(found.path()).ok())
}
