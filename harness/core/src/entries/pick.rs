//! The rule that picks one of an entry's files. Results of matches play no part in it.

use tank_arena::{Arena, Bot};
use tank_games::Game;

use super::files::{Candidate, Files, Rank, first_few, why_empty};
use super::{Entry, Note, Routine};
use crate::bots::script::Role;
use crate::bots::{self, Format, Rejection};

/// The file that stands for an entry in one game.
pub(crate) struct Pick {
    pub file: String,
    pub late: bool,
    pub bot: Result<Bot, Rejection>,
    /// Other bots with as good a claim, by file. If there are any, the pick is a guess.
    pub rivals: Vec<(String, Bot)>,
    /// Says which file was taken, if there was a choice.
    pub note: Option<Note>,
}

/// The least is taken.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fitness {
    /// Or may play: going on from a file that was not graded would make the pick depend on the machine.
    Plays,
    Example,
    /// A script that plays, or may, where there is a `.wasm` too.
    Script,
    Refused,
    /// It may be only a test, so its reason says less.
    RefusedWithoutEntryPoint,
    /// It is admitted, and does nothing.
    Helper,
    OtherGame,
}

struct Tried<'a> {
    candidate: &'a Candidate,
    rank: Rank,
    /// Of the attempt that it is part of.
    time: u64,
    role: Role,
    fitness: Fitness,
    bot: Result<Bot, Rejection>,
}

impl Entry {
    pub(crate) fn pick(&self, arena: &Arena, game: Game) -> Pick {
        let mut passed_over = None;
        let of_one = |files| self.best_of(files, arena, game, &mut passed_over);
        let mut best: Vec<Tried<'_>> = self.files.iter().flat_map(of_one).collect();
        keep_least(&mut best, |it| it.fitness);
        // Between teammates or attempts the latest counts, if the time of each is known.
        if best.iter().all(|it| it.time > 0) {
            // A script that may be only a tool displaces no bot, but is its rival.
            let sure = best.iter().filter(|it| it.role == Role::Bot).map(|it| it.time).max();
            let latest = best.iter().map(|it| it.time).max();
            best.retain(|it| Some(it.time) == if it.role == Role::Bot { sure } else { latest });
        }
        keep_least(&mut best, |it| it.candidate.remoteness);
        // Of equals, one that was not graded leaves the entry so. Of copies, one on time counts.
        best.sort_by_key(|it| (it.bot.is_ok(), it.role != Role::Bot, it.candidate.late));
        let mut best = best.into_iter();
        let Some(Tried { candidate, bot, .. }) = best.next() else {
            let (file, late) = (self.file().into(), self.files.iter().any(|files| files.late));
            return Pick {
                file,
                late,
                bot: Err(if self.is_handed_in() || self.owner.absorbed.is_some() {
                    why_empty(&self.files)
                } else {
                    Rejection::refused("nothing was handed in")
                }),
                rivals: Vec::new(),
                note: None,
            };
        };
        let mut rivals: Vec<(String, Bot)> = Vec::new();
        for (file, other) in best.filter_map(|it| Some((&it.candidate.file, it.bot.ok()?))) {
            let is_other = |known: &Bot| known.id().sha256 != other.id().sha256;
            if bot.as_ref().is_ok_and(is_other) && rivals.iter().all(|(_, it)| is_other(it)) {
                rivals.push((file.clone(), other));
            }
        }
        let note = self.note(candidate, &rivals, passed_over.filter(|_| bot.is_ok()));
        Pick { file: candidate.file.clone(), late: self.is_late(candidate), bot, rivals, note }
    }

    /// Not to one that lies beside a Python project's own script, was handed in earlier, or is the starter.
    fn yields_to_wasm(&self, file: &Candidate, time: u64, game: Game) -> bool {
        let is_ahead = |other: &Candidate| {
            Format::of_path(&other.file) == Some(Format::Wasm)
                && other.remoteness <= file.remoteness
                && !other.is_starter(game)
        };
        let not_earlier = self.files.iter().filter(|other| !(1..time).contains(&other.time));
        file.format == Format::Python && not_earlier.flat_map(|it| &it.candidates).any(is_ahead)
    }

