//! Loads an entry's files for the rule, and says what it chose.

use std::collections::{HashMap, HashSet};

use tank_arena::{Arena, Bot, sha256_hex};
use tank_games::Game;

use super::pick::{Kind, Picked, pick};
use super::{Entry, File, Note, Routine};
use crate::bots::{self, Rejection};
use crate::text::first_few;

/// Of one entry, for one game.
pub(super) const MAX_FILES_TRIED: usize = 32;

/// The file that stands for an entry in one game.
pub(crate) struct Choice {
    pub file: String,
    pub late: bool,
    pub bot: Result<Bot, Rejection>,
    /// Other bots with as good a claim, by file. Only the instructor can choose among them.
    pub rivals: Vec<(String, Bot)>,
    /// Why the bot earns nothing until the instructor decides.
    pub doubt: Option<String>,
    /// What the instructor should know of the entry and of this choice.
    pub notes: Vec<Note>,
}

struct Loader<'a> {
    arena: &'a Arena,
    entry: &'a Entry,
    game: Game,
    by_file: HashMap<*const File, Result<Bot, Rejection>>,
    by_hash: HashMap<(bots::Format, String), Result<Bot, Rejection>>,
}

impl Loader<'_> {
    fn load(&mut self, file: &File) -> Result<Bot, Rejection> {
        let Loader { arena, entry, game, by_file, by_hash } = self;
        let load = || {
            let file = (file.read)()?;
            bots::check_language(arena.rules(), &file)?;
            let loaded = by_hash.entry((file.format, sha256_hex(&file.bytes)));
            loaded.or_insert_with(|| bots::load_for(arena, &entry.name, file, Some(*game))).clone()
        };
        if by_file.len() >= MAX_FILES_TRIED && !by_file.contains_key(&std::ptr::from_ref(file)) {
            return Err(Rejection::Unopened(format!(
                "over {MAX_FILES_TRIED} files could be the bot; keep one, or name it in the overrides"
            )));
        }
        by_file.entry(file).or_insert_with(load).clone()
    }

    fn kind_of(&mut self, file: &File) -> Kind {
        match self.load(file) {
            Ok(bot) if bots::is_starter(self.game, bot.file()) || bots::is_example(bot.file()) => {
                Kind::Example
            }
            Ok(_) | Err(Rejection::NotGraded(_)) => Kind::Plays,
            // A file that was never tried has as good a claim as any.
            Err(_) if !self.by_file.contains_key(&std::ptr::from_ref(file)) => Kind::Plays,
            Err(Rejection::Unopened(_)) => Kind::Unopened,
            Err(Rejection::OtherGame { .. }) => Kind::OtherGame,
            Err(Rejection::Refused(_)) if file.may_be_bot => Kind::Refused,
            Err(Rejection::Refused(_)) => Kind::NoBot,
        }
    }
}

