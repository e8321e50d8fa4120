//! All that is kept of a bot for comparing it, and the same for the bots that everyone was given.

use rayon::prelude::*;
use tank_arena::{Answer, Arena, Bot, Probes};
use tank_games::Game;

use super::tokens::Script;
use crate::bots::{self, BotFile};
use crate::error::{Context, Result};

/// The tutorial's tank as its exercise begins. Tests hold both files to the manual.
const TUTORIAL_WASM: &[u8] = include_bytes!("tutorial.wasm");
pub const TUTORIAL_SCRIPT: &str = include_str!("tutorial.py");

pub struct Sample {
    pub name: String,
    /// Of its file. An example has those of its released builds, too.
    pub(super) hashes: Vec<String>,
    pub(super) answers: Vec<Answer>,
    pub(super) script: Option<Script>,
}

impl Sample {
    pub(super) fn take(probes: &Probes<'_>, bot: &Bot) -> Result<Self> {
        let answers = probes.put_to(bot).with_context(|| format!("cannot probe {}", bot.name()))?;
        let text = bot.runtime().and_then(|_| bots::script::text_of(bot.file()).ok());
        let (name, hashes) = (bot.name().into(), vec![bot.id().sha256.clone()]);
        Ok(Sample { name, hashes, answers, script: text.map(Script::new) })
    }

    /// A bot that only ever faults or hangs is like no other for that.
    pub(super) fn has_played(&self) -> bool {
        self.answers.iter().any(Option::is_some)
    }

    /// The places at which both have an answer, and it is the same.
    pub(super) fn agreements<'a>(&'a self, other: &'a Sample) -> impl Iterator<Item = usize> {
        let agree =
            |&at: &usize| self.answers[at].is_some() && self.answers[at] == other.answers[at];
        (0..self.answers.len()).filter(agree)
    }
}

/// A starter, an example or the tutorial's bot.
pub(super) struct Known {
    /// As in "the unchanged example hunter".
    pub title: String,
    /// Whether students are told to build on it.
    pub is_starting_point: bool,
    pub sample: Sample,
}

struct KnownFile {
    /// `None` for an example.
    script: Option<&'static str>,
    name: &'static str,
    wasm: &'static [u8],
    released: Vec<String>,
}

pub(super) fn known(arena: &Arena, game: Game, probes: &Probes<'_>) -> Result<Vec<Known>> {
    // Without a map, the bots for beacons act like any tank that stands still.
    let has_map = game.own_rules(arena.rules()).tank.has_map();
    let start =
        |name, wasm, script| KnownFile { script: Some(script), name, wasm, released: vec![] };
    let mut files = vec![start("starter", bots::starter_wasm(game), bots::starter_script(game))];
    if has_map {
        files.push(start("starter", bots::BEACONS_STARTER_WASM, bots::BEACONS_STARTER_SCRIPT));
    }
    files.push(start("tutorial", TUTORIAL_WASM, TUTORIAL_SCRIPT));
    files.retain(|it| bots::games_of(&BotFile::wasm(it.wasm), arena.rules()).contains(&game));
    files.extend(bots::builtins(game).filter(|it| has_map || !it.is_for_beacons()).map(|it| {
        let released = it.released_hashes().map(Into::into).collect();
        KnownFile { script: None, name: it.name, wasm: it.wasm, released }
    }));

    let study = |KnownFile { script, name, wasm, released }| {
        // Under a small memory limit an example is refused, and so is every copy of it.
        let bot =
            bots::load_for(arena, &format!("example:{name}"), BotFile::wasm(wasm), None).ok()?;
        Some(Sample::take(probes, &bot).map(|mut sample| {
            sample.hashes.extend(released);
            sample.hashes.extend(script.map(|it| tank_arena::sha256_hex(it.as_bytes())));
            sample.script = script.map(|it| Script::new(it.into()));
            let title = match (name, script) {
                ("tutorial", _) => "tutorial's bot".into(),
                (_, Some(_)) => name.into(),
                (_, None) => format!("example {name}"),
            };
            Known { title, is_starting_point: script.is_some(), sample }
        }))
    };
    arena.in_parallel(|| files.into_par_iter().filter_map(study).collect())
}
