//! Joins shards into the run that one machine would have played.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use tank_arena::Sandbox;
use tank_games::Language;

use super::folder::{self, Folder, JOURNALS, RESULTS};
use super::manifest::{Manifest, Roster};
use super::results_file::ResultsFile;
use super::runner::Tournament;
use super::{Effort, Kept, Replayer, Shard, TournamentReport, qualifying, recheck};
use crate::bots::Format;
use crate::error::{Context, Result, bail, ensure};
use crate::message::{Message, message};
use crate::progress::Progress;
use crate::text;

/// More would bury the other problems.
const MAX_MISSING_NAMED: usize = 20;

struct ShardRun<'a> {
    path: &'a Path,
    shard: Shard,
    manifest: Manifest,
    /// `None` until it is finished.
    results: Option<ResultsFile>,
}

impl<'a> ShardRun<'a> {
    fn open(path: &'a Path) -> Result<Self> {
        let (shown, manifest) = (path.display(), folder::read_manifest(path)?);
        let shard = manifest
            .shard
            .with_context(|| format!("{shown} is a whole tournament, not a shard; leave it out"))?;
        recheck::unbound_files(path, &manifest)?;
        let file = path.join(RESULTS);
        let is_finished = file.is_file() && folder::files_in(path, JOURNALS)?.is_empty();
        let mut results = if is_finished { ResultsFile::read(&file, &manifest)? } else { None };
        if let Some(file @ ResultsFile { roster, schedule, .. }) = &results {
            if let Some(entry) = file.unloaded_entries().next() {
                bail!(
                    "{shown} was played without {entry}, which could not be loaded; give its command again"
                );
            }
            let owns = shard.owns(roster);
            let own_slots = (0..schedule.slots()).filter(|&slot| owns(schedule.place(slot)));
            if !file.has_exactly(own_slots)? {
                results = None;
            }
        }
        Ok(ShardRun { path, shard, manifest, results })
    }

    /// Why this is no part of the tournament that `other` belongs to.
    fn difference(&self, other: &ShardRun<'_>) -> Option<String> {
        let (ours, theirs) = (self.shard.count, other.shard.count);
        let counts = (ours != theirs).then(|| format!("{ours} shards, not {theirs}"));
        self.manifest.difference(&other.manifest).or(counts).or_else(|| {
            roster_difference(&self.results.as_ref()?.roster, &other.results.as_ref()?.roster)
        })
    }
}

fn roster_difference(ours: &Roster, theirs: &Roster) -> Option<String> {
    if ours == theirs {
        return None;
    }
    let first_unshared = |some: &Roster, others: &Roster| {
        let at = some.positions_in(others).iter().position(Option::is_none)?;
        Some(some.bots[at].name.clone())
    };
    let runtimes = Vec::from_iter(&ours.runtimes() | &theirs.runtimes());
    let other_runtime = Language::ALL
        .into_iter()
        .find(|&language| runtimes.iter().filter(|id| id.language == language).count() > 1);
    Some(match (first_unshared(ours, theirs), first_unshared(theirs, ours)) {
        _ if ours.matches_each != theirs.matches_each => {
            "another number of matches for each bot".into()
        }
        _ if ours.matches != theirs.matches => {
            format!("{} matches a pairing, not {}", ours.matches, theirs.matches)
        }
        _ if ours.finals != theirs.finals => "other finals".into(),
        _ if let Some(language) = other_runtime => format!("another {language} runtime"),
        (Some(extra), Some(lacking)) if extra == lacking => format!("another version of {extra}"),
        (Some(extra), _) => format!("the bot {extra}, which the others lack"),
        (_, Some(lacking)) => format!("no bot {lacking}"),
        _ => "other pass marks, or other entries left out".into(),
    })
}

