//! `--gradescope`: one student's submission, and a `results.json` whatever happens.

use std::path::Path;

use anyhow::Result;
use serde_json::Value;
use tank_core::bots::Source;
use tank_core::contest::PRACTICE_SEED;
use tank_core::files::save;
use tank_core::grade::{self, BotRequest, SubmissionReport, explain, gradescope};
use tank_core::text::printable_json;
use tank_games::Rules;

use super::{Args, Plan};
use crate::cli::progress::Terminal;
use crate::cli::{Verdict, destination, flags, output, source};

pub(crate) fn run(args: &Args, results: &Path) -> Result<Verdict> {
    let write = |json: &Value| save(results, printable_json(&format!("{json:#}\n")).as_bytes());
    args.check_output(results, destination::RESULTS, None)?;
    // First, so that it stands if anything fails. An error may quote the seed, so it is not in there.
    write(&gradescope::not_graded())?;
    let plan = Plan::of(args)?;
    if plan.seed.as_str() == PRACTICE_SEED {
        output::warn("this is graded on the public default seed; give a secret one with --seed");
    }
    let path = plan.entries.as_ref().unwrap_or(&args.subject);
    let builtin = source::builtin(&path.to_string_lossy());
    let is_one_bot = plan.entries.is_none() && (path.is_file() || builtin.is_some());
    let request = BotRequest {
        bot: builtin.unwrap_or_else(|| Source::File(path.clone())),
        contest: plan.contest.clone(),
        seed: plan.seed.clone(),
        options: args.jobs.options()?,
    };
    let mut submission = grade::grade_submission(&request, &Terminal::new())?;
    plan.advise(&mut submission.report);
    write(&gradescope::results(&submission, practice(&submission, &plan.contest.rules)))?;

    let grade = &submission.report.grades[0];
    if args.json {
        let mut document = serde_json::to_value(&submission)?;
        document["seed"] = Value::Null;
        output::print_json(&document)?;
    } else {
        output::print(format!("{}: {}", grade.lab.status.word(), explain::brief(&grade.lab)))?;
    }

    Ok((grade.lab.judgement.passed || !is_one_bot).into())
}

fn practice(
    SubmissionReport { report, practice, .. }: &SubmissionReport,
    rules: &Rules,
) -> Vec<String> {
    let Some(judgement) = practice else { return Vec::new() };
    let mut lines = vec![
        String::new(),
        format!(
            "The graded matches are secret. Here are {} for practice; give the commands in your bot's project.",
            judgement.matches
        ),
    ];
    if *rules != Rules::default() {
        lines.push("This course has rules of its own, so add --contest and its rules file.".into());
    }
    lines.extend(explain::advice(judgement, report.game, |setup, _| {
        flags::match_command(setup, ".", report.opponent.as_deref(), "")
    }));
    lines
}
