//! A finished run, for reading.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Context, Result, bail, ensure};
use tank_arena::{Arena, Bot, Options};
use tank_games::{BotId, ENGINE_VERSION, Game, Replay, Rules, Seed};
use unicode_normalization::UnicodeNormalization;

use super::conditions::{Conditions, Roster, Shard};
use super::folder::{self, RESULTS};
use super::ledger::Ledger;
use super::standings::{self, Standing};
use super::table::{MatchResult, Place, Table, Tally};
use crate::series::Series;
use crate::text;

/// A bot is known by its index in [`Run::bots`].
pub struct Run {
    path: PathBuf,
    conditions: Conditions,
    roster: Roster,
    pub(super) table: Table,
    standings: OnceLock<Vec<Standing>>,
}

impl Run {
    pub(super) fn new(path: &Path, conditions: Conditions, roster: Roster, table: Table) -> Self {
        Run { path: path.into(), conditions, roster, table, standings: OnceLock::new() }
    }

    /// Opens a finished tournament, whichever engine played it.
    pub fn open(path: &Path) -> Result<Self> {
        let (shown, conditions) = (path.display(), folder::read_conditions(path)?);
        if let Some(shard) = conditions.shard {
            bail!("{shown} is only shard {shard}; join the shards with `harness merge` first");
        }
        let again = format!(
            "give its tournament's command again, with {}",
            text::shell_flag("out", &path.to_string_lossy())
        );
        let file = path.join(RESULTS);
        ensure!(file.is_file(), "{shown} is not finished; {again}");
        let damaged = || format!("{} is damaged; copy it again, or {again}", file.display());
        let ledger = Ledger::read(&file, conditions.game)?.with_context(damaged)?;
        let table = Table::new(ledger.roster.schedule(conditions.game)?);
        ledger.results().for_each(|(slot, result)| table.set(slot, result));
        ensure!(table.played().count() == table.schedule.slots() as usize, damaged());
        Ok(Run::new(path, conditions, ledger.roster, table))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn game(&self) -> Game {
        self.conditions.game
    }

    pub fn seed(&self) -> &Seed {
        &self.conditions.seed
    }

    pub fn rules(&self) -> &Rules {
        &self.conditions.rules
    }

    pub fn engine(&self) -> u32 {
        self.conditions.engine
    }

    /// A shard, which [`Run::open`] never gives, has no standings.
    pub fn shard(&self) -> Option<Shard> {
        self.conditions.shard
    }

    /// The matches a pairing, and the unqualified, disqualified and skipped entries.
    pub fn roster(&self) -> &Roster {
        &self.roster
    }

    /// The ranked bots, in byte order of name.
    pub fn bots(&self) -> &[BotId] {
        &self.roster.bots
    }

    /// Best first.
    pub fn standings(&self) -> &[Standing] {
        self.standings.get_or_init(|| standings::of(self))
    }

    /// How many matches were played, and how many ticks, shots or turns they had.
    pub fn totals(&self) -> (u64, u64) {
        let ticks = self.table.played().map(|(_, result)| u64::from(result.ticks()));
        ticks.fold((0, 0), |(matches, sum), ticks| (matches + 1, sum + ticks))
    }

    /// Told from the side of `a`. The two differ, and may come in either order; in Snark, `b` is `None`.
    pub fn pairing(&self, a: usize, b: Option<usize>) -> Pairing<'_> {
        Pairing { run: self, a, b }
    }

    /// Each pairing once, with `a < b`. In Snark, each bot's hunts.
    pub fn pairings(&self) -> impl Iterator<Item = Pairing<'_>> {
        let schedule = &self.table.schedule;
        let firsts = (0..schedule.slots()).step_by(self.roster.matches as usize);
        firsts.map(|slot| schedule.place(slot)).map(|place| self.pairing(place.a, place.b))
    }

    /// The bot of this name or pseudonym, or an error that says why there is none.
    pub fn find(&self, name: &str) -> Result<usize> {
        let is_it = |bot: &BotId| bot.name.nfc().eq(name.nfc());
        let exact = self.bots().iter().position(|bot| bot.name == name);
        if let Some(index) = exact.or_else(|| self.bots().iter().position(is_it)) {
            return Ok(index);
        }
        if let Some(real) = crate::pages::real_name(self.seed(), self.bots(), name) {
            return self.find(&real);
        }
        let shown = self.path.display();
        ensure!(
            !self.roster.all_bots().any(is_it),
            "{name} has no matches in {shown}: it did not qualify, or was disqualified"
        );
        let names = self.bots().iter().map(|bot| bot.name.as_str());
        let hint = text::closest(name.trim_end_matches(".wasm"), names).map_or_else(
            || "its standings.csv lists the names".into(),
            |name| format!("did you mean {}?", text::shell_word(name)),
        );
        bail!("there is no bot {name:?} in {shown}; {hint}")
    }

    pub fn replayer(&self, options: Options) -> Result<Replayer<'_>> {
        ensure!(
            self.engine() == ENGINE_VERSION,
            "{} was played by engine version {}, and this harness has version {ENGINE_VERSION}; \
            its standings hold, but repeat its matches with harness {}",
            self.path.display(),
            self.engine(),
            self.conditions.harness
        );
        let arena = Arena::new(self.rules().clone(), options)?;
        Ok(Replayer {
            run: self,
            arena,
            bots: self.bots().iter().map(|_| OnceLock::new()).collect(),
        })
    }
}

