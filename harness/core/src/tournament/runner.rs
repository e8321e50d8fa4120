//! A tournament that is being played, so that it can be killed at any moment.
//!
//! Results are appended to a journal as they come. Every other file is replaced in one step, and is
//! a function of the manifest, the roster and the results. The journals are removed last.

use std::time::{Duration, Instant};

use tank_arena::{Arena, Bot, sha256_hex};
use tank_games::{BotId, Outcome, RuntimeId};

use super::folder::{self, FINALS, Folder, JOURNALS, RESULTS, RETIRED, RULES};
use super::journal::Journal;
use super::manifest::Roster;
use super::results_file::{self, ResultsFile};
use super::run::Run;
use super::schedule::{Place, Table};
use super::{finals, report, workers};
use crate::bots::Format;
use crate::error::{Context, Result};
use crate::matches::{MatchResult, StuckNote};
use crate::progress::Progress;
use crate::text::{counted, grouped};

/// So that memory follows what has been played, and not what is asked for.
const QUEUED_MATCHES: usize = 1 << 20;

/// What one request played.
#[derive(Default)]
pub struct Effort {
    pub matches: usize,
    pub time: Duration,
    /// Processor time, by bot.
    pub costs: Vec<Duration>,
}

impl Effort {
    pub(super) fn add(&mut self, more: Effort) {
        (self.matches, self.time) = (self.matches + more.matches, self.time + more.time);
        self.costs.resize(self.costs.len().max(more.costs.len()), Duration::ZERO);
        self.costs.iter_mut().zip(more.costs).for_each(|(sum, cost)| *sum += cost);
    }
}

pub(crate) struct Tournament<'a> {
    folder: &'a Folder,
    /// It has no standings until it is finished.
    pub(super) run: Run,
    /// Results files of the matches that were played here but are not in this roster.
    retiring: Vec<Vec<u8>>,
}

impl<'a> Tournament<'a> {
    /// Takes up every result in the folder that is of the same bots. See [`Folder::agree`] and `recheck` first.
    pub(crate) fn resume(folder: &'a Folder, roster: Roster) -> Result<Self> {
        let manifest = folder.manifest().context("the run has no manifest yet")?.clone();
        folder.write_manifest(&manifest.upgraded())?;
        let table = Table::new(roster.schedule(manifest.game)?)?;
        let run = Run::new(folder.path(), manifest, roster, table);
        let mut tournament = Tournament { folder, run, retiring: Vec::new() };
        for path in folder::files_in(folder.path(), RETIRED)? {
            if let Some(results) = ResultsFile::read(&path, &tournament.run.manifest)? {
                tournament.take_up(&results, drop)?;
            }
        }
        for path in folder::results_files(folder.path())? {
            let Some(results) = ResultsFile::read(&path, &tournament.run.manifest)? else {
                continue;
            };
            let mut unused = Vec::new();
            tournament.take_up(&results, |result| unused.push(result))?;
            if !unused.is_empty() {
                unused.sort_by_key(|&(slot, _)| slot);
                let mut file = results.header();
                results_file::push_results(&mut file, unused);
                tournament.retiring.push(file);
            }
        }
        Ok(tournament)
    }

    /// Hands `unused` the results that have no place here.
    pub(super) fn take_up(
        &self,
        results: &ResultsFile,
        mut unused: impl FnMut((u32, MatchResult)),
    ) -> Result<()> {
        let positions = results.roster.positions_in(self.run.roster());
        let our_slot = |their_slot| {
            let Place { a, b, number } = results.schedule.place(their_slot);
            let b = if let Some(b) = b { Some(positions[b]?) } else { None };
            self.run.table.schedule.slot(Place { a: positions[a]?, b, number })
        };
        results.for_each(|slot, result| match our_slot(slot) {
            Some(ours) => self.run.table.slots.set(ours, result),
            None => unused((slot, result)),
        })
    }

    /// The slots of the matches that are left to play.
    pub(crate) fn missing(&self) -> impl Iterator<Item = u32> {
        let owns = self.run.manifest.shard.map(|shard| shard.owns(self.run.roster()));
        let schedule = &self.run.table.schedule;
        let is_ours = move |slot| owns.as_ref().is_none_or(|owns| owns(schedule.place(slot)));
        (0..schedule.slots())
            .filter(move |&slot| self.run.table.slots.get(slot).is_none() && is_ours(slot))
    }

    pub(crate) fn keep_copy(&self, bot: &BotId, file: &[u8]) -> Result<()> {
        self.folder.write(&folder::copy_name(&bot.sha256, Format::of(bot)), file)
    }

