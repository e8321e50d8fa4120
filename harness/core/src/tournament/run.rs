//! A finished run, for reading.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use tank_arena::{Bot, Sandbox};
use tank_games::{BotId, Game, Rules, Seed};

use super::finals::{self, Finals};
use super::folder::{self, FINALS, RESULTS};
use super::manifest::{Manifest, Roster};
use super::results_file::ResultsFile;
use super::schedule::{Place, Schedule, Slots};
use super::standings::{self, RoundRobin, Standing};
use super::{Pseudonyms, Shard, recheck, sample};
use crate::bots::Format;
use crate::error::{Context, Result, bail, ensure};
use crate::matches::{Match, MatchResult, MatchSetup, Tally};
use crate::message::message;
use crate::progress::Progress;
use crate::text;

/// A bot is known by its index in [`Run::bots`].
pub struct Run {
    path: PathBuf,
    pub(super) manifest: Manifest,
    roster: Roster,
    pub(super) schedule: Schedule,
    pub(super) results: Slots,
    pub(super) finals: Option<Finals>,
    round_robin: OnceLock<RoundRobin>,
    standings: OnceLock<Vec<Standing>>,
}

impl Run {
    /// It has no results yet.
    pub(super) fn new(path: &Path, manifest: Manifest, roster: Roster) -> Result<Self> {
        let schedule = roster.schedule(&manifest)?;
        let (path, results) = (path.into(), Slots::new(schedule.slots())?);
        let (finals, round_robin, standings) = Default::default();
        Ok(Run { path, manifest, roster, schedule, results, finals, round_robin, standings })
    }

    /// Opens a finished tournament, whichever engine played it. Nothing is played, so results of
    /// run format 1 are taken on trust.
    pub fn open(path: &Path) -> Result<Self> {
        Ok(Self::read(path)?.0)
    }

    /// [`Run::open`], for a run whose results are to count.
    pub fn open_checked(path: &Path, sandbox: &Sandbox, progress: &dyn Progress) -> Result<Self> {
        let (run, results) = Self::read(path)?;
        recheck::with_copies(path, &run.manifest, &results, sandbox, progress)?;
        let shown = path.display();
        for file in results.unloaded_entries() {
            progress.warn(message!(
                "{shown} was ranked without {file}, which could not be loaded; give its tournament's command again"
            ));
        }
        Ok(run)
    }

    fn read(path: &Path) -> Result<(Self, ResultsFile)> {
        let (shown, manifest) = (path.display(), folder::read_manifest(path)?);
        if let Some(shard) = manifest.shard {
            bail!("{shown} is only shard {shard}; join the shards with `harness merge` first");
        }
        let again = || message!("give its tournament's command again, with "[Output = shown]);
        let file = path.join(RESULTS);
        ensure!(file.is_file(), conflict: "{shown} is not finished; " [..again()]);
        recheck::unbound_files(path, &manifest)?;
        let damaged = |file: &Path| message!([..file.display().to_string()] " is damaged; copy it again, or " [..again()]);
        let results = ResultsFile::read(&file, &manifest)?.with_context(|| damaged(&file))?;
        ensure!(results.has_exactly(0..results.schedule.slots())?, invalid: [..damaged(&file)]);
        let mut run = Run::new(path, manifest, results.roster.clone())?;
        results.for_each(|slot, result| run.results.set(slot, result))?;
        if let Some(plan) = run.roster.finals {
            run.finals = Some(Finals::read(&run, plan, || damaged(&path.join(FINALS)))?);
        }
        Ok((run, results))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn game(&self) -> Game {
        self.manifest.game
    }

    pub fn seed(&self) -> &Seed {
        &self.manifest.seed
    }

    pub fn rules(&self) -> &Rules {
        &self.manifest.rules
    }

    pub fn engine(&self) -> u32 {
        self.manifest.engine
    }

    /// A shard, which [`Run::open`] never gives, has no standings.
    pub fn shard(&self) -> Option<Shard> {
        self.manifest.shard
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

    /// A shard has none, whatever its roster plans.
    pub fn finals(&self) -> Option<&Finals> {
        self.finals.as_ref()
    }

    /// Of a duel, once all its matches are played.
    pub(super) fn round_robin(&self) -> &RoundRobin {
        self.round_robin.get_or_init(|| RoundRobin::of(self))
    }

    /// How many matches the round robin had, and how many ticks, shots or turns they had.
    pub fn totals(&self) -> (u64, u64) {
        let ticks = self.results.played().map(|(_, result)| u64::from(result.ticks()));
        ticks.fold((0, 0), |(matches, sum), ticks| (matches + 1, sum + ticks))
    }

    /// Seen from the side of `a`. The two differ, and may come in either order; in a solo game, `b` is `None`.
    pub fn pairing(&self, a: usize, b: Option<usize>) -> Pairing<'_> {
        Pairing { run: self, a, b }
    }

    /// Each pairing that has matches, once, with `a < b`. In a solo game, each bot's matches.
    pub fn pairings(&self) -> impl Iterator<Item = Pairing<'_>> {
        self.schedule.first_places().map(|place| self.pairing(place.a, place.b))
    }