/// The matches of bot `a` against bot `b`, or the hunts of `a`.
#[derive(Clone, Copy)]
pub struct Pairing<'a> {
    run: &'a Run,
    pub a: usize,
    pub b: Option<usize>,
}

impl<'a> Pairing<'a> {
    fn is_reversed(self) -> bool {
        self.b.is_some_and(|b| b < self.a)
    }

    /// In order of match number. Side 0 is `a`.
    pub fn results(self) -> impl Iterator<Item = MatchResult> + use<'a> {
        let (a, b) = (self.b.map_or(self.a, |b| b.min(self.a)), self.b.map(|b| b.max(self.a)));
        let table = &self.run.table;
        (0..self.run.roster.matches)
            .filter_map(move |number| table.get(table.schedule.slot(Place { a, b, number })?))
            .map(move |result| if self.is_reversed() { result.reversed() } else { result })
    }

    /// Where `a` sits in this match.
    pub fn seat(self, number: u32) -> usize {
        usize::from(self.b.is_some() && self.is_reversed() != (number % 2 == 1))
    }

    pub fn tally(self) -> Tally {
        self.results().collect()
    }

    /// By the seat of `a`.
    pub fn tally_by_seat(self) -> [Tally; 2] {
        let mut tallies = [Tally::default(); 2];
        (0..)
            .zip(self.results())
            .for_each(|(number, result)| tallies[self.seat(number)].add(result));
        tallies
    }
}

/// Plays a run's matches again. Each bot is loaded once, when it is first needed.
pub struct Replayer<'a> {
    run: &'a Run,
    arena: Arena,
    bots: Vec<OnceLock<Bot>>,
}

impl Replayer<'_> {
    /// To record several matches at once, do so inside its `in_parallel`.
    pub fn arena(&self) -> &Arena {
        &self.arena
    }

    /// It is an error if the match does not end as the run says that it did.
    pub fn record(&self, pairing: Pairing<'_>, number: u32) -> Result<Replay> {
        let (run, shown) = (self.run, self.run.path.display());
        let stored = pairing.results().nth(number as usize).with_context(|| {
            let last = run.roster.matches - 1;
            format!("there is no match {number} in {shown}; --match must be from 0 to {last}")
        })?;
        let (bot, opponent) = (self.bot(pairing.a)?, pairing.b.map(|b| self.bot(b)).transpose()?);
        let game =
            Series { game: run.game(), seed: run.seed(), bot, opponent }.nth(number, run.rules());
        let replay = game.record(&self.arena)?;
        ensure!(
            MatchResult::new(&replay.outcome, game.seat) == stored,
            "match {number} of {} does not end as {shown} says it did; if its run.json was edited, undo that",
            bot.name()
        );
        Ok(replay)
    }

    fn bot(&self, index: usize) -> Result<&Bot> {
        if let Some(bot) = self.bots[index].get() {
            return Ok(bot);
        }
        let id = &self.run.bots()[index];
        let loaded = self.arena.load(&id.name, folder::read_bot(&self.run.path, id)?);
        let bot = loaded.with_context(|| format!("{} cannot play", id.name))?;
        Ok(self.bots[index].get_or_init(|| bot))
    }
}

/// Plays match `number` of a pairing again, from the run folder alone.
pub fn repeat_match(run: &Path, names: &[String], number: u32, options: Options) -> Result<Replay> {
    let run = Run::open(run)?;
    let pairing = match (names, run.game().seats()) {
        ([name], 1) => run.pairing(run.find(name)?, None),
        (_, 1) => bail!("{} has one player; give one name", run.game()),
        ([a, b], _) => run.pairing(run.find(a)?, Some(run.find(b)?)),
        _ => bail!("a {} match has two players; give both names", run.game()),
    };
    ensure!(Some(pairing.a) != pairing.b, "a bot does not play itself; give two different names");
    run.replayer(options)?.record(pairing, number)
}
