//! One bot's grade in full.

use anyhow::{Result, ensure};
use tank_core::bots::Source;
use tank_core::class::Entry;
use tank_core::grade::{self, BotRequest, Grade, GradeReport, Status, explain};
use tank_core::matches::MatchSetup;
use tank_core::outputs::save;
use tank_core::text::printable;

use super::Plan;
use crate::cli::flags::{match_command, path_word, shell_flag};
use crate::cli::output::{self, BAD, GOOD, styled};
use crate::cli::progress::Terminal;
use crate::cli::{Verdict, source};

pub(crate) fn run(plan: &Plan<'_>) -> Result<Verdict> {
    let (args, course) = (plan.args, &plan.args.course);
    ensure!(
        [&course.gradebook, &course.run, &course.teams, &course.overrides, &course.feedback]
            .iter()
            .all(|path| path.is_none())
            && course.only.is_none(),
        "--gradebook, --run, --teams, --overrides, --feedback and --only are for a class, but {} is one bot; give a folder or a .zip",
        args.subject.display()
    );
    ensure!(
        course.copies == Default::default(),
        "--earlier, --starter and --side-by-side are for a class, but {} is one bot; give a folder or a .zip",
        args.subject.display()
    );
    let bot = match args.subject.to_str() {
        Some(word) => source::find(word)?,
        None => Source::File(args.subject.clone()),
    };
    let entry = Entry::of_bot(&bot.name(), bot.read(plan.contest.game)?);
    let (contest, seed) = (plan.contest.clone(), plan.seed.clone());
    let request = BotRequest { entry, contest, seed, sandbox: args.jobs.sandbox(&[])? };
    let mut report = grade::grade_bot(&request, &Terminal::new())?;
    plan.advise(&mut report);

    let (word, rule_flags) = (path_word(&args.subject), args.rules.as_flags());
    if let Some(path) = &course.csv {
        let seed = shell_flag("seed", plan.seed.as_str());
        let again = format!("harness grade {word} {seed}{}{rule_flags}", args.matches.as_flag());
        save(path, &report.to_csv(|_| again.clone())?)?;
    }
    show(plan, &report, |setup, _| {
        match_command(setup, &word, report.opponent.as_deref(), &rule_flags)
    })
}

/// `watch` gives the command that shows a match of the lab.
pub(crate) fn show(
    plan: &Plan<'_>,
    report: &GradeReport,
    watch: impl Fn(&MatchSetup, u32) -> String,
) -> Result<Verdict> {
    let grade = &report.grades[0];
    if plan.args.json {
        output::print_json(report)?;
        return Ok(grade.lab.judgement.passed.into());
    }
    let mut lines = verdict(grade);
    lines.extend(grade.notes.iter().map(|note| format!("Note: {}.", printable(&note.text))));
    if grade.points.is_some()
        && (plan.entries.is_some() || plan.contest.rubric != Default::default())
    {
        lines.extend(points(report, grade));
    }
    let judgement = &grade.lab.judgement;
    if !judgement.causes.is_empty() {
        let title = if judgement.passed { "Not won" } else { "What to look at" };
        lines.push(format!("\n{}", styled(output::STRONG, title)));
        lines.extend(explain::advice(judgement, report.game, watch));
    }
    output::print(lines.join("\n"))?;
    Ok(judgement.passed.into())
}

fn verdict(grade: &Grade) -> Vec<String> {
    let (lab, name) = (&grade.lab, printable(&grade.name));
    let status =
        styled(if lab.judgement.passed { GOOD } else { BAD }, &lab.status.word().to_uppercase());
    let late = if grade.late { " It was handed in late." } else { "" };
    let headline = match lab.status {
        Status::Passed => format!("{name} can {}.", lab.goal),
        Status::Failed => format!("{name} cannot yet {}.", lab.goal),
        _ => format!("{}: {}.", printable(&grade.file), explain::brief(lab)),
    };
    [vec![format!("{status}  {headline}{late}")], explain::result(&lab.judgement)].concat()
}

fn points(report: &GradeReport, grade: &Grade) -> Vec<String> {
    let total =
        format!("\nPoints: {} of {}", grade.points.unwrap_or_default(), report.points_possible);
    [total]
        .into_iter()
        .chain(explain::points(report, grade))
        .chain(explain::extra_credit(grade))
        .collect()
}