    /// That of the series which has this match.
    pub(super) fn seed_of(&self, Place { a, b, number }: Place) -> Cow<'_, Seed> {
        let Some(b) = b.filter(|_| self.roster.matches_each.is_some()) else {
            return Cow::Borrowed(self.seed());
        };
        let names = [a.min(b), a.max(b)].map(|bot| &self.bots()[bot].name);
        Cow::Owned(match finals::opponent_side(number) {
            Some(side) => sample::opponent_seed(self.seed(), names[side]),
            None => sample::pairing_seed(self.seed(), names[0], names[1]),
        })
    }

    /// The match of this place, with the bots that it names.
    pub(super) fn match_at<'a>(
        &self,
        place: Place,
        bot: &'a Bot,
        opponent: Option<&'a Bot>,
    ) -> Match<'a> {
        let number = match self.roster.matches_each {
            Some(_) => finals::number_in_series(place.number),
            None => place.number,
        };
        Match::nth(self.game(), &self.seed_of(place), (bot, opponent), number, self.rules())
    }

    /// The bot of this name or pseudonym, or an error that says why there is none.
    pub fn find(&self, name: &str) -> Result<usize> {
        let has_name = |bot: &BotId| text::composed(&bot.name) == text::composed(name);
        let exact = self.bots().iter().position(|bot| bot.name == name);
        if let Some(index) = exact.or_else(|| self.bots().iter().position(has_name)) {
            return Ok(index);
        }
        if let Some(index) = Pseudonyms::of(self)?.names.iter().position(|made_up| made_up == name)
        {
            return Ok(index);
        }
        let shown = self.path.display();
        ensure!(
            !self.roster.all_bots().any(has_name),
            "{name} has no matches in {shown}: it did not qualify, or was disqualified"
        );
        let names = self.bots().iter().map(|bot| bot.name.as_str());
        let stem = Format::of_path(name).and(name.rsplit_once('.')).map_or(name, |(stem, _)| stem);
        let hint = match text::closest(stem, names) {
            Some(meant) => format!("did you mean {}?", text::shell_word(meant)),
            None => "its standings.csv lists the names".into(),
        };
        bail!("there is no bot {name:?} in {shown}; {hint}")
    }
}

/// The matches of bot `a` against bot `b`, or of `a` alone.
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

    fn slots(self) -> std::ops::Range<u32> {
        let (a, b) = (self.b.map_or(self.a, |b| b.min(self.a)), self.b.map(|b| b.max(self.a)));
        self.run.schedule.slots_of(a, b)
    }

    /// In a sampled round robin, it may be 0.
    pub fn matches(self) -> u32 {
        self.slots().len() as u32
    }

    /// In order of match number. Side 0 is `a`.
    pub fn results(self) -> impl Iterator<Item = MatchResult> + use<'a> {
        let results = self.slots().filter_map(move |slot| self.run.results.get(slot));
        results.map(move |result| if self.is_reversed() { result.reversed() } else { result })
    }

    pub(super) fn place(self, number: u32) -> Place {
        Place { a: self.a, b: self.b, number }
    }

    /// Where `a` sits in this match.
    pub fn seat(self, number: u32) -> usize {
        usize::from(self.b.is_some() && self.is_reversed() != (number % 2 == 1))
    }

    /// That of one match of the round robin.
    pub(crate) fn seed(self, number: u32) -> Seed {
        let series = self.run.seed_of(self.place(number));
        MatchSetup::nth(self.run.game(), self.run.rules(), &series, number, false).seed
    }

    pub fn tally(self) -> Tally {
        self.results().collect()
    }

    /// By the seat of `a`.
    pub fn tally_by_seat(self) -> [Tally; 2] {
        let mut tallies = [Tally::default(); 2];
        for (number, result) in (0..).zip(self.results()) {
            tallies[self.seat(number)].add(result);
        }
        tallies
    }
}
