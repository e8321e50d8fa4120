//! A whole class's grades, and the repeat of one row.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use tank_core::class::Entry;
use tank_core::contest::seeds::ClassFiles;
use tank_core::grade::{self, ClassRequest, GradeReport, feedback};
use tank_core::gradebook::{Document, Filler};
use tank_core::import::{
    self,
    lms::{Columns, Gradebook},
};
use tank_core::outputs::save;
use tank_core::text::{counted, first_few};
use tank_core::tournament::{Kept, Run};
use tank_games::{Rules, Seed};

use super::gradebook::Destinations;
use super::{Args, Plan, one, report};
use crate::cli::class_files::Remembered;
use crate::cli::flags::{match_command, path_word, shell_flag};
use crate::cli::progress::{Terminal, while_busy};
use crate::cli::{Verdict, class_files, output, watch};
use crate::project;

pub(crate) fn run(plan: &Plan<'_>, path: &Path) -> Result<Verdict> {
    if path.join(project::MANIFEST).is_file() {
        let (shown, word) = (path.display(), path_word(path));
        let fix = format!("to build and grade its latest code, run: cd {word} && harness grade .");
        if plan.args.course == Default::default() {
            let bot = project::Project::find(path)?.bot_path();
            ensure!(bot.is_file(), "{shown} is a bot project, and not a class; {fix}");
            let bot = path.join(bot.file_name().unwrap_or_default());
            output::note(format!("{shown} is a bot project, so this grades {}.", bot.display()));
            let args = Args { subject: bot, ..plan.args.clone() };
            return one::run(&Plan::of(&args)?);
        }
        output::warn(format!("{shown} is a bot project, and is not built for this; {fix}"));
    }
    let course = &plan.args.course;
    let first_seed = keep_first_contest(plan, path)?;
    let destinations = Destinations::of(plan)?;
    let (lab, extra) = (course.column.clone(), course.extra_column.clone());
    let (extra_only, comments, replace) = (course.extra_only, course.comments, course.replace);
    let columns = Columns { lab, extra, extra_only, comments, replace };
    let foreign = Vec::from_iter(course.copies.earlier.iter().map(PathBuf::as_path).chain([path]));
    let (sandbox, progress) = (&plan.args.jobs.sandbox(&foreign)?, &Terminal::new());
    let book = course.gradebook.as_deref().map(Gradebook::open).transpose()?;
    course
        .feedback
        .as_deref()
        .map(|folder| {
            feedback::check_folder(folder, book.as_ref().is_some_and(Gradebook::is_worksheet))
        })
        .transpose()?;
    let run =
        course.run.as_deref().map(|run| Run::open_checked(run, sandbox, progress)).transpose()?;
    let (mut contest, mut kept, mut kept_book) =
        (plan.contest.clone(), Kept::default(), course.earlier_gradebook.clone());
    if let Some(run) = &run {
        kept = Kept::of_run(run.path())?;
        kept.check_contest(run, &contest)?;
        if let Some(file) = &plan.args.rules.contest {
            kept.check_pass_marks(run, file)?;
        }
        kept.recall(run.path(), &mut contest, &mut kept_book);
    }
    // The run's gradebook is too old to be filled, but it still says who is who.
    let kept_book =
        kept_book.filter(|_| book.is_none()).as_deref().map(Gradebook::open).transpose()?;
    let class = &import::class(path, &contest, book.as_ref().or(kept_book.as_ref()), progress)?;
    let file = plan.args.class_files().contest;
    class_files::check_rules(class, file.as_deref(), file.is_some())?;
    if run.is_some() {
        kept.recall_disqualified(class, &mut contest);
    }
    let earlier =
        course.copies.earlier.iter().map(|term| import::earlier_class(term, path, progress));
    let has_extra_credit = run.is_some() || class.ranks.is_some();
    ensure!(
        has_extra_credit || (columns.extra.is_none() && !columns.extra_only),
        "there are no ranks to give extra credit by; give a finished tournament to --run"
    );

    let filler =
        book.as_ref().filter(|_| course.only.is_none() && course.copies.side_by_side.is_empty());
    let filler =
        filler.map(|book| Filler::new(book, &columns, class, has_extra_credit)).transpose()?;
    let seed = match first_seed {
        Some(seed) => seed,
        // Nobody is graded when two bots are compared.
        None if !course.copies.side_by_side.is_empty() => plan.seed.clone(),
        None => super::seed::of_class(plan, path, run.as_ref())?,
    };
    let request = &ClassRequest {
        kept: None,
        class,
        earlier: &earlier.collect::<Result<Vec<_>, _>>()?,
        contest: &contest,
        seed: &seed,
        run: run.as_ref(),
        wants_feedback: course.feedback.is_some()
            || filler.as_ref().is_some_and(Filler::needs_feedback),
        sandbox,
    };
    if let [a, b] = &course.copies.side_by_side[..] {
        return super::copies::side_by_side(plan, request, [a, b]).map(|()| Verdict::Yes);
    }
    if let Some(name) = &course.only {
        return repeat_row(plan, request, import::find_entry(class, name)?);
    }
    let mut report = grade::grade_class(request, progress)?;
    let filled = filler.map(|filler| filler.fill(&mut report)).transpose()?;
    class_files::keep_grading(path, plan.args.class_files(), &seed, plan.args.grading_flags());
    plan.advise(&mut report);
    let first_row = appeal(plan.args, &report, &report.grades[0].name);

    if plan.args.json {
        output::print_json(&Document { report: &report, gradebook: filled.as_ref() })?;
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
        output::warn(format!("{count} a decision, which you give with --overrides: {names}"));
    }
    if let (Some(destinations), Some(filled)) = (destinations, &filled) {
        let text = destinations.save(&report, filled)?;
        if plan.args.json { output::note(text) } else { output::print(text)? }
    } else if let Some(path) = &course.csv {
        save(path, &report.to_csv(|grade| appeal(plan.args, &report, &grade.name))?)?;
        output::note(format!("Wrote {}.", path.display()));
    }
    if let Some(folder) = &course.feedback {
        // The students have the rules under a name of their own.
        let rules =
            if plan.contest.rules == Rules::default() { "" } else { " --contest RULES.toml" };
        let zip = feedback::save(&report, folder, &|setup, format| {
            let bot = format.language().map_or(".", |language| language.info().main_file);
            match_command(setup, bot, report.opponent.as_deref(), rules)
        })?;
        let count = counted(report.feedback.len(), "student or team", "students or teams");
        output::note(format!("Wrote feedback for {count} in {}.", folder.display()));
        if let Some(zip) = zip {
            output::note(format!(
                "After the worksheet, give {} to \"Upload multiple feedback files in a zip\" in the same menu.",
                zip.display()
            ));
        }
    }
    Ok(Verdict::Yes)
}

