//! Finds bots that may be copies, by how they play and by what a script says.
//!
//! Each bot plays the same few probes, once. Pairs are compared by those records alone, so the
//! matches grow only with the number of bots. A finding is for a person to judge.

mod findings;
mod lineup;
mod rarity;
mod sample;
mod side_by_side;
mod tokens;

use rayon::prelude::*;
use tank_arena::{Arena, Bot, Probes};
use tank_games::Game;

pub use findings::{Finding, Kind};
use lineup::Lineup;
use sample::Known;
pub use sample::Sample;
pub use side_by_side::{Line, Moment, ScriptRow, SideBySide, aligned_scripts};

use crate::error::Result;
use crate::progress::Progress;

/// The probes of one game under an arena's rules, and how the starters and examples play them.
pub struct Comparer<'a> {
    arena: &'a Arena,
    probes: Probes<'a>,
    known: Vec<Known>,
}

impl<'a> Comparer<'a> {
    pub fn new(arena: &'a Arena, game: Game) -> Result<Self> {
        let probes = Probes::new(arena, game);
        Ok(Comparer { arena, known: sample::known(arena, game, &probes)?, probes })
    }

    /// What students keep of the course's own starter then counts for nothing.
    pub fn add_starter(&mut self, bot: &Bot) -> Result<()> {
        let sample = Sample { name: "example:course-starter".into(), ..self.sample(bot)? };
        self.known
            .insert(0, Known { title: "course's starter".into(), is_starting_point: true, sample });
        Ok(())
    }

    /// Plays the probes. The sample has the bot's name, and the bot is not needed after it.
    /// An error is a failure of the host.
    pub fn sample(&self, bot: &Bot) -> Result<Sample> {
        self.arena.in_parallel(|| Sample::take(&self.probes, bot))
    }

    pub fn sample_all(&self, bots: &[Bot], progress: &dyn Progress) -> Result<Vec<Sample>> {
        let matches = self.probes.matches() as u64;
        let sample = |bot| {
            progress.go_on()?;
            self.sample(bot).inspect(|_| progress.advance(matches))
        };
        progress.step(matches * bots.len() as u64, "probes", || {
            self.arena.in_parallel(|| bots.par_iter().map(sample).collect())
        })
    }

    /// Groups first, and then pairs, the likeliest first. Each finding names somebody in `class`.
    pub fn findings(&self, class: &[&Sample], earlier: &[&Sample]) -> Vec<Finding> {
        findings::of(&Lineup::new(class, earlier, &self.known))
    }

    /// What one bot alone can be said to be a copy of, such as "the unchanged starter".
    pub fn likeness(&self, sample: &Sample) -> Option<String> {
        Some(findings::of_known(&Lineup::new(&[sample], &[], &self.known)).pop()?.reason)
    }

    /// The names are those of samples, or such as `example:hunter`.
    pub fn side_by_side(
        &self,
        class: &[&Sample],
        earlier: &[&Sample],
        names: [&str; 2],
    ) -> Result<SideBySide> {
        SideBySide::of(&Lineup::new(class, earlier, &self.known), &self.probes, names)
    }
}
