//! A tournament that is being played, so that it can be killed at any moment.
//!
//! Results are appended to a journal as they come. Every other file is replaced in one step, and is
//! a function of the conditions, the roster and the results. The journals are removed last.

use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use tank_arena::{Arena, Bot, sha256_hex};
use tank_games::BotId;

use super::conditions::{Conditions, Roster};
use super::folder::{self, Folder, JOURNALS, RESULTS, RETIRED};
use super::ledger::{self, Ledger};
use super::run::Run;
use super::table::{MatchResult, Place, Table};
use super::{report, workers};

/// The most play that a power cut can cost. A kill costs far less, since it spares the system's buffers.
const SYNC_EVERY: Duration = Duration::from_secs(5);

pub struct Tournament<'a> {
    folder: &'a Folder,
    conditions: Conditions,
    roster: Roster,
    table: Table,
    /// Results files of the matches that were played here but are not in this roster.
    retiring: Vec<Vec<u8>>,
}

impl<'a> Tournament<'a> {
    /// Takes up every result in the folder that is of the same bots. See [`Folder::agree`] first.
    pub fn resume(folder: &'a Folder, roster: Roster) -> Result<Self> {
        let conditions = folder.conditions().context("the run has no conditions yet")?.clone();
        let (game, table) = (conditions.game, Table::new(roster.schedule(conditions.game)?));
        let mut tournament = Tournament { folder, conditions, roster, table, retiring: Vec::new() };
        for path in folder::files_in(folder.path(), RETIRED)? {
            Ledger::read(&path, game)?.map(|ledger| tournament.take_up(&ledger));
        }
        for path in folder.ledgers()? {
            let Some(ledger) = Ledger::read(&path, game)? else { continue };
            let mut unused = tournament.take_up(&ledger);
            if !unused.is_empty() {
                unused.sort_by_key(|&(slot, _)| slot);
                let mut file = ledger::header(&ledger.roster);
                ledger::push_results(&mut file, unused);
                tournament.retiring.push(file);
            }
        }
        Ok(tournament)
    }

    /// Gives back the results that have no place here.
    pub(super) fn take_up(&self, ledger: &Ledger) -> Vec<(u32, MatchResult)> {
        let positions = ledger.roster.positions_in(&self.roster);
        let our_slot = |their_slot| {
            let Place { a, b, number } = ledger.schedule.place(their_slot);
            let b = if let Some(b) = b { Some(positions[b]?) } else { None };
            self.table.schedule.slot(Place { a: positions[a]?, b, number })
        };
        let mut unused = Vec::new();
        for (slot, result) in ledger.results() {
            match our_slot(slot) {
                Some(ours) => self.table.set(ours, result),
                None => unused.push((slot, result)),
            }
        }
        unused
    }

    /// How many matches have a result.
    pub fn played(&self) -> usize {
        self.table.played().count()
    }

    /// The slots of the matches that are left to play.
    pub fn missing(&self) -> Vec<u32> {
        let owns = self.conditions.shard.map(|shard| shard.owns(&self.roster));
        let schedule = &self.table.schedule;
        let is_ours = |slot| owns.as_ref().is_none_or(|owns| owns(schedule.place(slot)));
        (0..schedule.slots())
            .filter(|&slot| self.table.get(slot).is_none() && is_ours(slot))
            .collect()
    }

    pub fn keep_copy(&self, bot: &BotId, wasm: &[u8]) -> Result<()> {
        self.folder.write(&folder::bot_file(bot), wasm)
    }

    /// Plays these slots with the roster's bots, and gives the time that each bot cost.
    /// Several times a second, `on_progress` is told how many more are done.
    pub fn play(
        &self,
        arena: &Arena,
        bots: &[Bot],
        slots: &[u32],
        mut on_progress: impl FnMut(usize),
    ) -> Result<Vec<Duration>> {
        if slots.is_empty() {
            return Ok(vec![Duration::ZERO; bots.len()]);
        }
        let name = self.next_journal()?;
        self.folder.write(&name, &ledger::header(&self.roster))?;
        let path = self.folder.path().join(name);
        let failed = |error| self.folder.write_error(&path, &error);
        let mut journal = std::fs::File::options().append(true).open(&path).map_err(failed)?;
        let mut synced = Instant::now();
        workers::play(arena, &self.conditions, bots, &self.table, slots, |results| {
            let mut blocks = Vec::new();
            ledger::push_results(&mut blocks, results.iter().copied());
            journal.write_all(&blocks).map_err(failed)?;
            if synced.elapsed() >= SYNC_EVERY {
                journal.sync_data().map_err(failed)?;
                synced = Instant::now();
            }
            on_progress(results.len());
            Ok(())
        })
    }

    fn next_journal(&self) -> Result<String> {
        let journals = folder::files_in(self.folder.path(), JOURNALS)?;
        let numbers = journals.iter().filter_map(|path| path.file_stem()?.to_str()?.parse().ok());
        Ok(format!(
            "{JOURNALS}/{:06}.bin",
            numbers.max().map_or(1, |last: u32| u64::from(last) + 1)
        ))
    }

    /// Writes the rules for students. They come first, so that even an unfinished run has them.
    pub fn publish_rules(&self) -> Result<()> {
        self.folder
            .write("rules.toml", report::rules_toml(&self.conditions, &self.roster)?.as_bytes())
    }

    /// Once nothing is missing, writes the results and the standings. Gives the run and its JSON.
    pub fn finish(self) -> Result<(Run, String)> {
        let Tournament { folder, conditions, roster, table, retiring } = self;
        for file in retiring {
            folder.write(&format!("{RETIRED}/{}.bin", sha256_hex(&file)), &file)?;
        }
        let mut results = ledger::header(&roster);
        ledger::push_results(&mut results, table.played());
        folder.write(RESULTS, &results)?;

        let run = Run::new(folder.path(), conditions, roster, table);
        let json = report::json(&run)?;
        if run.shard().is_none() {
            folder.write("standings.json", json.as_bytes())?;
            folder.write("standings.csv", &report::csv(&run)?)?;
        }
        let journals = folder.path().join(JOURNALS);
        if journals.exists() {
            fs_err::remove_dir_all(journals)?;
        }
        Ok((run, json))
    }
}
