//! Plays a finished run's matches again, from its folder alone.

use std::path::PathBuf;
use std::sync::OnceLock;

use tank_arena::{Arena, Bot, Sandbox};
use tank_games::{ENGINE_VERSION, Replay};

use super::{Pairing, Run, folder};
use crate::error::{Result, bail, ensure};
use crate::matches::{Match, MatchResult};

/// Each bot is loaded once, when it is first needed.
pub(crate) struct Replayer<'a> {
    run: &'a Run,
    /// To record several matches at once, do so inside its `in_parallel`.
    pub arena: Arena,
    bots: Vec<OnceLock<Bot>>,
}

impl<'a> Replayer<'a> {
    pub(crate) fn new(run: &'a Run, sandbox: &Sandbox) -> Result<Self> {
        ensure!(
            run.engine() == ENGINE_VERSION,
            "{} was played by engine version {}, and this harness has version {ENGINE_VERSION}; \
            its standings hold, but repeat its matches with harness {}",
            run.path().display(),
            run.engine(),
            run.manifest.harness
        );
        let arena = Arena::new(sandbox, run.rules().clone())?
            .with_runtimes(folder::own_runtimes(run.path(), run.roster()));
        Ok(Replayer { run, arena, bots: run.bots().iter().map(|_| OnceLock::new()).collect() })
    }

    /// Plays the match with `record`. It is an error if it does not end as the run says that it did.
    pub(crate) fn replay(
        &self,
        pairing: Pairing<'_>,
        number: u32,
        record: fn(&Match<'_>, &Arena) -> Result<Replay>,
    ) -> Result<Replay> {
        let (run, shown) = (self.run, self.run.path().display());
        let stored = pairing.results().nth(number as usize);
        let in_finals = |number| run.finals()?.points(pairing.a, pairing.b?, number);
        // Two bots of a sampled round robin can be watched even if they never met in it.
        let matches = pairing.matches().max(2);
        if number >= matches && in_finals(number).is_none() {
            let (last, in_finals) = (matches - 1, run.finals().zip(pairing.b));
            let numbers = in_finals.and_then(|(finals, b)| finals.numbers_of(pairing.a, b));
            let finals =
                numbers.map(|(first, last)| format!(", or in the finals from {first} to {last}"));
            bail!(invalid: "there is no match {number} in {shown}; " [MatchNumber] " must be from 0 to {last}" [..finals.unwrap_or_default()]);
        }
        let (bot, opponent) = (self.bot(pairing.a)?, pairing.b.map(|b| self.bot(b)).transpose()?);
        let game = run.match_at(pairing.place(number), bot, opponent);
        let replay = record(&game, &self.arena)?;
        let result = MatchResult::new(&replay.outcome, game.setup.seat);
        ensure!(
            stored.is_none_or(|stored| stored == result)
                && in_finals(number).is_none_or(|points| points == result.points()),
            "match {number} of {} does not end as {shown} says it did; if its run.json was edited, undo that",
            bot.name()
        );
        Ok(replay)
    }

    /// The arena, and every bot of the run.
    pub(super) fn load_all(self) -> Result<(Arena, Vec<Bot>)> {
        let load = |index| self.bot(index).cloned();
        let bots = (0..self.bots.len()).map(load).collect::<Result<_>>()?;
        Ok((self.arena, bots))
    }

    fn bot(&self, index: usize) -> Result<&Bot> {
        if let Some(bot) = self.bots[index].get() {
            return Ok(bot);
        }
        let bot = folder::load_bot(&self.arena, self.run.path(), &self.run.bots()[index])?;
        Ok(self.bots[index].get_or_init(|| bot))
    }
}

pub struct RepeatRequest {
    pub run: PathBuf,
    /// The bots of the pairing, by name or pseudonym.
    pub names: Vec<String>,
    /// From 0.
    pub number: u32,
    pub sandbox: Sandbox,
}

impl Run {
    pub(super) fn pairing_named(&self, names: &[String]) -> Result<Pairing<'_>> {
        let (a, b) = match (names, self.game().seats()) {
            ([name], 1) => (self.find(name)?, None),
            (_, 1) => bail!("{} has one player; give one name", self.game()),
            ([a, b], _) => (self.find(a)?, Some(self.find(b)?)),
            _ => bail!("a {} match has two players; give both names", self.game()),
        };
        ensure!(Some(a) != b, "a bot does not play itself; give two different names");
        Ok(self.pairing(a, b))
    }
}

pub fn repeat_match(request: &RepeatRequest) -> Result<Replay> {
    let run = Run::open_checked(&request.run, &request.sandbox, &())?;
    let pairing = run.pairing_named(&request.names)?;
    Replayer::new(&run, &request.sandbox)?
        .replay(pairing, request.number, |game, arena| game.examine(arena))
}