    pub(crate) fn keep_runtime(&self, id: &RuntimeId, wasm: &[u8]) -> Result<()> {
        self.folder.write(&folder::copy_name(&id.sha256, Format::Wasm), wasm)
    }

    /// Plays what is missing, with the roster's bots.
    pub(crate) fn play(
        &self,
        arena: &Arena,
        bots: &[Bot],
        progress: &dyn Progress,
    ) -> Result<Effort> {
        let (missing, kept) = (self.missing().count(), self.run.table.played().count());
        if kept > 0 {
            let kept = counted(kept, "match is", "matches are");
            let left = grouped(missing as u64);
            progress.note(format!("{kept} played already; {left} to go.").into());
        }
        if missing == 0 {
            return Ok(Effort::default());
        }
        let began = Instant::now();
        let play = || self.play_missing(arena, bots, progress);
        let costs = progress.step(missing as u64, "matches", play)?;
        Ok(Effort { matches: missing, time: began.elapsed(), costs })
    }

    fn play_missing(
        &self,
        arena: &Arena,
        bots: &[Bot],
        progress: &dyn Progress,
    ) -> Result<Vec<Duration>> {
        let mut journal = self.start_journal()?;
        let mut save = |results: &[(u32, MatchResult)]| {
            let mut blocks = Vec::new();
            results_file::push_results(&mut blocks, results.iter().copied());
            journal.append(&blocks)?;
            progress.advance(results.len() as u64);
            progress.go_on()
        };
        let notes = Vec::from_iter(bots.iter().map(|_| StuckNote::default()));
        let watch = |bot: usize, outcome: &Outcome, seat| {
            notes[bot].consider(&bots[bot], (outcome, seat), arena.rules(), progress);
        };
        let (mut missing, mut costs) = (self.missing(), vec![Duration::ZERO; bots.len()]);
        loop {
            let slots = Vec::from_iter(missing.by_ref().take(QUEUED_MATCHES));
            if slots.is_empty() {
                return Ok(costs);
            }
            let Run { manifest, table, .. } = &self.run;
            let work =
                workers::Work { place: &|slot| table.schedule.place(slot), results: &table.slots };
            let more = workers::play(arena, manifest, bots, work, &slots, &watch, &mut save)?;
            costs.iter_mut().zip(more).for_each(|(sum, cost)| *sum += cost);
        }
    }

    /// Once nothing is missing, plays the finals of a whole run that has them.
    pub(crate) fn play_finals(
        &mut self,
        arena: &Arena,
        bots: &[Bot],
        progress: &dyn Progress,
    ) -> Result<Effort> {
        let Some(plan) = self.run.roster().finals.filter(|_| self.run.shard().is_none()) else {
            return Ok(Effort::default());
        };
        // It tells a later command of the plan, even if the round robin had nothing left to play.
        self.start_journal()?;
        let (finals, effort) = finals::play(self.folder, &self.run, plan, (arena, bots), progress)?;
        self.run.finals = Some(finals);
        self.run.warn_of_short_finals(progress);
        Ok(effort)
    }

    /// The folder counts as unfinished from now until [`Tournament::finish`].
    pub(super) fn start_journal(&self) -> Result<Journal<'a>> {
        let header = results_file::header(self.run.roster(), &self.run.manifest);
        Journal::start(self.folder, JOURNALS, &header)
    }

    /// Writes the rules for students. They come first, so that even an unfinished run has them.
    pub(crate) fn publish_rules(&self) -> Result<()> {
        self.folder
            .write(RULES, report::rules_toml(&self.run.manifest, self.run.roster())?.as_bytes())
    }

    /// Once nothing is missing, writes the results and the standings.
    pub(crate) fn finish(self) -> Result<Run> {
        let Tournament { folder, run, retiring } = self;
        for file in retiring {
            folder.write(&format!("{RETIRED}/{}.bin", sha256_hex(&file)), &file)?;
        }
        if let Some(finals) = run.finals() {
            folder.write(FINALS, &finals.to_file(&run))?;
        }
        let mut results = results_file::header(run.roster(), &run.manifest);
        results_file::push_results(&mut results, run.table.played());
        folder.write(RESULTS, &results)?;

        if run.shard().is_none() {
            folder.write("standings.json", run.to_json()?.as_bytes())?;
            folder.write("standings.csv", &report::csv(&run)?)?;
        }
        let journals = folder.path().join(JOURNALS);
        if journals.exists() {
            fs_err::remove_dir_all(journals)?;
        }
        let finals = folder.path().join(FINALS);
        if run.roster().finals.is_none() && finals.exists() {
            fs_err::remove_file(finals)?;
        }
        Ok(run)
    }
}
