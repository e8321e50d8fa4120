//! Takes an entry through the rubric. A grade depends on that entry's files, the rules and the seed alone.

use std::path::Path;

use rayon::prelude::*;
use tank_arena::{Arena, Bot};
use tank_games::{Game, Seed};

use super::{Flag, Grade, GradeReport, KeptResults, Status, TaskResult, adjustments, kept};
use crate::bots::{self, Rejection, Source};
use crate::class::{Choice, Entry};
use crate::contest::{
    Challenge, Contest, Draws, Grading, Late, Opponent, PRACTICE_SEED, hundredths,
};
use crate::error::{Context, Result, ensure};
use crate::matches::{Judgement, PassMark};
use crate::progress::Progress;

/// Entries whose bots are in memory at once. Their matches share all the threads.
pub(super) const ENTRIES_AT_ONCE: usize = 8;
const PRACTICE_MATCHES: u32 = 100;
const TRIAL_MATCHES: u32 = 10;

pub(crate) struct Grader<'a> {
    pub arena: &'a Arena,
    pub seed: &'a Seed,
    pub tasks: Tasks,
    pub kept: Option<&'a dyn KeptResults>,
}

/// The rubric, with its opponents loaded.
#[derive(Clone)]
pub(crate) struct Tasks {
    admitted_points: f64,
    late: Late,
    pub lab: Task,
    challenges: Vec<Task>,
    pub possible: f64,
}

/// Gives a bot's result in the task of that number: 0 for the lab, and then the challenges.
pub(crate) type Judge<'a> = &'a dyn Fn(usize, &Bot) -> Result<Judgement>;

/// A line of the rubric that is played for.
#[derive(Clone)]
pub(crate) struct Task {
    pub pass_mark: PassMark,
    pub points: f64,
}

impl Task {
    fn of(arena: &Arena, challenge: &Challenge, lab_game: Game, grading: &Grading) -> Result<Self> {
        let game = challenge.game.map_or(lab_game, |game| game.0);
        ensure!(
            !game.is_solo()
                || (challenge.opponent.is_none()
                    && challenge.matches.is_none()
                    && challenge.draws.is_none()),
            "Snark has no opponent, and one hunt for each cell; leave out opponent and matches, and draws"
        );
        let opponent = match &challenge.opponent {
            None => bots::opponent(arena, game, bots::RANDOM)?,
            Some(Opponent::Builtin(name)) => bots::opponent(arena, game, name)?,
            Some(Opponent::File(path)) => {
                let bot = bots::load_all(arena, &[Source::File(path.clone())], Some(game))?.1.pop();
                bot.iter().try_for_each(|bot| check_opponent(arena, game, bot, path))?;
                bot
            }
        };
        let mut pass_mark = PassMark::against(arena, game, opponent, grading);
        pass_mark.draws_count_half = challenge.draws == Some(Draws::Half);
        pass_mark.matches = challenge.matches.map_or(pass_mark.matches, |matches| matches.0);
        pass_mark.percent = challenge.percent.map_or(pass_mark.percent, |percent| percent.0);
        Ok(Task { pass_mark, points: challenge.points.0 })
    }
}

/// One that crashes would give its points to everybody.
fn check_opponent(arena: &Arena, game: Game, bot: &Bot, path: &Path) -> Result<()> {
    let trial =
        PassMark { matches: TRIAL_MATCHES, ..PassMark::lab(arena, game, &Grading::default())? };
    let Judgement { faults, .. } = trial.judge(arena, bot, &Seed::new(PRACTICE_SEED), &())?;
    ensure!(
        2 * faults < TRIAL_MATCHES,
        "{} faults in {faults} of {TRIAL_MATCHES} trial matches, so any bot would defeat it; see why with `harness match`",
        path.display()
    );
    Ok(())
}

impl Tasks {
    pub(crate) fn new(arena: &Arena, game: Game, contest: &Contest) -> Result<Self> {
        let (rubric, grading) = (&contest.rubric, &contest.grading);
        let possible = rubric.possible();
        ensure!(possible > 0.0, "the rubric gives no points; set admitted or passed above 0");
        let task = |(at, challenge): (usize, _)| {
            Task::of(arena, challenge, game, grading)
                .with_context(|| format!("cannot use challenge {} of the rubric", at + 1))
        };
        let challenges = rubric.challenges.iter().enumerate().map(task).collect::<Result<_>>()?;
        let lab = Task { pass_mark: PassMark::lab(arena, game, grading)?, points: rubric.passed.0 };
        Ok(Tasks {
            admitted_points: rubric.admitted.0,
            late: contest.late,
            lab,
            challenges,
            possible,
        })
    }