impl Entry {
    pub(crate) fn choose(&self, arena: &Arena, game: Game) -> Choice {
        let (by_file, by_hash) = Default::default();
        let mut loader = Loader { arena, entry: self, game, by_file, by_hash };
        let mut picked = pick(self.decision.file.as_slice(), |file| loader.kind_of(file));
        let is_decided = picked.iter().any(|&(kind, ..)| kind != Kind::OtherGame);
        if !is_decided && !self.attempts.is_empty() {
            picked = pick(&self.attempts, |file| loader.kind_of(file));
            // Nobody means to be graded on the starter if they have written a bot.
            let mut is_starter = |&(.., file): &Picked<'_>| {
                loader.load(file).is_ok_and(|bot| bots::is_starter(game, bot.file()))
            };
            if picked.iter().all(&mut is_starter) {
                let own = pick(&self.attempts, |file| match loader.kind_of(file) {
                    Kind::Example => Kind::OtherGame,
                    kind => kind,
                });
                picked.extend(own.into_iter().filter(|&(kind, ..)| kind == Kind::Plays));
            }
        }
        let mut loaded =
            Vec::from_iter(picked.iter().map(|&(_, at, file)| (at, file, loader.load(file))));
        // Of equals, one that was not graded leaves the entry so.
        loaded.sort_by_key(|(.., bot)| bot.is_ok());
        let mut seen = HashSet::new();
        loaded.retain(|(.., bot)| bot.as_ref().map_or(true, |bot| seen.insert(bot.id().clone())));
        let mut loaded = loaded.into_iter();
        let Some((attempt, file, bot)) = loaded.next() else {
            let reason = if self.is_team {
                "no member of this team handed anything in"
            } else {
                "nothing was handed in"
            };
            let (file, bot) = (self.name.clone(), Err(Rejection::refused(reason)));
            return Choice {
                file,
                late: false,
                bot,
                rivals: Vec::new(),
                doubt: None,
                notes: self.notes.clone(),
            };
        };
        let rivals = loaded.filter_map(|(_, file, other)| Some((file.name.clone(), other.ok()?)));
        let rivals = Vec::from_iter(rivals.filter(|_| bot.is_ok()));
        let (late, name) = (attempt.late, file.name.clone());
        let doubt = bot.as_ref().ok().filter(|_| !is_decided).and_then(|bot| self.doubt_of(bot));
        let mut choice = Choice { file: name, late, bot, rivals, doubt, notes: Vec::new() };
        let note = (!is_decided).then(|| self.note(&choice, attempt.order, &loader)).flatten();
        choice.notes = note.into_iter().chain(self.notes.iter().cloned()).collect();
        choice
    }

    /// A plain folder may well hold the examples, to be graded or ranked beside the other bots.
    fn doubt_of(&self, bot: &Bot) -> Option<String> {
        let is_example = !self.is_loose && bots::is_example(bot.file());
        self.doubt
            .clone()
            .or_else(|| is_example.then(|| "it is one of the example bots, unchanged".into()))
    }

    /// Says which file was taken, if there were others.
    fn note(&self, choice: &Choice, order: Option<u64>, loader: &Loader<'_>) -> Option<Note> {
        let files = self.attempts.iter().flat_map(|at| at.files.iter().map(move |file| (at, file)));
        // A teammate may well hand in only a report, but a student's next attempt replaces their last.
        let others = Vec::from_iter(files.filter(|(attempt, file)| {
            let is_replacement = !self.is_team && order.is_some() && attempt.order > order;
            file.name != choice.file && (file.may_be_bot || is_replacement)
        }));
        let mut passed_over = others.iter().filter_map(|&(attempt, file)| {
            let why = match loader.by_file.get(&std::ptr::from_ref(file)) {
                _ if !file.may_be_bot => "it is later, but is no bot".into(),
                _ if attempt.late && !choice.late => "it is late".into(),
                Some(Err(why @ (Rejection::Refused(_) | Rejection::Unopened(_)))) => why.cause(),
                _ => return None,
            };
            Some(format!("{}: {why}", file.name))
        });
        let (left, routine) = match passed_over.next().filter(|_| choice.bot.is_ok()) {
            _ if !choice.rivals.is_empty() => (choice.rival_files() + "; " + UNDECIDED, None),
            Some(file_and_why) => (file_and_why, None),
            None => {
                let names = Vec::from_iter(others.iter().map(|(_, file)| &file.name));
                (first_few(&names), Some(Routine::SeveralFiles))
            }
        };
        let text = format!("of {} files, took {}, and not {left}", others.len() + 1, choice.file);
        (!others.is_empty()).then_some(Note { text, routine })
    }
}

const UNDECIDED: &str = "these bots differ, and nothing says which counts, so it needs a decision: keep one, or name it in the overrides";

impl Choice {
    fn rival_files(&self) -> String {
        first_few(&Vec::from_iter(self.rivals.iter().map(|(file, _)| file)))
    }

    /// For whatever can use only one bot.
    pub(crate) fn only_bot(self) -> Result<Bot, Rejection> {
        if let Some(doubt) = self.doubt {
            return Err(Rejection::refused(format!(
                "{doubt}; to rank it, name its file in the overrides"
            )));
        }
        if self.rivals.is_empty() {
            return self.bot;
        }
        Err(Rejection::Unopened(format!("there is also {}; {UNDECIDED}", self.rival_files())))
    }
}
