//! Submissions that a person should look at. A flag never changes a grade.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use tank_arena::{Arena, Bot};
use tank_games::Game;

use super::ClassRequest;
use crate::bots::{self, Source};
use crate::class::{Class, Entry};
use crate::copies::{Comparer, Finding, Kind, Sample, SideBySide};
use crate::error::{Context, Result, ensure};
use crate::progress::Progress;
use crate::text::{counted, first_few};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Flag {
    Copy(Finding),
    Rules { names: Vec<String>, reason: String },
}

impl Flag {
    pub fn names(&self) -> &[String] {
        let (Flag::Rules { names, .. } | Flag::Copy(Finding { names, .. })) = self;
        names
    }

    /// For the row of one of its names.
    pub(super) fn words_for(&self, name: &str) -> String {
        match self {
            Flag::Rules { reason, .. }
            | Flag::Copy(Finding { reason, kind: Kind::SameFile | Kind::Example, .. }) => {
                reason.clone()
            }
            Flag::Copy(Finding { reason, names, others, .. }) => {
                let others = names.iter().filter(|other| *other != name).chain(others);
                format!("{reason} ({})", first_few(&Vec::from_iter(others)))
            }
        }
    }
}

/// What is kept of a bot that was graded.
pub(super) struct Look {
    name: String,
    /// A class that was taught the beacons rules may be graded under others by mistake.
    lacks_map: bool,
    sample: Result<Sample>,
}

pub(super) struct Inspector<'a> {
    arena: &'a Arena,
    game: Game,
    comparer: Comparer<'a>,
    earlier: Vec<Sample>,
}

impl<'a> Inspector<'a> {
    pub(super) fn new(
        arena: &'a Arena,
        game: Game,
        request: &ClassRequest<'_>,
        progress: &dyn Progress,
    ) -> Result<Self> {
        let mut comparer =
            progress.uncounted("Loading the examples", || Comparer::new(arena, game))?;
        if let Some(path) = &request.contest.starter {
            let (_, starter) = bots::load_all(arena, &[Source::File(path.clone())], Some(game))
                .context("cannot use the course's starter")?;
            comparer.add_starter(&starter[0])?;
        }
        let mut this = Inspector { arena, game, comparer, earlier: Vec::new() };
        for (Class { name: shown, entries, .. }, number) in request.earlier.iter().zip(1..) {
            let looks = this.look_at_all(entries, progress)?;
            let mut samples = Vec::from_iter(looks.into_iter().filter_map(|look| look.sample.ok()));
            ensure!(
                !samples.is_empty(),
                "none of the earlier bots in {shown} can play {game}; give those of this game"
            );
            if let left_out @ 1.. = entries.len() - samples.len() {
                let count = counted(left_out, "entry", "entries");
                progress.note(
                    format!("Not compared: {count} of {shown} that cannot play {game}.").into(),
                );
            }
            let term = if number == 1 { String::new() } else { number.to_string() };
            samples
                .iter_mut()
                .for_each(|sample| sample.name = format!("earlier{term}:{}", sample.name));
            this.earlier.append(&mut samples);
        }
        Ok(this)
    }

    pub(super) fn look_at(&self, bot: &Bot) -> Look {
        let mut imports = bot.imports().iter();
        let asks = imports.any(|import| import.game() == Some(self.game) && import.needs_map());
        let lacks_map = asks && !self.arena.rules().tank.has_map();
        Look { name: bot.name().into(), lacks_map, sample: self.comparer.sample(bot) }
    }

    /// At those that can play.
    fn look_at_all(&self, entries: &[Entry], progress: &dyn Progress) -> Result<Vec<Look>> {
        let look = |entry: &Entry| {
            progress.go_on()?;
            let look = entry.choose(self.arena, self.game).bot.ok().map(|bot| self.look_at(&bot));
            progress.advance(1);
            Ok(look)
        };
        progress.step(entries.len() as u64, "bots compared", || {
            let looks = entries.par_iter().map(look).filter_map(Result::transpose);
            self.arena.in_parallel(|| looks.collect())
        })
    }

    pub(super) fn flags(&self, looks: &[Look], progress: &dyn Progress) -> Vec<Flag> {
        let names = Vec::from_iter(
            looks.iter().filter(|look| look.lacks_map).map(|look| look.name.clone()),
        );
        let reason =
            "asks about walls or beacons, but was graded under rules that have none".into();
        let rules = (!names.is_empty()).then_some(Flag::Rules { names, reason });
        let (class, earlier) = (samples(looks, progress), Vec::from_iter(&self.earlier));
        let findings = progress.uncounted("Comparing", || self.comparer.findings(&class, &earlier));
        rules.into_iter().chain(findings.into_iter().map(Flag::Copy)).collect()
    }

    pub(super) fn side_by_side(
        &self,
        entries: &[Entry],
        names: [&str; 2],
        progress: &dyn Progress,
    ) -> Result<SideBySide> {
        let (looks, earlier) =
            (self.look_at_all(entries, progress)?, Vec::from_iter(&self.earlier));
        self.comparer.side_by_side(&samples(&looks, progress), &earlier, names)
    }
}

/// A failure of the host here must not cost the class its grades.
fn samples<'a>(looks: &'a [Look], progress: &dyn Progress) -> Vec<&'a Sample> {
    let sample = |look: &'a Look| {
        let warn =
            |error: &&_| progress.warn(format!("{error}; it is not checked for copying").into());
        look.sample.as_ref().inspect_err(warn).ok()
    };
    looks.iter().filter_map(sample).collect()
}