    /// The lab's first.
    /// Each line of the rubric, with its points.
    pub(crate) fn in_words(&self, rules: &tank_games::Rules) -> Vec<(f64, String)> {
        let line = |Task { pass_mark, points }: &Task| {
            (*points, format!("{}: {}", pass_mark.goal(), pass_mark.in_words(rules)))
        };
        let played = [&self.lab].into_iter().chain(&self.challenges).map(line);
        [(self.admitted_points, "hand in a bot that can play".into())]
            .into_iter()
            .chain(played)
            .collect()
    }

    pub(crate) fn pass_marks(&self) -> impl Iterator<Item = &PassMark> {
        [&self.lab].into_iter().chain(&self.challenges).map(|task| &task.pass_mark)
    }
}

impl<'a> Grader<'a> {
    pub(crate) fn new(
        arena: &'a Arena,
        game: Game,
        seed: &'a Seed,
        contest: &Contest,
    ) -> Result<Self> {
        Ok(Grader { arena, seed, tasks: Tasks::new(arena, game, contest)?, kept: None })
    }

    pub(crate) fn game(&self) -> Game {
        self.tasks.lab.pass_mark.game
    }

    fn matches_an_entry(&self) -> u64 {
        self.tasks.pass_marks().map(|mark| u64::from(mark.matches)).sum()
    }

    pub(crate) fn report(&self, grades: Vec<Grade>, flags: Vec<Flag>) -> GradeReport {
        let lab = &self.tasks.lab.pass_mark;
        GradeReport {
            game: self.game(),
            seed: self.seed.clone(),
            points_possible: self.tasks.possible,
            grades,
            flags,
            people: Default::default(),
            feedback: Vec::new(),
            practices: Vec::new(),
            admitted_points: self.tasks.admitted_points,
            opponent: lab.opponent.as_ref().map(|bot| bot.name().into()),
            matches: lab.matches,
            wins_needed: lab.wins_needed(self.arena.rules()),
        }
    }

    /// One entry alone, which must get points. Also gives the bot that played the lab.
    pub(crate) fn grade_one(
        &self,
        entry: &Entry,
        progress: &dyn Progress,
    ) -> Result<(Grade, Option<Bot>)> {
        let (mut grade, bot) =
            progress.step(self.matches_an_entry(), "matches", || self.grade(entry, progress))?;
        let (name, why) = (&grade.name, grade.why_not_graded());
        ensure!(grade.points.is_some() || grade.needs_decision, host: "{name} is {why}");
        if let Some(bot) = &bot {
            self.tasks.lab.pass_mark.advise(
                self.arena,
                bot,
                self.seed,
                &mut grade.lab.judgement,
            )?;
        }
        Ok((grade, bot))
    }

    /// Some matches of the lab on the public seed, which a student may see in full. They come
    /// with advice if the bot did not pass the graded ones.
    pub(crate) fn practise(
        &self,
        bot: &Bot,
        has_passed: bool,
        progress: &dyn Progress,
    ) -> Result<Judgement> {
        let few = PassMark { matches: self.practice_matches(), ..self.tasks.lab.pass_mark.clone() };
        let seed = Seed::new(PRACTICE_SEED);
        let mut practice = Judgement {
            passed: has_passed,
            ..kept::judge(self.kept, &few, (self.arena, &seed), bot, progress)?
        };
        few.advise(self.arena, bot, &seed, &mut practice)?;
        Ok(practice)
    }

    pub(crate) fn practice_matches(&self) -> u32 {
        if self.game().is_solo() { self.tasks.lab.pass_mark.matches } else { PRACTICE_MATCHES }
    }

    /// It fails only if it is cancelled.
    fn grade(&self, entry: &Entry, progress: &dyn Progress) -> Result<(Grade, Option<Bot>)> {
        let marks = Vec::from_iter(self.tasks.pass_marks());
        let judge = |task: usize, bot: &Bot| {
            kept::judge(self.kept, marks[task], (self.arena, self.seed), bot, progress)
        };
        self.grade_by(entry, &judge, progress)
    }

