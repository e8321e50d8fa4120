//! What a server asks of the core: one contest and its arena, kept for as long as it runs.

mod edits;
pub mod ladder;
pub mod lessons;
pub mod practice;
mod sparring;
mod trial;

pub use edits::lines_against_preset;
pub use sparring::Sparred;
use tank_arena::{Arena, Bot, Sandbox, Trace, Watch};
use tank_bots::Builtin;
use tank_games::{Game, Language, Replay, Seed};
pub use trial::Crash;
use trial::Trials;

use crate::bots::{self, BotFile, Format, Rejection, Source};
use crate::contest::{Contest, MAX_MATCHES};
use crate::error::{Context, Result};
use crate::grade::Tasks;
use crate::matches::{Match, MatchSetup};
use crate::report::SourceFile;
use crate::tournament::DEFAULT_MATCHES;
use crate::{import, languages, report};

/// Every bot has it, so that seats do not depend on names, which can change.
const BOT_NAME: &str = "your bot";
const MOST_BOTS_IN_FULL: usize = 50;
/// In a larger class, a bot plays as many matches in all as so many pairings would have.
const PAIRINGS_WORTH: u32 = 4;

pub struct Lab {
    arena: Arena,
    game: Game,
    contest: Contest,
    trials: Trials,
    tutorial: lessons::Tutorial,
    tasks: Tasks,
    starter: String,
}

/// A bot, and what to call it in a match.
pub type Named<'a> = (&'a Bot, &'a str);

/// That of the workbench: the first that the contest takes, or else that of its starter.
fn language_of(contest: &Contest) -> Language {
    let of_starter = || Format::of_path(contest.starter.as_ref()?)?.language();
    contest.rules.languages.iter().find_map(|own| own.0).or_else(of_starter).unwrap_or_default()
}

/// The course's own, if it is a script.
fn starter_of(contest: &Contest, game: Game) -> Result<String> {
    let language = language_of(contest);
    match contest
        .starter
        .clone()
        .filter(|path| Format::of_path(path) == Some(Format::Script(language)))
    {
        Some(path) => Ok(bots::script_text(language, &Source::File(path).read(None)?.bytes)?),
        None => Ok(languages::reader(language)
            .starter(game, bots::has_beacons(game, &contest.rules))
            .into()),
    }
}

impl Lab {
    pub fn new(contest: Contest, sandbox: &Sandbox) -> Result<Self> {
        let arena = Arena::new(sandbox, contest.rules.clone())?;
        let trials = Trials::new(sandbox, contest.rules.clone())?;
        let game = contest.game.unwrap_or_default();
        let tasks = Tasks::new(&arena, game, &contest)?;
        let starter = starter_of(&contest, game)?;
        let tutorial =
            lessons::Tutorial::new(sandbox, game, &contest.rules, language_of(&contest))?;
        Ok(Lab { arena, game, contest, trials, tutorial, tasks, starter })
    }

    pub fn game(&self) -> Game {
        self.game
    }

    pub fn contest(&self) -> &Contest {
        &self.contest
    }