/// The part that most others agree with, so that the odd one out is the one blamed.
fn most_typical<'a, 'b>(parts: &'a [ShardRun<'b>]) -> Option<&'a ShardRun<'b>> {
    let mut kinds: Vec<(&ShardRun<'_>, usize)> = Vec::new();
    let (finished, unfinished): (Vec<_>, _) = parts.iter().partition(|part| part.results.is_some());
    for part in finished.into_iter().chain(unfinished) {
        match kinds.iter_mut().find(|(first, _)| part.difference(first).is_none()) {
            Some((_, count)) => *count += 1,
            None => kinds.push((part, 1)),
        }
    }
    kinds.into_iter().rev().max_by_key(|&(_, count)| count).map(|(part, _)| part)
}

fn problems(parts: &[ShardRun<'_>], typical: &ShardRun<'_>) -> Vec<Message> {
    let mut problems = Vec::new();
    let mut given: BTreeMap<u32, &Path> = BTreeMap::new();
    for part in parts {
        let (shown, shard) = (part.path.display(), part.shard);
        if let Some(difference) = part.difference(typical) {
            let typical = typical.path.display();
            problems.push(message!("{shown} is foreign: unlike {typical}, it has {difference}; leave it out, or play it again"));
        } else if let Some(first) = given.insert(shard.index, part.path) {
            let first = first.display();
            problems
                .push(message!("shard {shard} is repeated, in {first} and {shown}; give it once"));
        } else if part.results.is_none() {
            problems.push(message!(
                "shard {shard} in {shown} is unfinished or damaged; give its command again"
            ));
        }
    }
    let count = typical.shard.count;
    let mut missing = (1..=count).filter(|index| !given.contains_key(index));
    for index in missing.by_ref().take(MAX_MISSING_NAMED) {
        let shard = Shard { index, count };
        problems.push(message!(
            "shard {shard} is missing; give its folder, or play it with "[Shard = shard]
        ));
    }
    match missing.count() {
        0 => {}
        more => problems.push(message!([..text::counted(more, "more is", "more are")] " missing")),
    }
    problems
}

pub struct MergeRequest {
    /// The folder of every shard, in any order.
    pub shards: Vec<PathBuf>,
    pub out: PathBuf,
    pub sandbox: Sandbox,
    /// For the site. Without a choice, it is as the run or the shards had it.
    pub pseudonyms: Option<bool>,
}

/// Names every problem at once, before it writes anything.
pub fn merge(request: &MergeRequest, progress: &dyn Progress) -> Result<TournamentReport> {
    progress.uncounted("Merging", || join(request, progress))
}

fn join(request: &MergeRequest, progress: &dyn Progress) -> Result<TournamentReport> {
    let MergeRequest { shards, out, sandbox, pseudonyms } = request;
    let (mut parts, mut all_problems) = (Vec::new(), Vec::new());
    for path in shards {
        match ShardRun::open(path) {
            Ok(part) => parts.push(part),
            Err(error) => all_problems.push(error.message),
        }
    }
    let typical = most_typical(&parts);
    all_problems.extend(typical.iter().flat_map(|typical| problems(&parts, typical)));
    let (Some(typical), []) = (typical, &all_problems[..]) else {
        let lines = all_problems.into_iter().map(|problem| message!("\n  "[..problem]));
        bail!(invalid: "cannot merge these shards:" [..Message::from_iter(lines)]);
    };
    let roster = &typical.results.as_ref().context("no shard is finished")?.roster;

    let finished = || parts.iter().filter_map(|part| Some((part, part.results.as_ref()?)));
    for (part, results) in finished() {
        recheck::with_copies(part.path, &part.manifest, results, sandbox, progress)?;
    }

    let mut folder = Folder::claim(out)?;
    let manifest = folder.agree(typical.manifest.of_whole())?;
    for results in recheck::unbound_files(out, &manifest)? {
        recheck::with_copies(out, &manifest, &results, sandbox, progress)?;
    }
    let mut kept = Kept::of_shard(typical.path)?;
    kept.pseudonyms = pseudonyms.or(Kept::of_run(out)?.pseudonyms).or(kept.pseudonyms);
    kept.save(&folder)?;
    // Finals that were added to the merged run outlast another merge.
    let finals = roster.finals.or_else(|| folder::last_roster(out)?.finals);
    let mut tournament =
        Tournament::resume(&folder, &manifest, Roster { finals, ..roster.clone() })?;
    for bot in roster.all_bots() {
        let file = folder::read_bot(typical.path, bot)?;
        folder.keep_copy(&bot.sha256, file.format, &file.bytes)?;
    }
    for id in roster.runtimes() {
        folder.keep_copy(&id.sha256, Format::Wasm, &folder::read_runtime(typical.path, id)?)?;
    }
    qualifying::copy_verdicts(typical.path, &typical.manifest, &folder)?;
    finished().try_for_each(|(_, results)| tournament.add_results(results, drop))?;
    ensure!(tournament.missing().next().is_none(), "the shards do not cover every match");
    let mut effort = Effort::default();
    if finals.is_some() {
        let (arena, bots) = Replayer::new(&tournament.run, sandbox)?.load_all()?;
        effort = tournament.play_finals(&arena, &bots, progress)?;
    }
    Ok(TournamentReport { run: tournament.finish()?, effort, _lock: folder })
}
