//! One bot's grade, and one student's submission to an autograder.

use tank_arena::Options;
use tank_games::Seed;

use super::grader::Grader;
use super::{GradeReport, Status, host_failure};
use crate::bots::{self, Source};
use crate::contest::Contest;
use crate::copies::Comparer;
use crate::entries::{self, Entry};
use crate::error::{Result, bail};
use crate::matches::Judgement;
use crate::progress::Progress;

pub struct BotRequest {
    pub bot: Source,
    pub contest: Contest,
    pub seed: Seed,
    pub options: Options,
}

pub fn grade_bot(request: &BotRequest, progress: &dyn Progress) -> Result<GradeReport> {
    let BotRequest { bot, contest, seed, options } = request;
    let entry = Entry::of_bot(&bot.name(), bot.read(contest.game)?);
    let arena = bots::arena(&contest.rules, options, None)?;
    let own_game = || entries::common_game(&arena, std::slice::from_ref(&entry));
    let grader = Grader::new(&arena, contest.game.unwrap_or_else(own_game), seed, contest)?;
    Ok(grader.report(vec![grader.grade_one(&entry, progress)?.0], Vec::new()))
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

/// The file may be a folder or a zip. It does not get to choose the game.
///
/// `graded` is shown the report as soon as it has its points, since the rest can take a slow bot long.
/// A submission that cannot be opened has a report, without points.
pub fn grade_submission(
    request: &BotRequest,
    progress: &dyn Progress,
    graded: impl FnOnce(&mut SubmissionReport),
) -> Result<SubmissionReport> {
    let BotRequest { bot: source, contest, seed, options } = request;
    let game = contest.game.unwrap_or_default();
    let (entry, folder) = match source {
        Source::Builtin(name) => (Entry::of_bot(name, source.read(Some(game))?), None),
        Source::File(path) => (entries::read_submission(path), Some(path.as_path())),
    };
    let arena = bots::arena(&contest.rules, options, folder)?;
    let mut grader = Grader::new(&arena, game, seed, contest)?;
    grader.may_guess = true;
    let (grades, mut bots) = grader.grade_all(&[entry], progress, |bot| Some(bot.clone()))?;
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
        submission.practice = practice.ok().filter(|it| !it.causes.is_empty());
    }
    Ok(submission)
}
