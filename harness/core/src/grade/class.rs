//! A whole class's grades, and the repeat of one row.

use std::path::PathBuf;

use tank_arena::{Arena, Options};
use tank_games::{Game, Replay, Seed};

use super::fill::Matching;
use super::flags::{Inspector, Term};
use super::grader::Grader;
use super::{Grade, GradeReport, extra_credit, feedback};
use crate::bots;
use crate::contest::{Contest, PRACTICE_SEED};
use crate::copies::SideBySide;
use crate::entries::{self, Class, Entry};
use crate::error::{Context, Result, ensure};
use crate::files::lies_within;
use crate::lms::{Columns, Gradebook, Target};
use crate::message::message;
use crate::progress::Progress;
use crate::text::counted;
use crate::tournament::Run;

pub struct ClassRequest {
    /// A folder or a zip.
    pub entries: PathBuf,
    /// Folders or zips of earlier terms, whose bots are compared with the class and not graded.
    pub earlier: Vec<PathBuf>,
    pub contest: Contest,
    pub seed: Seed,
    pub gradebook: Option<GradebookRequest>,
    /// A finished tournament, whose ranks give extra credit.
    pub run: Option<PathBuf>,
    /// The one entry or student to grade, as for an appeal. No gradebook is filled then.
    pub only: Option<String>,
    pub wants_feedback: bool,
    pub options: Options,
}

pub struct GradebookRequest {
    pub export: PathBuf,
    pub columns: Columns,
}

/// Everything is read and checked before the first match is played.
struct Grading<'a> {
    request: &'a ClassRequest,
    class: Class,
    earlier: Vec<Term>,
    /// `None` too where only one row is wanted.
    book: Option<(Gradebook, Target, Matching)>,
    run: Option<Run>,
    arena: Arena,
    game: Game,
}

/// Writes nothing: the report holds the filled gradebook.
pub fn grade_class(request: &ClassRequest, progress: &dyn Progress) -> Result<GradeReport> {
    let grading = Grading::prepare(request, progress)?;
    let grader = grading.grader()?;
    let Some(name) = &request.only else { return grading.grade_all(&grader, progress) };
    let mut grades = vec![grader.grade_one(grading.class.find(name)?, progress)?.0];
    grading.add_extra_credit(&mut grades)?;
    Ok(grader.report(grades, Vec::new()))
}

/// Match `number` of an entry's lab.
pub fn replay_graded_match(request: &ClassRequest, name: &str, number: u32) -> Result<Replay> {
    let grading = Grading::prepare(request, &())?;
    let (entry, grader) = (grading.class.find(name)?, grading.grader()?);
    let (lab, arena) = (&grader.lab.pass_mark, &grading.arena);
    let last = lab.matches - 1;
    ensure!(number <= last, invalid: [WatchedMatch] " must be from 0 to {last}");
    let bot = entry.pick(arena, grading.game).bot;
    let bot = bot.with_context(|| format!("{} has no matches", entry.name))?;
    lab.series(&bot, &request.seed).nth(number, arena.rules()).examine(arena)
}

/// Two bots of a flag, beside the rest of the class. Nobody is graded, and the seed plays no part.
pub fn compare_entries(
    mut request: ClassRequest,
    names: [&str; 2],
    progress: &dyn Progress,
) -> Result<SideBySide> {
    // As for one row, a gradebook only tells who is who.
    request.only = Some(names[0].into());
    let Grading { class, earlier, arena, game, .. } = Grading::prepare(&request, progress)?;
    Inspector::new(&arena, game, &earlier, progress)?.side_by_side(&class.entries, names, progress)
}

