//! The contest site: one page that can be published as it is. `report/web/types.d.ts` describes its data.

mod featured;
mod leaderboard;
mod page;
mod published;
mod summary;

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use featured::{FeaturedMatches, Pick};
use leaderboard::Leaderboard;
use page::PublicReplay;
use rayon::prelude::*;
use serde::Serialize;
use tank_arena::Sandbox;

use crate::error::Result;
use crate::files::{PARTIAL_PREFIX, save};
use crate::progress::Progress;
use crate::tournament::{Pseudonyms, Replayer, Run};

/// Matches are played this many at a time, so that few are played once there is no more room.
const BATCH_MATCHES: usize = 32;

pub struct SiteRequest<'a> {
    pub run: &'a Run,
    pub naming: Naming<'a>,
    pub sandbox: Sandbox,
}

/// What the site calls the entries.
#[derive(Clone, Copy)]
pub enum Naming<'a> {
    Own,
    Pseudonyms,
    /// By each entry's own name.
    Given(&'a HashMap<String, String>),
}

#[derive(Serialize)]
pub struct SiteReport {
    pub page: PathBuf,
    /// The key to the pseudonyms of this site, or of an earlier one.
    pub key: Option<PathBuf>,
}

/// Plays the featured matches again, and writes `site/index.html` into the run's folder.
pub fn publish(request: &SiteRequest<'_>, progress: &dyn Progress) -> Result<SiteReport> {
    let &SiteRequest { run, naming, ref sandbox } = request;
    let hidden = match naming {
        Naming::Own => None,
        Naming::Pseudonyms => Some(Pseudonyms::of(run)?),
        Naming::Given(names) => Some(Pseudonyms::given(run, names)?),
    };
    let (board, replayer) = (Leaderboard::new(run, hidden.as_ref()), Replayer::new(run, sandbox)?);
    let replay = |&pick: &Pick| {
        progress.go_on()?;
        let pairing = board.pairing(pick.row, pick.opponent);
        let replay = replayer.replay(pairing, pick.number, |game, arena| game.record(arena))?;
        progress.advance(1);
        Ok(PublicReplay::of(&board, pick, replay))
    };
    let folder = run.path().join("site");
    let page = folder.join("index.html");
    let html = replayer.arena.in_parallel(|| {
        let featured = FeaturedMatches::of(&board);
        let picks = featured.in_order(published::matches_of(&page, &board));
        let batches = picks.chunks(BATCH_MATCHES);
        let replays = batches.flat_map(|batch| batch.par_iter().map(replay).collect::<Vec<_>>());
        let render = || page::render(&board, &featured, replays);
        progress.step(picks.len() as u64, "matches for the site", render)
    })?;

    let key_path = Pseudonyms::key_path(run);
    if let Some(hidden) = &hidden {
        save(&key_path, &hidden.key(run, board.rows.iter().map(|row| row.bot))?)?;
    }
    save(&page, html.as_bytes())?;
    remove_partial_files(&folder)?;
    Ok(SiteReport { page, key: Some(key_path).filter(|key| key.exists()) })
}

/// A page that was cut off half-way may hold the names that this one hides.
fn remove_partial_files(folder: &Path) -> Result<()> {
    for file in fs_err::read_dir(folder)? {
        let file = file?;
        if file.file_name().to_string_lossy().starts_with(PARTIAL_PREFIX) {
            fs_err::remove_file(file.path())?;
        }
    }
    Ok(())
}