    /// The fittest of the files, and of those all of the first rank.
    fn best_of<'a>(
        &self,
        files: &'a Files,
        arena: &Arena,
        game: Game,
        passed_over: &mut Option<String>,
    ) -> Vec<Tried<'a>> {
        let mut best: Vec<Tried<'a>> = Vec::new();
        let mut ranked = files.ranked();
        ranked.sort_by_cached_key(|(_, it)| self.yields_to_wasm(it, files.time, game));
        for (rank, candidate) in ranked {
            let yields = self.yields_to_wasm(candidate, files.time, game);
            let is_better = |it: &Tried<'_>| match it.fitness {
                Fitness::Plays => it.rank != rank || yields,
                Fitness::Example => yields,
                _ => false,
            };
            if best.first().is_some_and(is_better) {
                break;
            }
            let bot = candidate
                .read()
                .and_then(|file| bots::load_for(arena, &self.name, file, Some(game)));
            let role = candidate.role();
            let fitness = match &bot {
                Ok(_) if role == Role::Helper => Fitness::Helper,
                Ok(_) | Err(Rejection::Unopened(_) | Rejection::NotGraded(_)) if yields => {
                    Fitness::Script
                }
                Ok(bot) if bots::is_example(game, bot.file()) => Fitness::Example,
                Ok(_) | Err(Rejection::Unopened(_) | Rejection::NotGraded(_)) => Fitness::Plays,
                Err(Rejection::Refused(reason)) => {
                    passed_over.get_or_insert_with(|| format!("{}: {reason}", candidate.file));
                    match role {
                        Role::Bot => Fitness::Refused,
                        _ => Fitness::RefusedWithoutEntryPoint,
                    }
                }
                Err(Rejection::OtherGame { .. }) => Fitness::OtherGame,
            };
            best.push(Tried { candidate, rank, time: files.time, role, fitness, bot });
            keep_least(&mut best, |it| (it.fitness, it.rank));
        }
        // A bot beside an archive that cannot be opened is the bot.
        let unopened = |it: &Tried<'_>| match &it.bot {
            Err(Rejection::Unopened(reason)) => Some(format!("{}: {reason}", it.candidate.file)),
            _ => None,
        };
        if best.iter().any(|it| it.bot.is_ok()) {
            *passed_over = passed_over.take().or_else(|| best.iter().find_map(unopened));
            best.retain(|it| unopened(it).is_none());
        }
        best
    }

    fn note(
        &self,
        Candidate { file, format, late, time, .. }: &Candidate,
        rivals: &[(String, Bot)],
        passed_over: Option<String>,
    ) -> Option<Note> {
        let is_later = |files: &&Files| files.found == 0 && *time > 0 && files.time > *time;
        // A teammate may well hand in only a report, but one student's next attempt takes the last one's place.
        let later = self.files.iter().filter(|_| self.owner.absorbed.is_none()).find(is_later);
        let later = later.and_then(|files| files.first_file.as_ref());
        let found = self.files.iter().map(|files| files.found).sum::<usize>()
            + usize::from(later.is_some());
        let passed_over =
            passed_over.or(later.map(|other| format!("{other}: it is later, but is no bot")));
        let late = self.candidates().find(|other| other.late && !late);
        let passed_over = passed_over.or(late.map(|other| format!("{}: it is late", other.file)));
        let script =
            self.candidates().find(|it| *format == Format::Wasm && it.format == Format::Python);
        let passed_over =
            passed_over.or(script.map(|it| format!("{}: a .wasm comes before a script", it.file)));
        let routine = (rivals.is_empty() && passed_over.is_none()).then_some(Routine::SeveralFiles);
        let left = match passed_over {
            _ if !rivals.is_empty() => {
                let others =
                    first_few(&Vec::from_iter(rivals.iter().map(|(file, _)| file.as_str())));
                others
                    + "; these bots differ, and nothing says which counts, so it needs a decision: keep one, or name it in the overrides"
            }
            Some(refused) => refused,
            None => first_few(&Vec::from_iter(
                self.candidates().map(|it| it.file.as_str()).filter(|other| *other != file),
            )),
        };
        (found > 1).then(|| Note {
            text: format!("of {found} files, took {file}, and not {left}"),
            routine,
        })
    }
}

fn keep_least<T, K: Ord>(items: &mut Vec<T>, key: impl Fn(&T) -> K) {
    if let Some(least) = items.iter().map(&key).min() {
        items.retain(|item| key(item) == least);
    }
}
