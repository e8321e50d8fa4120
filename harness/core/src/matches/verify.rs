//! Plays a saved match again, and compares.

use std::path::{Path, PathBuf};

use serde::Serialize;
use tank_arena::{Arena, MatchSpec, RuntimeFile, Sandbox, sha256_hex};
use tank_games::{BotId, ENGINE_VERSION, Replay, RuntimeId};
use walkdir::{DirEntry, WalkDir};

use crate::bots::{self, BotFile, Format, Source};
use crate::error::{Context, Result, ensure};
use crate::message::message;

/// Deep enough to reach `target/wasm32-unknown-unknown/release/` from a folder of projects.
const CURRENT_FOLDER_DEPTH: usize = 5;

pub struct VerifyRequest<'a> {
    pub replay: &'a Replay,
    /// Files or folders that may hold its bots.
    pub places: &'a [PathBuf],
    pub sandbox: Sandbox,
}

#[derive(Clone, Copy, Serialize)]
pub struct Verification {
    pub verified: bool,
    /// The first tick, shot or turn at which the match differs now.
    pub first_difference: Option<u32>,
}

pub fn verify(request: &VerifyRequest<'_>) -> Result<Verification> {
    let VerifyRequest { replay: saved, places, sandbox } = request;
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
    let find_own = |id: &RuntimeId| Ok((id.language, find_runtime(id, sandbox, places)?));
    let runtimes = saved.bots.iter().flat_map(|bot| &bot.runtime).map(find_own);
    let arena = Arena::new(sandbox, saved.rules.clone())?
        .with_runtimes(runtimes.collect::<Result<Vec<_>>>()?);
    let load = |id: &BotId| {
        let bot = bots::load_for(&arena, &id.name, find(id, places)?, None);
        bot.with_context(|| format!("{} cannot play", id.name))
    };
    let bots = saved.bots.iter().map(load).collect::<Result<Vec<_>>>()?;
    let (bots, snark_at) = (&Vec::from_iter(&bots), saved.play.solo_start());
    let mut again =
        arena.record(MatchSpec { game: saved.game(), seed: &saved.seed, bots, snark_at })?;
    // A later harness may explain the same fault in other words.
    for (fault, told) in again.outcome.faults.iter_mut().zip(&saved.outcome.faults) {
        fault.message.clone_from(&told.message);
    }
    let first_difference = saved.first_difference(&again);
    Ok(Verification { verified: first_difference.is_none(), first_difference })
}

/// Looks by content among the built-in bots, then in the places given, then in the current folder.
fn find(id: &BotId, places: &[PathBuf]) -> Result<BotFile> {
    let format = Format::of(id);
    let builtins = tank_bots::all_versions().map(<[u8]>::to_vec);
    let files =
        search(places, format).filter_map(|path| Some(Source::File(path).read(None).ok()?.bytes));
    let bytes = builtins.chain(files).find(|bytes| sha256_hex(bytes) == id.sha256);
    bytes.map(|bytes| BotFile { format, bytes }).with_context(|| {
        let BotId { name, sha256, .. } = id;
        message!("cannot find the bot {name} (SHA-256 {sha256}); name the file that played, or its folder, with " [BotFolders])
    })
}

/// Another runtime would use other amounts of fuel.
fn find_runtime(id: &RuntimeId, sandbox: &Sandbox, places: &[PathBuf]) -> Result<RuntimeFile> {
    let (RuntimeId { sha256, language }, own) =
        (id, sandbox.options().runtimes.get(&id.language).cloned());
    let mut runtimes = own.into_iter().chain(search(places, Format::Wasm).map(RuntimeFile));
    runtimes.find(|file| file.read(*language).is_ok_and(|bytes| sha256_hex(&bytes) == *sha256)).with_context(|| {
        message!(
            "this harness lacks the {language} runtime that played the match (SHA-256 {sha256}); verify it with the \
            harness that played it, or name that runtime, or a run folder which it played, with " [BotFolders]
        )
    })
}

fn search(places: &[PathBuf], format: Format) -> impl Iterator<Item = PathBuf> {
    let given = places.iter().flat_map(move |place| files_in(place, usize::MAX, format));
    given.chain(files_in(Path::new("."), CURRENT_FOLDER_DEPTH, format))
}

fn files_in(place: &Path, depth: usize, format: Format) -> impl Iterator<Item = PathBuf> {
    let is_open = |found: &DirEntry| {
        let name = found.file_name().to_string_lossy();
        found.depth() == 0 || !(name.starts_with('.') || name == "node_modules")
    };
    let may_be_bot = move |found: &DirEntry| {
        (Format::of_path(found.path()) == Some(format) || found.depth() == 0)
            && found.path().is_file()
    };
    let walk = WalkDir::new(place).max_depth(depth).into_iter().filter_entry(is_open);
    walk.flatten().filter(may_be_bot).map(DirEntry::into_path)
}
