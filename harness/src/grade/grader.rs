//! Takes an entry through the rubric. A grade depends on that entry's files, the rules and the seed alone.

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;
use serde::Serialize;
use tank_arena::{Arena, Bot};
use tank_games::{Game, Seed};

use super::rubric::Challenge;
use super::{Judgement, Standard, hundredths, judge};
use crate::bots;
use crate::contest::{Contest, Grading};
use crate::entries::{Entry, Pick, Problem, Trouble};

/// Entries whose bots are in memory at once. Their matches share all the threads.
const ENTRIES_AT_ONCE: usize = 8;

pub struct Grader<'a> {
    pub arena: &'a Arena,
    pub seed: &'a Seed,
    pub admitted_points: f64,
    pub lab: Task,
    pub challenges: Vec<Task>,
    pub possible: f64,
}

/// A line of the rubric that is played for.
pub struct Task {
    pub standard: Standard,
    pub points: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    Passed,
    Failed,
    Refused,
    NotGraded,
}

/// How an entry did at one [`Task`].
#[derive(Clone, Debug, Serialize)]
pub struct Attempt {
    /// All zeros if it did not play.
    #[serde(flatten)]
    pub judgement: Judgement,
    pub status: Status,
    /// Why it did not play.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    pub goal: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct Grade {
    pub name: String,
    #[serde(flatten)]
    pub lab: Attempt,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub challenges: Vec<Attempt>,
    /// `None` if the host failed.
    pub points: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rank: Option<usize>,
    /// `None` without a run to take ranks from.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub extra_credit: Option<f64>,
    pub late: bool,
    pub file: String,
    pub sha256: Option<String>,
    pub notes: Vec<String>,
    /// Its files are bots, but none plays the lab's game.
    #[serde(skip)]
    pub is_for_other_game: bool,
}

impl Status {
    pub fn word(self) -> &'static str {
        match self {
            Status::Passed => "passed",
            Status::Failed => "failed",
            Status::Refused => "refused",
            Status::NotGraded => "not graded",
        }
    }
}

impl Grade {
    pub fn why_not_graded(&self) -> &str {
        let mut attempts = std::iter::once(&self.lab).chain(&self.challenges);
        let failure = attempts.find(|attempt| attempt.status == Status::NotGraded);
        failure.and_then(|attempt| attempt.reason.as_deref()).unwrap_or_default()
    }
}

impl Task {
    fn of(arena: &Arena, challenge: &Challenge, lab_game: Game, grading: &Grading) -> Result<Self> {
        let game = challenge.game.map_or(lab_game, |game| game.0);
        ensure!(
            game != Game::Snark || (challenge.opponent.is_none() && challenge.matches.is_none()),
            "Snark has no opponent, and one hunt for each cell; leave out opponent and matches"
        );
        let opponent = challenge.opponent.as_ref().map_or(bots::RANDOM, |name| &name.0);
        let mut standard = Standard::against(arena, game, opponent, grading)?;
        standard.matches = challenge.matches.map_or(standard.matches, |matches| matches.0);
        standard.percent = challenge.percent.map_or(standard.percent, |percent| percent.0);
        Ok(Task { standard, points: challenge.points.0 })
    }

    pub fn points_for(&self, attempt: &Attempt) -> f64 {
        if attempt.judgement.passed { self.points } else { 0.0 }
    }
}

impl<'a> Grader<'a> {
    pub fn new(arena: &'a Arena, game: Game, seed: &'a Seed, contest: &Contest) -> Result<Self> {
        let (rubric, grading) = (&contest.rubric, &contest.grading);
        let possible = rubric.possible();
        ensure!(possible > 0.0, "the rubric gives no points; set admitted or passed above 0");
        let task = |(at, challenge): (usize, _)| {
            Task::of(arena, challenge, game, grading)
                .with_context(|| format!("cannot use challenge {} of the rubric", at + 1))
        };
        let challenges = rubric.challenges.iter().enumerate().map(task).collect::<Result<_>>()?;
        let lab = Task { standard: Standard::lab(arena, game, grading)?, points: rubric.passed.0 };
        Ok(Grader { arena, seed, admitted_points: rubric.admitted.0, lab, challenges, possible })
    }

