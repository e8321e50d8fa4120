//! A whole class's grades, and the repeat of one row.

use tank_arena::{Arena, Sandbox};
use tank_games::{Game, Replay, Seed};

use super::flags::Inspector;
use super::grader::Grader;
use super::{Grade, GradeReport, KeptResults, extra_credit, feedback};
use crate::bots::Format;
use crate::class::{self, Class, Entry, SetPoints};
use crate::contest::{Contest, PRACTICE_SEED};
use crate::copies::SideBySide;
use crate::error::{Context, Result, ensure};
use crate::message::message;
use crate::progress::Progress;
use crate::text::counted;
use crate::tournament::Run;

pub struct ClassRequest<'a> {
    pub class: &'a Class,
    /// Earlier terms, whose bots are compared with the class and not graded.
    pub earlier: &'a [Class],
    pub contest: &'a Contest,
    pub seed: &'a Seed,
    /// A finished tournament, whose ranks give extra credit.
    pub run: Option<&'a Run>,
    pub wants_feedback: bool,
    /// With these, only what has changed since an earlier grading is played.
    pub kept: Option<&'a dyn KeptResults>,
    pub sandbox: &'a Sandbox,
}

impl ClassRequest<'_> {
    /// Everything is checked before the first match is played.
    fn prepare(&self, progress: &dyn Progress) -> Result<(Arena, Game)> {
        let ClassRequest { class, contest, .. } = *self;
        let (possible, endings) = (contest.rubric.possible(), Format::endings());
        ensure!(
            !class.entries.is_empty(),
            "{} holds no submissions; give a folder or a zip of {endings} files, or a course system's download",
            class.name
        );
        let decisions = class.entries.iter().map(|entry| &entry.decision);
        for SetPoints { name, points, .. } in
            decisions.flat_map(|set| set.points.iter().chain(set.member_points.values()))
        {
            ensure!(
                (0.0..=possible).contains(points),
                "the rubric has {possible} points, and an override gives {name} {points}; write them out of {possible}, whatever the gradebook's maximum is"
            );
        }
        if contest.late != Default::default() {
            class.check_lateness_is_known()?;
        }
        if contest.late.counts_days() {
            class.check_days_are_known()?;
        }
        if let Some(run) = self.run {
            class.disqualified(contest)?;
            extra_credit::check_ranked(run, &class.entries, progress)?;
            extra_credit::check_no_luck(run, class, contest)?;
        }
        let arena = Arena::new(self.sandbox, contest.rules.clone())?;
        let game = class::game_of(&arena, &class.entries, contest)?;
        Ok((arena, game))
    }
}

/// It writes nothing. [`GradeReport::of_person`] gives each person's points.
pub fn grade_class(request: &ClassRequest<'_>, progress: &dyn Progress) -> Result<GradeReport> {
    let (ClassRequest { class, contest, seed, .. }, (arena, game)) =
        (request, request.prepare(progress)?);
    let grader = Grader { kept: request.kept, ..Grader::new(&arena, game, seed, contest)? };
    if seed.as_str() == PRACTICE_SEED {
        progress.warn(message!(
            "this class is graded on the public seed, to which a bot can be fitted; for a secret one, leave out " [Seed]
        ));
    }
    let inspector = Inspector::new(&arena, game, request, progress)?;
    let (mut grades, looks) =
        grader.grade_all(&class.entries, progress, |bot| Some(inspector.look_at(bot)))?;
    super::host_failure::check_any_graded(&grades)?;
    request.run.map(|run| extra_credit::check_names(&grades, run)).transpose()?;
    let flags = inspector.flags(&Vec::from_iter(looks.into_iter().flatten()), progress);
    extra_credit::award(&mut grades, &Vec::from_iter(&class.entries), &grader, request)?;
    let (grades, entries): (_, Vec<&Entry>) =
        without_other_games(grades, class, game, progress)?.into_iter().unzip();
    let mut report = grader.report(grades, flags);
    for (at, entry) in entries.iter().enumerate() {
        report
            .people
            .extend(entry.members.iter().filter(|&&id| entry.counts_for(id)).map(|&id| (id, at)));
    }
    if request.wants_feedback {
        report.practices = feedback::practise_all(&grader, &entries, &report.grades, progress)?;
        report.feedback = feedback::write_all(class, &entries, &report);
    }
    Ok(report)
}

/// One row in full, as for an appeal.
pub fn grade_entry(
    request: &ClassRequest<'_>,
    entry: &Entry,
    progress: &dyn Progress,
) -> Result<GradeReport> {
    let (arena, game) = request.prepare(progress)?;
    let grader = Grader::new(&arena, game, request.seed, request.contest)?;
    let mut grades = vec![grader.grade_one(entry, progress)?.0];
    extra_credit::award(&mut grades, &[entry], &grader, request)?;
    Ok(grader.report(grades, Vec::new()))
}

/// Match `number` of an entry's lab.
pub fn replay_graded_match(
    request: &ClassRequest<'_>,
    entry: &Entry,
    number: u32,
) -> Result<Replay> {
    let (arena, game) = request.prepare(&())?;
    let lab = Grader::new(&arena, game, request.seed, request.contest)?.tasks.lab.pass_mark;
    let last = lab.matches - 1;
    ensure!(number <= last, invalid: [WatchedMatch] " must be from 0 to {last}");
    let bot =
        entry.choose(&arena, game).bot.with_context(|| format!("{} has no matches", entry.name))?;
    lab.series(&bot, request.seed).nth(number, arena.rules()).examine(&arena)
}

/// Two bots of a flag, beside the rest of the class. Nobody is graded, and the seed plays no part.
pub fn compare_entries(
    request: &ClassRequest<'_>,
    names: [&str; 2],
    progress: &dyn Progress,
) -> Result<SideBySide> {
    let (arena, game) = request.prepare(progress)?;
    Inspector::new(&arena, game, request, progress)?.side_by_side(
        &request.class.entries,
        names,
        progress,
    )
}

/// A folder may hold bots for several games, but a student who sent the wrong one needs a row.
fn without_other_games<'a>(
    grades: Vec<Grade>,
    class: &'a Class,
    game: Game,
    progress: &dyn Progress,
) -> Result<Vec<(Grade, &'a Entry)>> {
    let count = grades.iter().filter(|grade| grade.is_for_other_game()).count();
    let has_row = |(grade, entry): &(Grade, &Entry)| {
        let played = grade.challenges.iter().any(|task| task.reason.is_none());
        !grade.is_for_other_game() || played || entry.decision.sets_points() || !entry.is_loose
    };
    let rows = Vec::from_iter(grades.into_iter().zip(&class.entries).filter(has_row));
    ensure!(!rows.is_empty(), invalid: "none of the bots plays {game}; choose the game with " [Game]);
    if count > 0 {
        let bots = counted(count, "bot is", "bots are");
        let line = message!("{bots} for another game than {game}; " [Game] " chooses the game.");
        progress.note(line);
    }
    Ok(rows)
}