impl<'a> Grading<'a> {
    fn prepare(request: &'a ClassRequest, progress: &dyn Progress) -> Result<Self> {
        let ClassRequest { entries: path, contest, .. } = request;
        let book = request.gradebook.as_ref().map(|it| Gradebook::read(&it.export)).transpose()?;
        let wanted =
            request.gradebook.as_ref().filter(|_| request.only.is_none()).map(|it| &it.columns);
        let target =
            book.as_ref().zip(wanted).map(|(book, wanted)| book.target(wanted)).transpose()?;
        let mut class = Class::read(path, contest.teams.as_deref(), book.as_ref(), progress)?;
        class.decide(contest, contest.rubric.possible(), progress)?;
        let entries = &class.entries;
        ensure!(
            !entries.is_empty(),
            "{} holds no submissions; give a folder or a zip of .py or .wasm files, or a Canvas or Moodle download",
            path.display()
        );
        let open_run = |run| Run::open_checked(run, &request.options, path, progress);
        let run = request.run.as_deref().map(open_run).transpose()?;
        if let Some(run) = &run {
            contest.check_disqualified(entries.iter().map(|entry| entry.name.as_str()))?;
            extra_credit::check_ranked(run, entries, progress)?;
        }
        let with_matching = |(book, target): (Gradebook, Target)| -> Result<_> {
            let matching = Matching::new(&book, &target, entries, run.is_some());
            let matching = matching.with_context(|| book.cannot_fill())?;
            Ok((book, target, matching))
        };
        let book = book.zip(target).map(with_matching).transpose()?;
        let earlier = request.earlier.iter().map(|term| Term::read(term, path, progress));
        let earlier = earlier.collect::<Result<_>>()?;
        // Earlier terms' folders are other people's files too.
        let mut options = request.options.clone();
        options.cache.take_if(|cache| request.earlier.iter().any(|it| lies_within(cache, it)));
        let arena = bots::arena(&contest.rules, &options, Some(path))?;
        let game = contest.game.unwrap_or_else(|| entries::common_game(&arena, entries));
        Ok(Grading { request, class, earlier, book, run, arena, game })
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
        let inspector = Inspector::new(&self.arena, self.game, &self.earlier, progress)?;
        let (mut grades, looks) =
            grader.grade_all(&self.class.entries, progress, |bot| Some(inspector.look_at(bot)))?;
        super::host_failure::check_any_graded(&grades)?;
        if let Some(run) = &self.run {
            extra_credit::check_names(&grades, run)?;
        }
        let flags = inspector.flags(&Vec::from_iter(looks.into_iter().flatten()), progress);
        self.add_extra_credit(&mut grades)?;
        self.run.iter().for_each(|run| extra_credit::warn_of_luck(&grades, run, progress));
        if self.request.contest.late != Default::default() && !grades.iter().any(|grade| grade.late)
        {
            progress.warn("no entry is marked late, so [late] changes nothing; a download tells lateness only by Canvas's file names or an English Moodle worksheet".into());
        }
        let mut report = grader.report(self.without_other_games(grades, progress)?, flags);
        if self.request.wants_feedback {
            let book = self.book.as_ref().map(|(book, target, matching)| (book, target, matching));
            report.feedback =
                feedback::write_all(grader, &self.class.entries, &report, book, progress)?;
        }
        if let Some((book, target, matching)) = &self.book {
            report.gradebook = Some(matching.fill(book, target, &report)?);
        }
        Ok(report)
    }

    fn add_extra_credit(&self, grades: &mut [Grade]) -> Result<()> {
        let Some(run) = &self.run else {
            // Only a rank still depends on which file counts.
            grades
                .iter_mut()
                .for_each(|it| it.needs_decision &= it.adjustments.set_points.is_none());
            return Ok(());
        };
        extra_credit::award_extra_credit(grades, self.game, run, &self.request.contest);
        let (entries, contest) = (&self.class.entries, &self.request.contest);
        extra_credit::check_none_late(grades, contest, run)?;
        extra_credit::check_follows_overrides(grades, entries, self.game, run, contest)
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
            !grade.is_for_other_game()
                || played
                || entry.decision.sets_points()
                || self.book.is_some()
                || entry.owner.upload.is_some()
                || entry.owner.absorbed.is_some()
        };
        let rows = grades.into_iter().zip(&self.class.entries).filter(has_row);
        let rows: Vec<Grade> = rows.map(|(grade, _)| grade).collect();
        ensure!(!rows.is_empty(), invalid: "none of the bots plays {game}; choose the game with " [Game]);
        if count > 0 {
            let bots = counted(count, "bot is", "bots are");
            let line =
                message!("{bots} for another game than {game}; " [Game] " chooses the game.");
            // One stray tank is enough to make tanks the game of a whole class of puzzle bots.
            if 2 * count > self.class.entries.len() {
                progress.warn(line)
            } else {
                progress.note(line)
            }
        }
        Ok(rows)
    }
}
