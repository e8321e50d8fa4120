//! Submissions that a person should look at. A flag never changes a grade.

use std::collections::BTreeMap;

use rayon::prelude::*;
use serde::Serialize;
use tank_arena::{Arena, Bot, MatchSpec};
use tank_games::{Game, Play, Rules, Seed};

use super::Grade;
use crate::bots::{self, BotFile};
use crate::error::Result;

/// Matches in which a bot must act exactly as a known one does.
const PROBES: u64 = 8;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Flag {
    pub names: Vec<String>,
    pub reason: String,
}

/// The starter and the examples of one game.
pub(crate) struct Lookalikes<'a> {
    arena: &'a Arena,
    game: Game,
    opponent: Option<Bot>,
    known: Vec<Known>,
}

struct Known {
    title: String,
    /// Of this build, and of those of earlier releases.
    hashes: Vec<String>,
    conduct: Vec<Play>,
}

impl<'a> Lookalikes<'a> {
    pub(crate) fn new(arena: &'a Arena, game: Game) -> Result<Self> {
        let opponent = bots::opponent(arena, game, bots::RANDOM)?;
        let mut this = Lookalikes { arena, game, opponent, known: vec![] };
        // Without a map, the bots for beacons act like any tank that stands still.
        let has_map = game.own_rules(arena.rules()).tank.has_map();
        let examples =
            bots::builtins(game).filter(|bot| has_map || !bot.is_for_beacons()).map(|bot| {
                (
                    format!("example {}", bot.name),
                    bot.wasm,
                    bot.released_hashes().map(Into::into).collect(),
                )
            });
        let starters =
            [Some(bots::starter_wasm(game)), has_map.then_some(bots::BEACONS_STARTER_WASM)];
        let starters = starters.into_iter().flatten().map(|wasm| ("starter".into(), wasm, vec![]));
        let files: Vec<_> = starters.chain(examples).collect();
        let study = |(title, wasm, mut hashes): (String, &[u8], Vec<String>)| {
            // Under a small memory limit an example is refused, and so is every copy of it.
            let bot = bots::load_for(arena, &title, BotFile::wasm(wasm), None).ok()?;
            hashes.push(bot.id().sha256.clone());
            Some(Known { title, hashes, conduct: this.conduct(&bot)? })
        };
        this.known = arena.in_parallel(|| files.into_par_iter().filter_map(study).collect());
        Ok(this)
    }

    /// Compilers differ, so a bot that was rebuilt unchanged is known by what it does.
    pub(crate) fn of(&self, bot: &Bot) -> Option<String> {
        if let Some(known) = self.known.iter().find(|known| known.hashes.contains(&bot.id().sha256))
        {
            return Some(format!("the unchanged {}", known.title));
        }
        if bots::is_starter_script(self.game, bot.file()) {
            return Some("the unchanged starter".into());
        }
        let conduct = self.conduct(bot)?;
        let known = self.known.iter().find(|known| known.conduct == conduct)?;
        Some(format!("plays exactly like the {}", known.title))
    }

    fn conduct(&self, bot: &Bot) -> Option<Vec<Play>> {
        let bots: Vec<&Bot> = std::iter::once(bot).chain(&self.opponent).collect();
        let probe = |number| {
            let seed = Seed::new("lookalike").series(number);
            let spec = MatchSpec { game: self.game, seed: &seed, bots: &bots, snark_at: None };
            let mut play = self.arena.record(spec).ok()?.play;
            if let Play::Tank(record) = &mut play {
                // Fuel is what differs between compilers.
                record.tracks.iter_mut().for_each(|track| track.fuel.clear());
            }
            Some(play)
        };
        (0..PROBES).map(probe).collect()
    }
}

/// A class that was taught the beacons rules may be graded under others by mistake.
pub(crate) fn lack_of_map(bot: &Bot, game: Game, rules: &Rules) -> Option<String> {
    let asks = bot.imports().iter().any(|import| import.game() == Some(game) && import.needs_map());
    (asks && !rules.tank.has_map())
        .then(|| "asks about walls or beacons, but was graded under rules that have none".into())
}

/// Groups of identical files, then the entries that share a finding of [`Lookalikes::of`].
pub(crate) fn flags(grades: &[Grade], likenesses: &[Option<String>]) -> Vec<Flag> {
    let mut by_file: BTreeMap<&String, Vec<String>> = BTreeMap::new();
    let mut by_likeness: BTreeMap<&String, Vec<String>> = BTreeMap::new();
    for (grade, likeness) in grades.iter().zip(likenesses) {
        for (groups, key) in [(&mut by_file, &grade.sha256), (&mut by_likeness, likeness)] {
            if let Some(key) = key {
                groups.entry(key).or_default().push(grade.name.clone());
            }
        }
    }
    let mut copies: Vec<_> = by_file.into_values().filter(|names| names.len() > 1).collect();
    copies.sort();
    let copies = copies.into_iter().map(|names| Flag { names, reason: "identical files".into() });
    let alike =
        by_likeness.into_iter().map(|(reason, names)| Flag { names, reason: reason.clone() });
    copies.chain(alike).collect()
}