    pub(crate) fn grade_by(
        &self,
        entry: &Entry,
        judge: Judge<'_>,
        progress: &dyn Progress,
    ) -> Result<(Grade, Option<Bot>)> {
        let choice = entry.choose(self.arena, self.game());
        let lab = self.tasks.lab.attempt(&choice, |bot| judge(0, bot), progress);
        let challenge = |(number, task): (usize, &Task)| {
            let game = task.pass_mark.game;
            let other = (game != self.game()).then(|| entry.choose(self.arena, game));
            task.attempt(other.as_ref().unwrap_or(&choice), |bot| judge(number, bot), progress)
        };
        let challenges: Vec<TaskResult> =
            (1..).zip(&self.tasks.challenges).map(challenge).collect();
        progress.go_on()?;
        let tasks = || challenges.iter().chain([&lab]);
        let earned: f64 = tasks().map(TaskResult::earned).sum();
        let admitted = if choice.bot.is_ok() { self.tasks.admitted_points } else { 0.0 };
        let is_graded = tasks().all(|task| !task.has_no_result());
        let notes = choice.notes;
        let needs_decision =
            !choice.rivals.is_empty() || tasks().any(|task| task.status == Status::Undecided);
        let mut grade = Grade {
            entry: entry.id,
            name: entry.name.clone(),
            points: is_graded.then(|| hundredths(admitted + earned)),
            lab,
            challenges,
            rank: None,
            extra_credit: None,
            late: choice.late,
            file: choice.file,
            sha256: choice.bot.as_ref().ok().map(|bot| bot.id().sha256.clone()),
            notes,
            needs_decision,
            rival_files: choice.rivals.into_iter().map(|(file, _)| file).collect(),
            adjustments: Default::default(),
        };
        adjustments::apply(&mut grade, entry, self.tasks.late);
        Ok((grade, choice.bot.ok()))
    }

    /// In the order of the entries, each with what `look_at` made of its bot.
    pub(crate) fn grade_all<T: Send>(
        &self,
        entries: &[Entry],
        progress: &dyn Progress,
        look_at: impl Fn(&Bot) -> Option<T> + Sync,
    ) -> Result<(Vec<Grade>, Vec<Option<T>>)> {
        let grade_one = |entry| {
            let (grade, bot) = self.grade(entry, progress)?;
            Ok((grade, bot.and_then(|bot| look_at(&bot))))
        };
        let grade_some = |some| {
            self.arena.in_parallel(|| <[Entry]>::par_iter(some).map(grade_one).collect::<Vec<_>>())
        };
        let total = self.matches_an_entry() * entries.len() as u64;
        progress.step(total, "matches", || {
            entries.chunks(ENTRIES_AT_ONCE).flat_map(grade_some).collect()
        })
    }
}

impl Task {
    fn attempt(
        &self,
        choice: &Choice,
        judge: impl Fn(&Bot) -> Result<Judgement>,
        progress: &dyn Progress,
    ) -> TaskResult {
        let pass_mark = &self.pass_mark;
        let judge = |bot: &Bot| judge(bot).map_err(Rejection::not_graded);
        let result = |judgement, status, reason, rejection| TaskResult {
            judgement,
            status,
            reason,
            goal: pass_mark.goal(),
            worth: self.points,
            rejection,
        };
        if let Some(doubt) = &choice.doubt {
            progress.advance(pass_mark.matches.into());
            let reason = format!(
                "undecided: {doubt}; in the overrides, set the points, or name the file to let it count"
            );
            return result(Judgement::default(), Status::Undecided, Some(reason), None);
        }
        let judged = choice.bot.as_ref().map_err(Clone::clone).and_then(judge).and_then(|own| {
            let mut rivals = choice.rivals.iter();
            let differs = |(file, bot): &(String, Bot)| {
                judge(bot)
                    .map(|other| (other.passed != own.passed).then(|| file.clone()))
                    .transpose()
            };
            Ok((rivals.find_map(differs).transpose()?, own))
        });
        match judged {
            Ok((None, own)) if own.passed => result(own, Status::Passed, None, None),
            Ok((None, own)) => result(own, Status::Failed, None, None),
            Ok((Some(rival), own)) => {
                let [yes, no] =
                    if own.passed { [&choice.file, &rival] } else { [&rival, &choice.file] };
                let reason = format!(
                    "undecided: {yes} can {}, and {no} cannot; keep one, or name it in the overrides, and grade again",
                    pass_mark.goal()
                );
                result(Judgement::default(), Status::Undecided, Some(reason), None)
            }
            Err(rejection) => {
                progress.advance(if choice.bot.is_err() { pass_mark.matches.into() } else { 0 });
                let status =
                    if rejection.is_not_graded() { Status::NotGraded } else { Status::Refused };
                result(Judgement::default(), status, Some(rejection.to_string()), Some(rejection))
            }
        }
    }
}
