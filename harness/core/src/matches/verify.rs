//! Plays a saved match again, and compares.

use std::path::{Path, PathBuf};

use serde::Serialize;
use tank_arena::{MatchSpec, Options, sha256_hex};
use tank_games::{BotId, ENGINE_VERSION, Replay};
use walkdir::{DirEntry, WalkDir};

use crate::bots;
use crate::error::{Context, Result, ensure};
use crate::files::has_extension;
use crate::message::message;

/// Deep enough to reach `target/wasm32-unknown-unknown/release/` from a folder of projects.
const CURRENT_FOLDER_DEPTH: usize = 5;

pub struct VerifyRequest<'a> {
    pub replay: &'a Replay,
    /// Files or folders that may hold its bots.
    pub places: &'a [PathBuf],
    pub options: Options,
}

#[derive(Clone, Copy, Serialize)]
pub struct Verification {
    pub verified: bool,
    /// The first tick, shot or turn at which the match differs now.
    pub first_difference: Option<u32>,
}

pub fn verify(request: &VerifyRequest<'_>) -> Result<Verification> {
    let VerifyRequest { replay: saved, places, options } = request;
    ensure!(
        saved.engine == ENGINE_VERSION,
        "the match was played by engine version {}, and this harness has version {ENGINE_VERSION}; \
        it can be shown here, but verify it with the harness that played it",
        saved.engine
    );
    for place in *places {
        let shown = place.display();
        ensure!(place.exists(), invalid: [BotFolders] " names {shown}, which does not exist; check the path");
    }
    let arena = bots::arena(&saved.rules, options, None)?;
    let load = |id: &BotId| {
        let bot = bots::load_for(&arena, &id.name, find(id, places)?, None);
        bot.with_context(|| format!("{} cannot play", id.name))
    };
    let bots = saved.bots.iter().map(load).collect::<Result<Vec<_>>>()?;
    let (game, snark_at) = (saved.game(), saved.play.solo_start());
    let again = arena.record(MatchSpec {
        game,
        seed: &saved.seed,
        bots: &Vec::from_iter(&bots),
        snark_at,
    })?;
    let first_difference = saved.first_difference(&again);
    Ok(Verification { verified: first_difference.is_none(), first_difference })
}

/// Looks by content among the built-in bots, then in the places given, then in the current folder.
fn find(id: &BotId, places: &[PathBuf]) -> Result<Vec<u8>> {
    let builtins = tank_bots::all_versions().map(<[u8]>::to_vec);
    let given = places.iter().flat_map(|place| files_in(place, usize::MAX));
    let mut candidates =
        builtins.chain(given).chain(files_in(Path::new("."), CURRENT_FOLDER_DEPTH));
    candidates.find(|wasm| sha256_hex(wasm) == id.sha256).with_context(|| {
        let BotId { name, sha256, .. } = id;
        message!("cannot find the bot {name} (SHA-256 {sha256}); name the file that played, or its folder, with " [BotFolders])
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
