//! All that is kept of a bot for comparing it, and the same for the bots that everyone was given.

use rayon::prelude::*;
use tank_arena::{Answer, Arena, Bot, Probes};
use tank_games::{Game, Language, Rules};

use super::tokens::Script;
use crate::bots::{self, BotFile};
use crate::error::{Context, Result};
use crate::languages;

/// The tutorial's tank as its exercise begins. A test holds it to the manual.
const TUTORIAL_WASM: &[u8] = include_bytes!("tutorial.wasm");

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
        let read =
            |language| Some(Script::new(language, bots::script_text(language, bot.file()).ok()?));
        let (name, hashes) = (bot.name().into(), vec![bot.id().sha256.clone()]);
        Ok(Sample { name, hashes, answers, script: bot.id().language().and_then(read) })
    }

    /// A bot that only ever faults or hangs is like no other for that.
    pub(super) fn has_played(&self) -> bool {
        self.answers.iter().any(Option::is_some)
    }

    pub(super) fn script_hash(&self) -> Option<u64> {
        Some(self.script.as_ref()?.whole)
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
    name: &'static str,
    title: String,
    is_starting_point: bool,
    wasm: &'static [u8],
    /// The same bot in the language that was asked for. Its random numbers may be others.
    script: Option<String>,
    released: Vec<String>,
}

fn known_files(game: Game, rules: &Rules, language: Language) -> Vec<KnownFile> {
    // Without a map, the bots for beacons act like any tank that stands still.
    let has_map = game.own_rules(rules).tank.has_map();
    let start = |name, title: &str, wasm, script| {
        let title = title.into();
        KnownFile { name, title, is_starting_point: true, wasm, script, released: Vec::new() }
    };
    let reader = languages::reader(language);
    let (wasm, script) = (bots::starter_wasm(game), Some(reader.starter(game, false).into()));
    let mut files = if has_map {
        let beacons_script = Some(reader.starter(game, true).into());
        vec![
            start("starter", "starter", bots::BEACONS_STARTER_WASM, beacons_script),
            start("classic-starter", "classic starter", wasm, script),
        ]
    } else {
        vec![start("starter", "starter", wasm, script)]
    };
    files.push(start(
        "tutorial",
        "tutorial's bot",
        TUTORIAL_WASM,
        bots::example_script(language, "tutorial"),
    ));
    files.retain(|file| bots::games_of(&BotFile::wasm(file.wasm), rules).contains(&game));
    let examples = bots::builtins(game).filter(|example| has_map || !example.is_for_beacons());
    files.extend(examples.map(|example| KnownFile {
        name: example.name,
        title: format!("example {}", example.name),
        is_starting_point: false,
        wasm: example.wasm,
        script: bots::example_script(language, example.name),
        released: example.released_hashes().map(Into::into).collect(),
    }));
    files
}

pub(super) fn known(arena: &Arena, game: Game, probes: &Probes<'_>) -> Result<Vec<Known>> {
    let in_language = |language| {
        let files = known_files(game, arena.rules(), language).into_iter();
        let is_new =
            move |file: &KnownFile| language == Language::default() || file.script.is_some();
        files.filter(is_new).map(move |file| (language, file))
    };
    let files = Vec::from_iter(Language::ALL.into_iter().flat_map(in_language));
    let study =
        |(language, KnownFile { name, title, is_starting_point, wasm, script, released })| {
            let name = match language == Language::default() {
                true => format!("example:{name}"),
                false => format!("example:{name}.{}", Language::info(language).extension),
            };
            // Under a small memory limit an example is refused, and so is every copy of it.
            let bot = bots::load_for(arena, &name, BotFile::wasm(wasm), None).ok()?;
            Some(Sample::take(probes, &bot).map(|mut sample| {
                sample.hashes.extend(released);
                sample
                    .hashes
                    .extend(script.as_ref().map(|text| tank_arena::sha256_hex(text.as_bytes())));
                sample.script = script.map(|text| Script::new(language, text));
                Known { title, is_starting_point, sample }
            }))
        };
    arena.in_parallel(|| files.into_par_iter().filter_map(study).collect())
}