    pub fn game(&self) -> Game {
        self.lab.standard.game
    }

    pub fn matches_an_entry(&self) -> u64 {
        let tasks = self.challenges.iter().chain([&self.lab]);
        tasks.map(|task| u64::from(task.standard.matches)).sum()
    }

    /// Also gives the bot that played the lab. `advance` is told of matches as they are done with.
    pub fn grade(&self, entry: &Entry, advance: &(impl Fn(u64) + Sync)) -> (Grade, Option<Bot>) {
        let pick = entry.pick(self.arena, self.game());
        let lab = self.attempt(&self.lab, &pick, advance);
        let challenge = |task: &Task| {
            let game = task.standard.game;
            let other = (game != self.game()).then(|| entry.pick(self.arena, game));
            self.attempt(task, other.as_ref().unwrap_or(&pick), advance)
        };
        let challenges: Vec<Attempt> = self.challenges.iter().map(challenge).collect();
        let tasks = || self.challenges.iter().zip(&challenges).chain([(&self.lab, &lab)]);
        let earned: f64 = tasks().map(|(task, attempt)| task.points_for(attempt)).sum();
        let admitted = if pick.bot.is_ok() { self.admitted_points } else { 0.0 };
        let is_graded = tasks().all(|(_, attempt)| attempt.status != Status::NotGraded);
        let notes = entry.notes(&pick);
        let grade = Grade {
            name: entry.name.clone(),
            points: is_graded.then(|| hundredths(admitted + earned)),
            lab,
            challenges,
            rank: None,
            extra_credit: None,
            late: pick.late,
            file: pick.file,
            sha256: pick.bot.as_ref().ok().map(|bot| bot.id().sha256.clone()),
            notes,
            is_for_other_game: matches!(pick.bot, Err(Problem { trouble: Trouble::OtherGame, .. })),
        };
        (grade, pick.bot.ok())
    }

    /// In the order of the entries, each with what `look_at` made of its bot.
    pub fn grade_all<T: Send>(
        &self,
        entries: &[Entry],
        advance: impl Fn(u64) + Sync,
        look_at: impl Fn(&Bot) -> Option<T> + Sync,
    ) -> (Vec<Grade>, Vec<Option<T>>) {
        let grade_one = |entry| {
            let (grade, bot) = self.grade(entry, &advance);
            (grade, bot.and_then(|bot| look_at(&bot)))
        };
        let grade_some = |some| {
            self.arena.in_parallel(|| <[Entry]>::par_iter(some).map(grade_one).collect::<Vec<_>>())
        };
        entries.chunks(ENTRIES_AT_ONCE).flat_map(grade_some).unzip()
    }

    fn attempt(&self, task: &Task, pick: &Pick, advance: &(impl Fn(u64) + Sync)) -> Attempt {
        let (standard, goal) = (&task.standard, task.standard.goal());
        let judged = pick.bot.as_ref().map_err(Clone::clone).and_then(|bot| {
            judge(self.arena, standard, bot, self.seed, || advance(1)).map_err(Problem::not_graded)
        });
        match judged {
            Ok(judgement) => {
                let status = if judgement.passed { Status::Passed } else { Status::Failed };
                Attempt { judgement, status, reason: None, goal }
            }
            Err(Problem { trouble, reason }) => {
                advance(standard.matches.into());
                let is_ours = trouble == Trouble::NotGraded;
                let status = if is_ours { Status::NotGraded } else { Status::Refused };
                Attempt { judgement: Judgement::default(), status, reason: Some(reason), goal }
            }
        }
    }
}
