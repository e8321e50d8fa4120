//! The rule that picks one of an entry's files.

use std::cmp::Reverse;

use tank_admission::limits::MAX_FILE_BYTES;
use tank_arena::{Arena, Bot};
use tank_games::Game;

use super::location::Location;
use super::{Entry, names};
use crate::bots::{self, Rejection};
use crate::files::SOURCE_EXTENSIONS;

/// How many of an entry's files are tried.
const MAX_CANDIDATES: usize = 16;
/// How many files that were not taken are named in a reason or a note.
const MAX_OTHERS_NAMED: usize = 3;

/// A file that may be the entry's bot.
#[derive(Clone)]
pub(crate) struct Candidate {
    /// Its path inside `ENTRIES`.
    pub file: String,
    /// The part of that path which the student chose.
    pub own_path: String,
    pub late: bool,
    /// Rises with the time of upload, where the course system tells it.
    pub upload: u64,
    pub bytes: u64,
    pub location: Result<Location, Rejection>,
}

/// The file that stands for an entry in one game.
pub(crate) struct Pick {
    pub file: String,
    pub late: bool,
    pub bot: Result<Bot, Rejection>,
    /// Says which file was taken, if there was a choice.
    pub note: Option<String>,
}

impl Candidate {
    /// The least is tried first.
    fn order(&self) -> impl Ord + use<> {
        let built = names::in_build_folder(&self.own_path);
        let is_in = |folder| built.is_some_and(|rest| rest.split('/').any(|part| part == folder));
        let depth = self.own_path.matches('/').count();
        let newest = Reverse((self.upload, resubmission(&self.own_path)));
        (built.is_some(), newest, is_in("debug"), depth, self.file.clone())
    }

    fn read(&self) -> Result<Vec<u8>, Rejection> {
        self.location.as_ref().map_err(Clone::clone)?.read_bot()
    }
}

/// The 2 of `bot-2.wasm` or `project-2.zip/bot.wasm`.
fn resubmission(own_path: &str) -> u32 {
    let number =
        || own_path.split('/').next()?.rsplit_once('.')?.0.rsplit_once('-')?.1.parse().ok();
    number().unwrap_or(0)
}

fn first_few(files: &[String]) -> String {
    let more = if files.len() > MAX_OTHERS_NAMED { ", ..." } else { "" };
    files[..files.len().min(MAX_OTHERS_NAMED)].join(", ") + more
}

impl Entry {
    pub(super) fn add(&mut self, candidate: Candidate) {
        let order = candidate.order();
        let at = self.candidates.partition_point(|held| held.order() <= order);
        self.candidates.insert(at, candidate);
        self.candidates.truncate(MAX_CANDIDATES);
        self.candidates_found += 1;
    }

    pub(super) fn add_other(&mut self, file: String, own_path: &str) {
        self.first_file.get_or_insert(file);
        self.has_source |= SOURCE_EXTENSIONS.iter().any(|end| names::stem(own_path, end).is_some());
        if self.others.len() <= MAX_OTHERS_NAMED {
            self.others.push(own_path.into());
        }
    }

    /// Makes another entry's files this one's too.
    pub(super) fn absorb(&mut self, other: Entry) {
        self.candidates_found += other.candidates_found - other.candidates.len();
        other.candidates.into_iter().for_each(|candidate| self.add(candidate));
        self.others.extend(other.others);
        self.first_file = self.first_file.take().or(other.first_file);
        self.system = self.system.or(other.system);
        self.has_source |= other.has_source;
        self.late |= other.late;
    }

    /// The most that a bot picked from this entry can weigh.
    pub(super) fn most_bytes(&self) -> u64 {
        let sizes = self.candidates.iter().map(|candidate| candidate.bytes);
        sizes.filter(|&bytes| bytes <= MAX_FILE_BYTES as u64).max().unwrap_or(0)
    }

    /// What its admitted files play. Nothing is compiled for this.
    pub(super) fn games(&self, memory_mib: u32) -> Vec<Game> {
        let admit = |candidate: &Candidate| {
            Some(tank_admission::admit(&candidate.read().ok()?, memory_mib).ok()?.games)
        };
        self.candidates.iter().filter_map(admit).flatten().collect()
    }

    /// The first file in order that is admitted and plays the game. A copy of an example comes last.
    pub(crate) fn pick(&self, arena: &Arena, game: Game) -> Pick {
        let mut best: Option<(u8, &Candidate, Result<Bot, Rejection>)> = None;
        let mut passed_over = None;
        for candidate in &self.candidates {
            let bot = candidate
                .read()
                .and_then(|wasm| bots::load_for(arena, &self.name, wasm, Some(game)));
            let demerit = match &bot {
                Ok(bot) => u8::from(bots::builtins(game).any(|known| known.wasm == bot.wasm())),
                // Going on to another file would make the pick depend on the machine.
                Err(Rejection::Unopened(_) | Rejection::NotGraded(_)) => 0,
                Err(Rejection::Refused(reason)) => {
                    passed_over.get_or_insert_with(|| format!("{}: {reason}", candidate.file));
                    2
                }
                Err(Rejection::OtherGame { .. }) => 3,
            };
            if best.as_ref().is_none_or(|(least, ..)| demerit < *least) {
                best = Some((demerit, candidate, bot));
            }
            if demerit == 0 {
                break;
            }
        }
        let Some((_, Candidate { file, late, .. }, bot)) = best else {
            let bot = Err(Rejection::refused(self.why_empty()));
            return Pick { file: self.file().into(), late: self.late, bot, note: None };
        };
        let note = (self.candidates_found > 1).then(|| {
            let left = passed_over.filter(|_| bot.is_ok()).unwrap_or_else(|| {
                let others = self.candidates.iter().filter(|other| other.file != *file);
                first_few(&Vec::from_iter(others.map(|other| other.file.clone())))
            });
            format!("of {} files, took {file}, and not {left}", self.candidates_found)
        });
        Pick { file: file.clone(), late: *late, bot, note }
    }

    fn why_empty(&self) -> String {
        if !self.handed_in {
            return "no member of this team handed anything in".into();
        }
        if self.others.is_empty() {
            return "no .wasm file was handed in, outside hidden folders and `target`; hand in the one that `harness build` makes"
                .into();
        }
        let named = first_few(&self.others);
        let what = match self.has_source {
            true => "source code, which is never built",
            false if self.others.iter().all(|file| names::stem(file, "pdf").is_some()) => "a PDF",
            false => "other files",
        };
        format!("no .wasm file, only {what} ({named}); hand in the one that `harness build` makes")
    }
}
