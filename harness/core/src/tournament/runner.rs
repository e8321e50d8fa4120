//! A tournament that is being played, so that it can be killed at any moment.
//!
//! Results are appended to a journal as they come. Every other file is replaced in one step, and is
//! a function of the manifest, the roster and the results. The journals are removed last.

use tank_arena::{Arena, Bot, sha256_hex};
use tank_games::Outcome;

use super::folder::{self, FINALS, Folder, JOURNALS, RESULTS, RETIRED, RULES};
use super::journal::Journal;
use super::manifest::{Manifest, Roster};
use super::results_file::{self, RESULTS_MAGIC, ResultsFile};
use super::schedule::Place;
use super::workers::{Effort, Work};
use super::{Run, finals, report};
use crate::error::Result;
use crate::matches::{MatchResult, StuckNote};
use crate::progress::Progress;
use crate::text::{counted, grouped};

/// So that memory follows what has been played, and not what is asked for.
const QUEUED_MATCHES: usize = 1 << 20;

pub(super) struct Tournament<'a> {
    folder: &'a Folder,
    /// It has no standings until it is finished.
    pub(super) run: Run,
    /// Results files of the matches that were played here but are not in this roster.
    retiring: Vec<Vec<u8>>,
}

impl<'a> Tournament<'a> {
    /// Adds every result in the folder that is of the same bots. See [`Folder::agree`] and `recheck` first.
    pub(super) fn resume(folder: &'a Folder, manifest: &Manifest, roster: Roster) -> Result<Self> {
        folder.write_manifest(&manifest.upgraded())?;
        let run = Run::new(folder.path(), manifest.clone(), roster)?;
        let mut tournament = Tournament { folder, run, retiring: Vec::new() };
        for path in folder::files_in(folder.path(), RETIRED)? {
            if let Some(results) = ResultsFile::read(&path, manifest)? {
                tournament.add_results(&results, drop)?;
            }
        }
        for path in folder::results_files(folder.path())? {
            let Some(results) = ResultsFile::read(&path, manifest)? else { continue };
            let mut unused = Vec::new();
            tournament.add_results(&results, |result| unused.push(result))?;
            if !unused.is_empty() {
                unused.sort_by_key(|&(slot, _)| slot);
                let mut file = results.header();
                results_file::push_results(&mut file, unused.into_iter());
                tournament.retiring.push(file);
            }
        }
        // The rules for students come first, so that even an unfinished run has them.
        folder.write(RULES, report::rules_toml(&tournament.run)?.as_bytes())?;
        Ok(tournament)
    }

    /// Hands `unused` the results that have no place here.
    pub(super) fn add_results(
        &self,
        results: &ResultsFile,
        mut unused: impl FnMut((u32, MatchResult)),
    ) -> Result<()> {
        let positions = results.roster.positions_in(self.run.roster());
        let shares_seeds = results.roster.shares_seeds_with(self.run.roster());
        let our_slot = |their_slot| {
            let Place { a, b, number } = results.schedule.place(their_slot);
            let b = if let Some(b) = b { Some(positions[b]?) } else { None };
            self.run.schedule.slot(Place { a: positions[a]?, b, number }).filter(|_| shares_seeds)
        };
        results.for_each(|slot, result| match our_slot(slot) {
            Some(ours) => self.run.results.set(ours, result),
            None => unused((slot, result)),
        })
    }

    /// The slots of the matches that are left to play.
    pub(super) fn missing(&self) -> impl Iterator<Item = u32> {
        let Run { manifest, schedule, results, .. } = &self.run;
        let owns = manifest.shard.map(|shard| shard.owns(self.run.roster()));
        let is_ours = move |slot| owns.as_ref().is_none_or(|owns| owns(schedule.place(slot)));
        (0..schedule.slots()).filter(move |&slot| results.get(slot).is_none() && is_ours(slot))
    }

    /// Plays what is missing, with the roster's bots.
    pub(super) fn play(
        &self,
        arena: &Arena,
        bots: &[Bot],
        progress: &dyn Progress,
    ) -> Result<Effort> {
        let (missing, kept) = (self.missing().count(), self.run.results.played().count());
        if kept > 0 {
            let kept = counted(kept, "match is", "matches are");
            let left = grouped(missing as u64);
            progress.note(format!("{kept} played already; {left} to go.").into());
        }
        if missing == 0 {
            return Ok(Effort::default());
        }
        progress.step(missing as u64, "matches", || self.play_missing(arena, bots, progress))
    }

    fn play_missing(&self, arena: &Arena, bots: &[Bot], progress: &dyn Progress) -> Result<Effort> {
        let mut journal = self.start_journal()?;
        let mut save = |results: &[(u32, MatchResult)]| {
            let mut blocks = Vec::new();
            results_file::push_results(&mut blocks, results.iter().copied());
            journal.append(&blocks)
        };
        let notes = Vec::from_iter(bots.iter().map(|_| StuckNote::default()));
        let watch = &|bot: usize, outcome: &Outcome, seat| {
            notes[bot].consider(&bots[bot], (outcome, seat), arena.rules(), progress);
        };
        let (run, place) = (&self.run, &|slot| self.run.schedule.place(slot));
        let work = Work { arena, run, bots, place, results: &run.results, watch };
        let (mut missing, mut effort) = (self.missing().peekable(), Effort::default());
        while missing.peek().is_some() {
            let slots = Vec::from_iter(missing.by_ref().take(QUEUED_MATCHES));
            effort.add(work.play(&slots, progress, &mut save)?);
        }
        Ok(effort)
    }

    /// Once nothing is missing, plays the finals of a whole run that has them.
    pub(super) fn play_finals(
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
        Ok(effort)
    }

    /// The folder counts as unfinished from now until [`Tournament::finish`].
    pub(super) fn start_journal(&self) -> Result<Journal<'a>> {
        Journal::start(self.folder, JOURNALS, &results_file::header(RESULTS_MAGIC, &self.run))
    }

    /// Once nothing is missing, writes the results and the standings.
    pub(super) fn finish(self) -> Result<Run> {
        let Tournament { folder, run, retiring } = self;
        for file in retiring {
            folder.write(&format!("{RETIRED}/{}.bin", sha256_hex(&file)), &file)?;
        }
        if let Some(finals) = run.finals() {
            folder.write(FINALS, &finals.to_file(&run))?;
        }
        let mut results = results_file::header(RESULTS_MAGIC, &run);
        results_file::push_results(&mut results, run.results.played());
        folder.write(RESULTS, &results)?;

        if run.shard().is_none() {
            report::save_standings(folder, &run)?;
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
