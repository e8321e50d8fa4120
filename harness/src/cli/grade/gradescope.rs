//! `--gradescope`: one student's submission, and a `results.json` whatever happens.

use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use serde_json::Value;
use tank_core::bots::Format;
use tank_core::class::Entry;
use tank_core::contest::seeds;
use tank_core::files::save;
use tank_core::grade::{self, BotRequest, SubmissionReport, explain, gradescope};
use tank_core::import;
use tank_core::text::{printable, printable_json};
use tank_games::Rules;

use super::{Args, Plan};
use crate::cli::progress::Terminal;
use crate::cli::{Verdict, destination, flags, output, source};

/// Gradescope stops a run after ten minutes, and scores it 0.
const DEFAULT_TIME_LIMIT_SECONDS: u32 = 480;

/// All that is written and printed of a submission.
struct Outcome {
    results: Value,
    document: Value,
    summary: String,
    likeness: Option<String>,
    /// An error if it has no points.
    verdict: Result<Verdict>,
}

pub(crate) fn run(args: &Args, results: &Path) -> Result<Verdict> {
    let write = |json: &Value| save(results, printable_json(&format!("{json:#}\n")).as_bytes());
    args.check_output(results, destination::RESULTS, None)?;
    // First, so that it stands if anything fails. An error may quote the seed, so it is not in there.
    write(&gradescope::not_graded())?;
    let seconds = args.course.time_limit.unwrap_or(DEFAULT_TIME_LIMIT_SECONDS);
    let Some(outcome) = grade_within(args, Duration::from_secs(seconds.into()))? else {
        write(&gradescope::out_of_time(seconds))?;
        bail!(
            "the submission is not graded: its verdict was still open after {seconds} seconds; \
            grade it without --gradescope, or give a higher --time-limit"
        );
    };
    write(&outcome.results)?;

    let flag = outcome.likeness.map(|likeness| format!("Flagged for a look: {likeness}"));
    if args.json {
        output::print_json(&outcome.document)?;
        flag.into_iter().for_each(output::note);
    } else {
        output::print(outcome.summary)?;
        flag.into_iter().try_for_each(output::print)?;
    }
    outcome.verdict
}

/// The most that is known when the time is up. Nothing can stop a match from outside, so the
/// grading has a thread of its own, which ends with the program.
fn grade_within(args: &Args, limit: Duration) -> Result<Option<Outcome>> {
    let (deadline, progress) = (Instant::now() + limit, Terminal::with_time_limit(limit));
    let (args, (sender, receiver)) = (args.clone(), mpsc::channel());
    let grading = std::thread::Builder::new()
        .spawn(move || grade(&args, &progress, |outcome| _ = sender.send(outcome)))
        .context("cannot start a thread")?;
    let mut latest = None;
    loop {
        match receiver.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
            Ok(outcome) => latest = Some(outcome),
            Err(RecvTimeoutError::Timeout) => return Ok(latest),
            Err(RecvTimeoutError::Disconnected) => {
                grading.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
                return Ok(latest);
            }
        }
    }
}

/// `tell` is given the points once they are known, and again with the advice.
fn grade(args: &Args, progress: &Terminal, tell: impl Fn(Outcome)) -> Result<()> {
    let plan = Plan::of(args)?;
    ensure!(
        plan.contest.seed.as_ref().is_some_and(|seed| !seeds::is_printed(seed)),
        "--gradescope needs a secret seed, in --seed or in the contest file; `harness autograder` makes one"
    );
    let path = plan.entries.as_ref().unwrap_or(&args.subject);
    let builtin = source::builtin(&path.to_string_lossy());
    let is_one_bot = plan.entries.is_none() && (path.is_file() || builtin.is_some());
    let request = BotRequest {
        entry: match builtin {
            Some(bot) => Entry::of_bot(&bot.name(), bot.read(plan.contest.game)?),
            None => import::submission(path),
        },
        contest: plan.contest.clone(),
        seed: plan.seed.clone(),
        sandbox: args.jobs.sandbox(&[path])?,
    };
    let outcome =
        |submission: &SubmissionReport| Outcome::of(submission, &plan.contest.rules, is_one_bot);
    let submission = grade::grade_submission(&request, progress, |submission| {
        plan.advise(&mut submission.report);
        tell(outcome(submission));
    })?;
    tell(outcome(&submission));
    Ok(())
}

impl Outcome {
    fn of(submission: &SubmissionReport, rules: &Rules, is_one_bot: bool) -> Self {
        let grade = &submission.report.grades[0];
        let mut document = serde_json::json!(submission);
        document["seed"] = Value::Null;
        Outcome {
            results: gradescope::results(submission, practice(submission, rules)),
            document,
            summary: match grade.points {
                Some(_) => format!("{}: {}", grade.lab.status.word(), explain::brief(&grade.lab)),
                None => explain::brief(&grade.lab),
            },
            likeness: submission.likeness.clone(),
            verdict: match grade.points {
                Some(_) => Ok((grade.lab.judgement.passed || !is_one_bot).into()),
                None => {
                    Err(anyhow::anyhow!("{} is {}", printable(&grade.file), grade.why_not_graded()))
                }
            },
        }
    }
}

fn practice(
    SubmissionReport { report, practice, .. }: &SubmissionReport,
    rules: &Rules,
) -> Vec<String> {
    let Some(judgement) = practice else { return Vec::new() };
    let file = Path::new(&report.grades[0].file);
    let script =
        file.file_name().filter(|_| Format::of_path(file).and_then(Format::language).is_some());
    let (bot, place) = match script {
        Some(name) => (flags::path_word(Path::new(name)), "folder"),
        None => (".".into(), "project"),
    };
    let mut lines = vec![
        String::new(),
        format!(
            "The graded matches are secret. Here are {} for practice; give the commands in your bot's {place}.",
            judgement.matches
        ),
    ];
    if *rules != Rules::default() {
        lines.push("This course has rules of its own, so add --contest and its rules file.".into());
    }
    lines.extend(explain::advice(judgement, report.game, |setup, _| {
        flags::match_command(setup, &bot, report.opponent.as_deref(), "")
    }));
    lines
}
