//! Checks what a run folder stores before it is used.
//!
//! Results of run format 1 do not name their seed and rules, so some of their matches are played again.

use std::collections::HashMap;
use std::path::Path;

use rayon::prelude::*;
use tank_arena::{Arena, Bot, Sandbox};
use tank_games::{BotId, ENGINE_VERSION};

use super::folder::{self, BOTS, FINALS, RETIRED, RULES};
use super::manifest::Manifest;
use super::results_file::{FINALS_MAGIC, ResultsFile};
use super::schedule::Place;
use super::{origin, qualifying};
use crate::contest::Contest;
use crate::error::{Context, Result};
use crate::matches::{MatchResult, Series};
use crate::message::message;
use crate::progress::Progress;

/// Played again from each file. Another seed shows in nearly any match.
const SAMPLE_MATCHES: u64 = 256;
/// Compiled for the sample, where the bots are not loaded already.
const SAMPLE_BOTS: usize = 16;

/// Refuses a folder with any file that says it is another run's. Gives the results that do not say.
pub(super) fn unbound_files(run: &Path, manifest: &Manifest) -> Result<Vec<ResultsFile>> {
    let mut unbound = Vec::new();
    for path in [folder::results_files(run)?, folder::files_in(run, RETIRED)?].concat() {
        unbound.extend(ResultsFile::read(&path, manifest)?.filter(|file| !file.is_bound()));
    }
    if let Some(finals) = Some(run.join(FINALS)).filter(|file| file.is_file()) {
        ResultsFile::read_as(FINALS_MAGIC, &finals, manifest)?;
    }
    qualifying::check_origins(run, manifest)?;
    Ok(unbound)
}

/// Checks the results of a finished run, with its own copies of the bots.
pub(super) fn with_copies(
    run: &Path,
    manifest: &Manifest,
    file: &ResultsFile,
    sandbox: &Sandbox,
    progress: &dyn Progress,
) -> Result<()> {
    if file.is_bound() {
        return Ok(());
    }
    if manifest.engine != ENGINE_VERSION || folder::files_in(run, BOTS)?.is_empty() {
        let shown = file.path.display();
        progress.warn(message!(
            "{shown} is taken on trust: it does not name its seed, and its matches cannot be played again here"
        ));
        return Ok(());
    }
    let arena = &Arena::new(sandbox, manifest.rules.clone())?;
    let load = |id| folder::load_bot(arena, run, id);
    let ids = &file.roster.bots;
    let step = if are_rules_in_doubt(run, manifest) { 1 } else { ids.len().div_ceil(SAMPLE_BOTS) };
    let bots: Result<Vec<Bot>> = ids.iter().step_by(step).map(load).collect();
    let bots = bots.with_context(|| format!("cannot check {}", file.path.display()))?;
    play_again(run, manifest, arena, file, &bots)
}

/// A small change to a rule shows in few matches, but the folder has a second copy of its rules.
fn are_rules_in_doubt(run: &Path, manifest: &Manifest) -> bool {
    let published = Contest::read(&run.join(RULES));
    published.is_ok_and(|contest| manifest.game.own_rules(&contest.rules) != manifest.rules)
}

/// Checks the results of these bots in a file that does not say which run it is of.
pub(super) fn play_again(
    run: &Path,
    manifest: &Manifest,
    arena: &Arena,
    file: &ResultsFile,
    bots: &[Bot],
) -> Result<()> {
    let by_name: HashMap<&str, &Bot> = bots.iter().map(|bot| (bot.name(), bot)).collect();
    let find = |id: &BotId| by_name.get(id.name.as_str()).copied().filter(|bot| bot.id() == id);
    let players: Vec<Option<&Bot>> = file.roster.bots.iter().map(find).collect();
    let series_of = |slot| {
        let Place { a, b, number } = file.schedule.place(slot);
        let opponent = if let Some(b) = b { Some(players[b]?) } else { None };
        let (game, seed) = (manifest.game, &manifest.seed);
        Some((Series { game, seed, bot: players[a]?, opponent }, number))
    };
    let check = |&(slot, stored): &(u32, MatchResult)| {
        let Some((series, number)) = series_of(slot) else { return Ok(()) };
        if series.play_one(arena, number)?.result() == stored {
            return Ok(());
        }
        let name = series.bot.name();
        let cause = format!("played again, match {number} of {name} does not end as it says");
        Err(origin::foreign(&file.path, &cause))
    };
    let size = if are_rules_in_doubt(run, manifest) { u64::MAX } else { SAMPLE_MATCHES };
    let sample = sample(file, size, |slot| series_of(slot).is_some())?;
    let first_failure = || sample.par_iter().map(check).find_first(Result::is_err);
    arena.in_parallel(first_failure).unwrap_or(Ok(()))
}

/// About `size` results, evenly spread, and those in which another limit of ticks or fuel shows best.
fn sample(
    file: &ResultsFile,
    size: u64,
    can_play: impl Fn(u32) -> bool,
) -> Result<Vec<(u32, MatchResult)>> {
    let measures: [fn(MatchResult) -> u32; 3] = [
        MatchResult::ticks,
        |result| result.overruns(0) + result.overruns(1),
        |result| u32::from(result.faulted(0) || result.faulted(1)),
    ];
    let (mut count, mut extremes) = (0u64, [None; 3]);
    file.for_each(|slot, result| {
        if can_play(slot) {
            count += 1;
            for (most, measure) in extremes.iter_mut().zip(measures) {
                if most.is_none_or(|(_, most)| measure(result) > measure(most)) {
                    *most = Some((slot, result));
                }
            }
        }
    })?;
    // An odd step takes both seatings.
    let (step, mut seen) = ((count / size) | 1, 0u64);
    let mut sample = Vec::from_iter(extremes.into_iter().flatten());
    file.for_each(|slot, result| {
        if can_play(slot) {
            sample.extend(seen.is_multiple_of(step).then_some((slot, result)));
            seen += 1;
        }
    })?;
    Ok(sample)
}
