//! A whole class's grades, and the repeat of one row.

use std::path::Path;

use anyhow::{Result, ensure};
use tank_core::bots::{Format, PROJECT_SCRIPT};
use tank_core::files::save;
use tank_core::grade::{self, ClassRequest, GradeReport, GradebookRequest, feedback};
use tank_core::lms::Columns;
use tank_core::text::{counted, first_few};
use tank_games::Rules;

use super::gradebook::Destinations;
use super::{Args, Plan, one, report};
use crate::cli::flags::{match_command, path_word, shell_flag};
use crate::cli::progress::{Terminal, while_busy};
use crate::cli::{Verdict, output, watch};
use crate::project;

pub(crate) fn run(plan: &Plan<'_>, path: &Path) -> Result<Verdict> {
    if path.join(project::MANIFEST).is_file() {
        let (shown, word) = (path.display(), path_word(path));
        let fix = format!("to build and grade its latest code, run: cd {word} && harness grade .");
        if plan.args.course == Default::default() && !plan.args.json {
            let bot = project::Project::find(path)?.bot_path();
            ensure!(bot.is_file(), "{shown} is a bot project, and not a class; {fix}");
            let bot = path.join(bot.file_name().unwrap_or_default());
            output::note(format!("{shown} is a bot project, so this grades {}.", bot.display()));
            let args = Args { subject: bot, ..plan.args.clone() };
            // A folder has always ended with 0 once it is graded.
            return one::run(&Plan::of(&args)?).map(|_| Verdict::Yes);
        }
        output::warn(format!("{shown} is a bot project, and is not built for this; {fix}"));
    }
    let course = &plan.args.course;
    let destinations = Destinations::of(plan)?;
    let (lab, extra) = (course.column.clone(), course.extra_column.clone());
    let columns = Columns { lab, extra, extra_only: course.extra_only, comments: course.comments };
    course.feedback.as_deref().map(feedback::check_folder).transpose()?;
    let request = ClassRequest {
        entries: path.into(),
        earlier: course.copies.earlier.clone(),
        contest: plan.contest.clone(),
        seed: plan.seed.clone(),
        gradebook: course.gradebook.clone().map(|export| GradebookRequest { export, columns }),
        run: course.run.clone(),
        only: course.only.clone(),
        wants_feedback: course.feedback.is_some() || course.comments,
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
    if let Some(folder) = &course.feedback {
        // The students have the rules under a name of their own.
        let rules =
            if plan.contest.rules == Rules::default() { "" } else { " --contest RULES.toml" };
        feedback::save(&report, folder, &|setup, format| {
            let bot = if format == Format::Python { PROJECT_SCRIPT } else { "." };
            match_command(setup, bot, report.opponent.as_deref(), rules)
        })?;
        let count = counted(report.feedback.len(), "student or team", "students or teams");
        output::note(format!("Wrote feedback for {count} in {}.", folder.display()));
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
        ("overrides", path(&course.overrides)),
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
