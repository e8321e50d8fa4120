//! A whole class's grades, and the repeat of one row.

use std::path::Path;

use anyhow::Result;
use tank_core::files::save;
use tank_core::grade::{self, ClassRequest, GradeReport, GradebookRequest};
use tank_core::lms::Columns;
use tank_core::text::{counted, first_few};

use super::gradebook::Destinations;
use super::{Plan, one, report};
use crate::cli::flags::{path_word, shell_flag};
use crate::cli::progress::{Terminal, while_busy};
use crate::cli::{Verdict, output, watch};

pub(crate) fn run(plan: &Plan<'_>, path: &Path) -> Result<Verdict> {
    if path.join(crate::project::MANIFEST).is_file() {
        output::warn(format!(
            "{} is a bot project, and is not built for this; to grade its code, go into it and run: harness grade .",
            path.display()
        ));
    }
    let course = &plan.args.course;
    let destinations = Destinations::of(plan)?;
    let (lab, extra) = (course.column.clone(), course.extra_column.clone());
    let columns = Columns { lab, extra, extra_only: course.extra_only };
    let request = ClassRequest {
        entries: path.into(),
        earlier: course.copies.earlier.clone(),
        contest: plan.contest.clone(),
        seed: plan.seed.clone(),
        gradebook: course.gradebook.clone().map(|export| GradebookRequest { export, columns }),
        run: course.run.clone(),
        only: course.only.clone(),
        options: plan.args.jobs.options()?,
    };
    if let [a, b] = &course.copies.side_by_side[..] {
        return super::copies::side_by_side(plan, request, [a, b]).map(|()| Verdict::Yes);
    }
    if let (Some(name), Some(number)) = (&course.only, course.watch) {
        let replay = while_busy("Playing", || grade::replay_graded_match(&request, name, number))?;
        output::print(tank_core::report::summary(&replay))?;
        watch::open(&replay)?;
        return Ok(Verdict::Yes);
    }
    let mut report = grade::grade_class(&request, &Terminal::new())?;
    plan.advise(&mut report);
    let first_row = appeal(plan, &report, &report.grades[0].name);
    if course.only.is_some() {
        return one::show(plan, &report, |_, number| format!("{first_row} --watch {number}"));
    }

    if plan.args.json {
        output::print_json(&report)?;
    } else {
        output::print(report::class(plan, &report))?;
        output::print(format!(
            "\nTo repeat a row for an appeal, put its name last:\n  {first_row}"
        ))?;
    }
    for grade in
        report.grades.iter().filter(|grade| grade.points.is_none() && !grade.needs_decision)
    {
        let (name, why) = (&grade.name, grade.why_not_graded());
        output::warn(format!("{name} has no points, not even 0; it is {why}"));
    }
    let undecided = report.grades.iter().filter(|grade| grade.needs_decision);
    if let names @ [_, ..] = &Vec::from_iter(undecided.map(|grade| &grade.name))[..] {
        let (count, names) = (counted(names.len(), "row needs", "rows need"), first_few(names));
        output::warn(format!("{count} a decision on which file counts: {names}"));
    }
    if let (Some(destinations), Some(filled)) = (destinations, &report.gradebook) {
        let told = destinations.save(&report, filled)?;
        if plan.args.json { output::note(told) } else { output::print(told)? }
    } else if let Some(path) = &course.csv {
        save(path, &report.to_csv(|grade| appeal(plan, &report, &grade.name))?)?;
        output::note(format!("Wrote {}.", path.display()));
    }
    Ok(Verdict::Yes)
}

/// The game is named, so that the row does not depend on who else is in the class.
fn appeal(plan: &Plan<'_>, report: &GradeReport, name: &str) -> String {
    let (args, course) = (plan.args, &plan.args.course);
    let mut rules = args.rules.clone();
    rules.game = Some(report.game);

    let path = |path: &Option<std::path::PathBuf>| Some(path.as_ref()?.display().to_string());
    let flags = [
        ("seed", Some(report.seed.to_string())),
        ("teams", path(&course.teams)),
        ("run", path(&course.run)),
        ("gradebook", path(&course.gradebook)),
        ("only", Some(name.into())),
    ];
    let flags = flags.into_iter().filter_map(|(flag, value)| Some(shell_flag(flag, &value?)));
    let (subject, matches) = (path_word(&args.subject), args.matches.as_flag());
    format!(
        "harness grade {subject}{}{matches} {}",
        rules.as_flags(),
        Vec::from_iter(flags).join(" ")
    )
}
