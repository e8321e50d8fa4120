//! A whole class's grades, and the repeat of one row.

use std::path::PathBuf;

use tank_arena::{Arena, Options};
use tank_games::{Game, Replay, Seed};

use super::fill::Matching;
use super::flags::{Lookalikes, flags};
use super::grader::Grader;
use super::{Grade, GradeReport, extra_credit};
use crate::bots;
use crate::contest::{Contest, PRACTICE_SEED};
use crate::entries::{self, Entry};
use crate::error::{Context, Result, ensure};
use crate::lms::{Columns, Gradebook};
use crate::message::message;
use crate::progress::Progress;
use crate::text::{self, counted, printable};
use crate::tournament::Run;

pub struct ClassRequest {
    /// A folder or a zip.
    pub entries: PathBuf,
    pub contest: Contest,
    pub seed: Seed,
    pub gradebook: Option<GradebookRequest>,
    /// A finished tournament, whose ranks give extra credit.
    pub run: Option<PathBuf>,
    /// The one entry to grade, as for an appeal. No gradebook is filled then.
    pub only: Option<String>,
    pub options: Options,
}

pub struct GradebookRequest {
    pub export: PathBuf,
    pub columns: Columns,
}

/// Everything is read and checked before the first match is played.
struct Class<'a> {
    request: &'a ClassRequest,
    entries: Vec<Entry>,
    book: Option<(Gradebook, Matching)>,
    run: Option<Run>,
    arena: Arena,
    game: Game,
}

/// Writes nothing: the report holds the filled gradebook.
pub fn grade_class(request: &ClassRequest, progress: &dyn Progress) -> Result<GradeReport> {
    let class = Class::read(request, progress)?;
    let grader = class.grader()?;
    let mut report = match &request.only {
        Some(name) => {
            let mut grades = vec![grader.grade_one(class.entry(name)?, progress)?.0];
            class.complete(&mut grades);
            grader.report(grades, Vec::new())
        }
        None => class.grade_all(&grader, progress)?,
    };
    report.is_lateness_from_gradebook =
        class.book.as_ref().is_some_and(|(_, it)| !it.late.is_empty());
    Ok(report)
}

/// Match `number` of an entry's lab.
pub fn replay_graded_match(request: &ClassRequest, name: &str, number: u32) -> Result<Replay> {
    let class = Class::read(request, &())?;
    let (entry, grader) = (class.entry(name)?, class.grader()?);
    let (lab, arena) = (&grader.lab.pass_mark, &class.arena);
    let last = lab.matches - 1;
    ensure!(number <= last, invalid: [WatchedMatch] " must be from 0 to {last}");
    let bot = entry.pick(arena, class.game).bot;
    let bot = bot.with_context(|| format!("{} has no matches", entry.name))?;
    lab.series(&bot, &request.seed).nth(number, arena.rules()).record(arena)
}

impl<'a> Class<'a> {
    fn read(request: &'a ClassRequest, progress: &dyn Progress) -> Result<Self> {
        let ClassRequest { entries: path, contest, .. } = request;
        let entries = entries::read(path, contest.teams.as_deref())?;
        ensure!(
            !entries.is_empty(),
            "{} holds no submissions; give a folder or a zip of .wasm files, or a Canvas or Moodle download",
            path.display()
        );
        let open_run = |run| Run::open_checked(run, &request.options, path, progress);
        let run = request.run.as_deref().map(open_run).transpose()?;
        if let Some(run) = &run {
            contest.check_disqualified(entries.iter().map(|entry| entry.name.as_str()))?;
            extra_credit::check_ranked(run, &entries, progress)?;
        }
        let open = |GradebookRequest { export, columns }: &GradebookRequest| -> Result<_> {
            let book = Gradebook::read(export, columns)?;
            let matching = book.match_entries(&entries);
            let matching = matching.with_context(|| format!("cannot fill {}", export.display()))?;
            Ok((book, matching))
        };
        let book = request.gradebook.as_ref().map(open).transpose()?;
        let arena = bots::arena(&contest.rules, &request.options, Some(path))?;
        let game = contest.game.unwrap_or_else(|| entries::common_game(&arena, &entries));
        Ok(Class { request, entries, book, run, arena, game })
    }

    fn grader(&self) -> Result<Grader<'_>> {
        Grader::new(&self.arena, self.game, &self.request.seed, &self.request.contest)
    }

    fn grade_all(&self, grader: &Grader<'_>, progress: &dyn Progress) -> Result<GradeReport> {
        if grader.seed.as_str() == PRACTICE_SEED {
            progress.warn(message!(
                "this class is graded on the public default seed, to which a bot can be fitted; give a secret one with " [Seed]
            ));
        }
        let lookalikes = Lookalikes::new(&self.arena, self.game)?;
        let (mut grades, likenesses) =
            grader.grade_all(&self.entries, progress, |bot| lookalikes.of(bot))?;
        super::host_failure::check_any_graded(&grades)?;
        if let Some(run) = &self.run {
            extra_credit::check_names(&grades, run)?;
        }
        let flags = flags(&grades, &likenesses);
        self.complete(&mut grades);
        let mut report = grader.report(self.without_other_games(grades, progress)?, flags);
        if let Some((book, matching)) = &self.book {
            report.gradebook = Some(book.fill(matching, &report.grades, grader.possible)?);
        }
        Ok(report)
    }

    /// Adds what the run and the gradebook know.
    fn complete(&self, grades: &mut [Grade]) {
        if let Some(run) = &self.run {
            extra_credit::award_extra_credit(grades, self.game, run, &self.request.contest);
        }
        for grade in grades {
            grade.late |= self.book.as_ref().is_some_and(|(_, it)| it.late.contains(&grade.name));
        }
    }

    /// A folder may hold bots for several games, but a student who sent the wrong one needs a row.
    fn without_other_games(
        &self,
        grades: Vec<Grade>,
        progress: &dyn Progress,
    ) -> Result<Vec<Grade>> {
        let (game, count) = (self.game, grades.iter().filter(|it| it.is_for_other_game()).count());
        let has_row = |(grade, entry): &(Grade, &Entry)| {
            let played = grade.challenges.iter().any(|task| task.reason.is_none());
            !grade.is_for_other_game() || played || self.book.is_some() || !entry.people.is_empty()
        };
        let rows = grades.into_iter().zip(&self.entries).filter(has_row);
        let rows: Vec<Grade> = rows.map(|(grade, _)| grade).collect();
        ensure!(!rows.is_empty(), invalid: "none of the bots plays {game}; choose the game with " [Game]);
        if count > 0 {
            let bots = counted(count, "bot is", "bots are");
            let line =
                message!("{bots} for another game than {game}; " [Game] " chooses the game.");
            // One stray tank is enough to make tanks the game of a whole class of puzzle bots.
            if 2 * count > self.entries.len() { progress.warn(line) } else { progress.note(line) }
        }
        Ok(rows)
    }

    fn entry(&self, name: &str) -> Result<&Entry> {
        let name = text::composed(name);
        // A name with control codes is shown, and so typed, with them spelt out.
        let exact = self.entries.iter().find(|entry| entry.name == name);
        let shown = || self.entries.iter().find(|entry| printable(&entry.name) == name);
        exact.or_else(shown).with_context(|| {
            let meant = text::closest(&name, self.entries.iter().map(|entry| entry.name.as_str()));
            let hint =
                meant.map_or("write it as the grades do".into(), |n| format!("did you mean {n}?"));
            format!("there is no entry {name:?}; {hint}")
        })
    }
}
