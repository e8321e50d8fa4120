//! One bot's grade, and one student's submission to an autograder.

use tank_arena::{Arena, Sandbox};
use tank_games::Seed;

use super::grader::Grader;
use super::{GradeReport, Status, host_failure};
use crate::class::{self, Entry};
use crate::contest::Contest;
use crate::copies::Comparer;
use crate::error::{Result, bail};
use crate::matches::Judgement;
use crate::progress::Progress;

pub struct BotRequest {
    pub entry: Entry,
    pub contest: Contest,
    pub seed: Seed,
    pub sandbox: Sandbox,
}

pub fn grade_bot(request: &BotRequest, progress: &dyn Progress) -> Result<GradeReport> {
    let BotRequest { entry, contest, seed, sandbox } = request;
    let arena = Arena::new(sandbox, contest.rules.clone())?;
    let own_game = || class::own_game(&arena, entry);
    let grader = Grader::new(&arena, contest.game.unwrap_or_else(own_game), seed, contest)?;
    Ok(grader.report(vec![grader.grade_one(entry, progress)?.0], Vec::new()))
}

#[derive(serde::Serialize)]
pub struct SubmissionReport {
    /// Has one grade.
    #[serde(flatten)]
    pub report: GradeReport,
    /// The example that the bot plays like, for the instructor alone.
    #[serde(skip)]
    pub likeness: Option<String>,
    /// For a bot that failed: matches on the public seed, which the student may see in full.
    #[serde(skip)]
    pub practice: Option<Judgement>,
}

/// The entry does not get to choose the game.
///
/// `graded` is shown the report as soon as it has its points, since the rest can take a slow bot long.
/// A submission that cannot be opened has a report, without points.
pub fn grade_submission(
    request: &BotRequest,
    progress: &dyn Progress,
    graded: impl FnOnce(&mut SubmissionReport),
) -> Result<SubmissionReport> {
    let BotRequest { entry, contest, seed, sandbox } = request;
    let (game, arena) =
        (contest.game.unwrap_or_default(), Arena::new(sandbox, contest.rules.clone())?);
    let grader = Grader::new(&arena, game, seed, contest)?;
    let (grades, mut bots) =
        grader.grade_all(std::slice::from_ref(entry), progress, |bot| Some(bot.clone()))?;
    if let Some(why) = host_failure::cause(&grades[0]) {
        bail!(host: [..grades[0].name.as_str()] " is {why}");
    }
    let has_failed = grades[0].lab.status == Status::Failed;
    let report = grader.report(grades, Vec::new());
    let mut submission = SubmissionReport { report, likeness: None, practice: None };
    graded(&mut submission);

    let Some(bot) = bots.pop().flatten() else { return Ok(submission) };
    let likeness = |comparer: Comparer<'_>| comparer.likeness(&comparer.sample(&bot).ok()?);
    submission.likeness = Comparer::new(&arena, game).ok().and_then(likeness);
    if has_failed {
        let practise = || grader.practise(&bot, false, progress);
        let practice =
            progress.step(grader.practice_matches().into(), "practice matches", practise);
        submission.practice = practice.ok().filter(|practice| !practice.causes.is_empty());
    }
    Ok(submission)
}
