//! One bot's grade in full.

use anyhow::{Result, ensure};
use tank_arena::Bot;

use super::{Plan, document, path_word, save};
use crate::bots::Source;
use crate::cli::Verdict;
use crate::cli::output::{self, BAD, GOOD, styled};
use crate::entries::{self, Entry};
use crate::grade::{self, Grade, Grader, Status, account};
use crate::text::{printable, shell_flag};

pub fn run(plan: &Plan<'_>) -> Result<Verdict> {
    let (args, course) = (plan.args, &plan.args.course);
    ensure!(
        [&course.gradebook, &course.run, &course.teams].iter().all(|path| path.is_none())
            && course.only.is_none(),
        "--gradebook, --run, --teams and --only are for a class, but {} is one bot; give a folder or a .zip",
        args.subject.display()
    );
    let source = match args.subject.to_str() {
        Some(word) => crate::cli::setup::source(word)?,
        None => Source::File(args.subject.clone()),
    };
    let entry = Entry::of_bot(&source.name(), source.read(plan.contest.game)?);
    let arena = plan.arena(None)?;
    let own_game = || entries::common_game(&arena, std::slice::from_ref(&entry));
    let grader = plan.grader(&arena, plan.contest.game.unwrap_or_else(own_game))?;
    let (grade, bot) = play(&grader, &entry);

    let (word, rule_flags) = (path_word(&args.subject), args.rules.as_flags());
    if let Some(path) = &course.csv {
        let seed = shell_flag("seed", plan.seed.as_str());
        let again = format!("harness grade {word} {seed}{}{rule_flags}", args.matches.as_flag());
        save(path, &grade::csv(std::slice::from_ref(&grade), &[], |_| again.clone())?)?;
    }
    show(plan, &grader, &grade, bot.as_ref(), |bot, number| {
        let game = grader.lab.standard.series(bot, grader.seed).nth(number, arena.rules());
        account::match_command(&game, &word, &rule_flags)
    })
}

pub fn play(grader: &Grader<'_>, entry: &Entry) -> (Grade, Option<Bot>) {
    let progress = output::progress(grader.matches_an_entry(), "matches");
    grader.grade(entry, &|matches| progress.inc(matches))
}

/// `watch` gives the command that shows a match of the lab.
pub fn show(
    plan: &Plan<'_>,
    grader: &Grader<'_>,
    grade: &Grade,
    bot: Option<&Bot>,
    watch: impl Fn(&Bot, u32) -> String,
) -> Result<Verdict> {
    ensure!(grade.points.is_some(), "{} is {}", grade.name, grade.why_not_graded());
    if plan.args.json {
        output::print_json(&document(grader, std::slice::from_ref(grade), &[]))?;
        return Ok(grade.lab.judgement.passed.into());
    }
    let mut lines = verdict(grade);
    lines.extend(grade.notes.iter().map(|note| format!("Note: {}.", printable(note))));
    if plan.entries.is_some() || plan.contest.rubric != Default::default() {
        lines.extend(points(grader, grade));
    }
    let judgement = &grade.lab.judgement;
    if let Some(bot) = bot.filter(|_| !judgement.setbacks.is_empty()) {
        let title = if judgement.passed { "Not won" } else { "What to look at" };
        lines.push(format!("\n{}", styled(output::STRONG, title)));
        lines.extend(account::advice(judgement, grader.game(), |number| watch(bot, number)));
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
        _ => format!("{}: {}.", printable(&grade.file), account::brief(lab)),
    };
    [vec![format!("{status}  {headline}{late}")], account::result(&lab.judgement)].concat()
}

fn points(grader: &Grader<'_>, grade: &Grade) -> Vec<String> {
    let line = |earned: f64, most: f64, what: &str| format!("  {earned:>5} of {most:<5} {what}");
    let admitted = if grade.sha256.is_some() { grader.admitted_points } else { 0.0 };
    let mut lines = vec![
        format!("\nPoints: {} of {}", grade.points.unwrap_or_default(), grader.possible),
        line(admitted, grader.admitted_points, "be admitted"),
        line(grader.lab.points_for(&grade.lab), grader.lab.points, &grade.lab.goal),
    ];
    for (task, attempt) in grader.challenges.iter().zip(&grade.challenges) {
        let what = format!("{} ({})", attempt.goal, account::brief(attempt));
        lines.push(line(task.points_for(attempt), task.points, &what));
    }
    let rank = grade.rank.map_or("not ranked".into(), |rank| format!("rank {rank}"));
    lines.extend(grade.extra_credit.map(|extra| format!("Extra credit: {extra} ({rank})")));
    lines
}