    pub fn examples(&self) -> impl Iterator<Item = &'static Builtin> {
        bots::examples(self.game, self.arena.rules())
    }

    /// In the workbench's language if there is one in that, and otherwise the Rust that it is built from.
    pub fn source_of(&self, example: &Builtin) -> Vec<SourceFile> {
        let language = self.language();
        let script =
            bots::example_script(language, example.name).filter(|_| example.is_for_beacons());
        let Some(script) = script.and_then(|text| bots::script::read(language, text.into()).ok())
        else {
            return vec![SourceFile {
                path: format!("{}.rs", example.name),
                text: example.source.into(),
            }];
        };
        let main = (format!("{}.{}", example.name, language.info().extension), script.text);
        [main]
            .into_iter()
            .chain(script.modules)
            .map(|(path, text)| SourceFile { path, text })
            .collect()
    }

    /// Each line of the rubric, with its points.
    pub fn rubric_in_words(&self) -> Vec<(f64, String)> {
        self.tasks.in_words(self.arena.rules())
    }

    /// That of the workbench.
    pub fn language(&self) -> Language {
        language_of(&self.contest)
    }

    pub fn starter(&self) -> &str {
        &self.starter
    }

    /// The matches for each bot, if a round robin of so many is sampled. Unless the contest file says
    /// which it is, a large class is.
    pub fn matches_each(&self, bots: usize) -> Option<u32> {
        let usual = (bots > MOST_BOTS_IN_FULL)
            .then(|| self.matches().saturating_mul(PAIRINGS_WORTH).min(MAX_MATCHES));
        self.contest.matches_each.or(usual).filter(|&each| each > 0 && !self.game.is_solo())
    }

    /// For each pairing of a full round robin.
    pub fn matches(&self) -> u32 {
        let solo = self.game.solo(self.arena.rules()).map(|solo| solo.matches());
        solo.or(self.contest.matches).unwrap_or(DEFAULT_MATCHES)
    }

    pub fn load(&self, format: Format, bytes: Vec<u8>) -> Result<Bot, Rejection> {
        bots::load_for(&self.arena, BOT_NAME, BotFile { format, bytes }, Some(self.game))
    }

    /// For a new version. One that was handed in before the lab changed is refused when it is graded.
    pub fn check_language(&self, file: &BotFile) -> Result<(), Rejection> {
        bots::check_language(self.arena.rules(), file)
    }

    /// The bot in a team's zip, found as it is in a course's download.
    pub fn bot_in_zip(&self, zip: Vec<u8>) -> Result<BotFile, Rejection> {
        let choice = import::entry_of_zip(BOT_NAME, zip).choose(&self.arena, self.game);
        let bot = choice.bot?;
        if let Some((other, _)) = choice.rivals.first() {
            let [one, other] =
                [&choice.file, other].map(|file| file.trim_start_matches("upload.zip/"));
            return Err(Rejection::refused(format!(
                "the zip holds two bots, {one} and {other}; take out the one that should not count"
            )));
        }
        Ok(BotFile { format: Format::of(bot.id()), bytes: bot.file().into() })
    }

    /// How match `number` of a series is set up for its first bot.
    pub fn setup(&self, seed: &Seed, number: u32) -> MatchSetup {
        MatchSetup::nth(self.game, self.arena.rules(), seed, number, false)
    }

    /// The match as `own`'s team may see it. `other` is `None` in a solo game.
    pub fn record(
        &self,
        own: Named<'_>,
        other: Option<Named<'_>>,
        setup: MatchSetup,
    ) -> Result<Replay> {
        self.record_in(self.game, own, other, setup)
    }

    /// The lines that `own` ran in that same match. No other seat is ever watched.
    pub fn trace(
        &self,
        own: &Bot,
        other: Option<&Bot>,
        setup: MatchSetup,
        watch: &Watch,
    ) -> Result<Trace> {
        let mut bots = Vec::from_iter(other);
        bots.insert(setup.seat, own);
        let watch = Watch { seat: setup.seat, ..watch.clone() };
        Ok(self.arena.trace(Match { game: self.game, bots, setup }.spec(), &watch)?)
    }

    /// Match `number` of a line of the rubric, of which the lab is 0. `own` has the name that it was graded under.
    pub fn record_task(
        &self,
        own: Named<'_>,
        seed: &Seed,
        task: usize,
        number: u32,
    ) -> Result<Replay> {
        let mark = self
            .tasks
            .pass_marks()
            .nth(task)
            .filter(|mark| number < mark.matches && own.0.plays(mark.game));
        let mark = mark.context("the rubric has no such match for this bot")?;
        let other = mark.opponent.as_ref().map(|bot| (bot, bot.name()));
        let starts_second = other.is_some_and(|(_, name)| own.1 > name);
        let setup = MatchSetup::nth(mark.game, self.arena.rules(), seed, number, starts_second);
        self.record_in(mark.game, own, other, setup)
    }

    fn record_in(
        &self,
        game: Game,
        own: Named<'_>,
        other: Option<Named<'_>>,
        setup: MatchSetup,
    ) -> Result<Replay> {
        let (seat, mut seated) = (setup.seat, Vec::from_iter(other));
        seated.insert(seat, own);
        let bots = seated.iter().map(|(bot, _)| *bot).collect();
        let mut replay = Match { game, bots, setup }.examine_seat(&self.arena, seat)?;
        replay.bots.iter_mut().zip(seated).for_each(|(id, (_, name))| id.name = name.into());
        Ok(report::seen_from(seat, replay))
    }
}