/// Gives a class its first contest file at once, so that an error does not leave the next command
/// with the default rules. That takes a seed, which is returned. A run guards its rules itself.
fn keep_first_contest(plan: &Plan<'_>, path: &Path) -> Result<Option<Seed>> {
    let (course, contest) = (&plan.args.course, plan.args.class_files().contest);
    let is_plain =
        course.run.is_none() && course.only.is_none() && course.copies.side_by_side.is_empty();
    if !(is_plain && contest.is_some() && path.exists())
        || Remembered::of(path)?.contest_path().is_some()
    {
        return Ok(None);
    }
    let seed = super::seed::of_class(plan, path, None)?;
    class_files::keep(path, ClassFiles { contest, ..ClassFiles::default() });
    Ok(Some(seed))
}

fn repeat_row(plan: &Plan<'_>, request: &ClassRequest<'_>, entry: &Entry) -> Result<Verdict> {
    if let Some(number) = plan.args.course.watch {
        let replay = while_busy("Playing", || grade::replay_graded_match(request, entry, number))?;
        output::print(tank_core::report::summary(&replay))?;
        return watch::open(&replay).map(|()| Verdict::Yes);
    }
    let mut report = grade::grade_entry(request, entry, &Terminal::new())?;
    plan.advise(&mut report);
    let command = appeal(plan.args, &report, &entry.name);
    one::show(plan, &report, |_, number| format!("{command} --watch {number}"))
}

/// For a server's grades. Its export has the teams, the decisions and the ranks.
pub(crate) fn appeal_for_export(report: &GradeReport, name: &str) -> String {
    let mut args = Args { subject: "export.zip".into(), ..Args::default() };
    args.rules.contest = Some("contest.toml".into());
    appeal(&args, report, name)
}

/// The game is named, so that the row does not depend on who else is in the class.
fn appeal(args: &Args, report: &GradeReport, name: &str) -> String {
    let course = &args.course;
    let mut rules = args.rules.clone();
    rules.game = Some(report.game);

    let path = |path: &Option<PathBuf>| Some(path.as_ref()?.display().to_string());
    let flags = [
        ("seed", Some(report.seed.to_string())),
        ("teams", path(&course.teams)),
        ("overrides", path(&course.overrides)),
        ("run", path(&course.run)),
        ("gradebook", path(&course.gradebook).or(path(&course.earlier_gradebook))),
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
