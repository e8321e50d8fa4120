//! `harness grade`: its flags, and what is to be graded.

mod class;
mod copies;
mod gradebook;
mod gradescope;
mod one;
mod remembered;
mod report;
mod seed;

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
pub(crate) use class::appeal_for_export;
use tank_core::bots::Rejection;
use tank_core::contest::{Contest, MAX_MATCHES, PRACTICE_SEED};
use tank_core::files::has_extension;
use tank_core::grade::GradeReport;
use tank_core::import::lms;
use tank_core::sheet::SheetFile;
use tank_games::Seed;

use super::destination::{self, Kind};
use super::setup::{JobArgs, RuleArgs};
use super::tournament::contest_as_entries;
use super::{Verdict, output, source};

const EXAMPLES: &str = "\
Examples:
  harness grade .                      Build your bot: does it defeat the random tank?
  harness grade bot.wasm               The same for a file
  harness grade submissions.zip --csv grades.csv
                                       A whole class, as downloaded from Canvas or Moodle
  harness grade submissions.zip --gradebook export.csv --csv upload.csv
                                       The same, into the course's own gradebook

One bot exits with 1 if it does not pass. A class exits with 0 once it is graded.";

/// Grade one bot or a whole class
#[derive(clap::Args, Clone, Default)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A .py, .java or .wasm file, a built-in name or `.`; or a class: a folder, a .zip or a contest .toml
    #[arg(value_name = "BOT|ENTRIES")]
    subject: PathBuf,
    /// Any text [default: practice for one bot; for a class, a secret one that it keeps]
    #[arg(long, allow_negative_numbers = true)]
    seed: Option<String>,
    #[command(flatten)]
    matches: MatchesArg,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    jobs: JobArgs,
    #[command(flatten)]
    course: CourseArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

#[derive(clap::Args, Clone, Default, PartialEq)]
#[command(next_help_heading = "Grading a class")]
struct CourseArgs {
    /// Save the grades; with --gradebook, save the file to upload
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Your gradebook export or Moodle grading worksheet, as CSV or .xlsx; it is only read
    #[arg(long, value_name = "EXPORT.csv")]
    gradebook: Option<PathBuf>,
    /// The assignment to fill [default: the only one]
    #[arg(long, value_name = "TITLE", requires = "gradebook")]
    column: Option<String>,
    /// The assignment for extra credit [default: in Canvas, a new one]
    #[arg(long, value_name = "TITLE", requires = "gradebook")]
    extra_column: Option<String>,
    /// Fill in only the extra credit
    #[arg(long, requires = "gradebook")]
    extra_only: bool,
    /// Also overwrite cells of the gradebook that hold another grade
    #[arg(long, requires = "gradebook")]
    replace: bool,
    /// A finished tournament, whose ranks give extra credit
    #[arg(long, value_name = "RUN")]
    run: Option<PathBuf>,
    /// A CSV or .xlsx file with the columns team and member
    #[arg(long, value_name = "FILE")]
    teams: Option<PathBuf>,
    /// Your decisions: a sheet with the columns student, file, points, late_excused and reason
    #[arg(long, value_name = "FILE")]
    overrides: Option<PathBuf>,
    /// Write each student their points, the reason, advice and a match to watch
    #[arg(long, value_name = "DIR", conflicts_with_all = ["only", "extra_only"])]
    feedback: Option<PathBuf>,
    /// Also fill in the comments column of Moodle's worksheet
    #[arg(long, requires = "gradebook", conflicts_with_all = ["only", "extra_only"])]
    comments: bool,
    /// Repeat one entry's or student's row in full, as for an appeal
    #[arg(long, value_name = "NAME", conflicts_with = "csv")]
    only: Option<String>,
    /// With --only, show this match (from 0) in a browser
    #[arg(long, value_name = "K", requires = "only", conflicts_with = "json")]
    watch: Option<u32>,
    /// Grade one student's submission, and save Gradescope's results.json
    #[arg(long, value_name = "FILE", conflicts_with_all = ["csv", "gradebook", "run", "teams", "only", "overrides", "feedback"])]
    gradescope: Option<PathBuf>,
    /// With --gradescope, end with a result after this long [default: 480]
    #[arg(long, value_name = "SECONDS", requires = "gradescope", value_parser = time_limit_parser())]
    time_limit: Option<u32>,
    #[command(flatten)]
    copies: copies::CopyArgs,
    /// The gradebook of last time, which says whom an appeal and the sheets of last time mean.
    #[arg(skip)]
    earlier_gradebook: Option<PathBuf>,
}

#[derive(clap::Args, Clone, Copy, Default)]
pub(crate) struct MatchesArg {
    /// Matches against each opponent [default: 1000 for tanks, 200 for Atlas]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_MATCHES)))]
    matches: Option<u32>,
}

/// Up to a day.
pub(crate) fn time_limit_parser() -> clap::builder::RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(1..=86_400)
}

impl MatchesArg {
    pub(crate) fn apply_to(self, contest: &mut Contest) {
        if let Some(matches) = self.matches {
            contest.grading.set_matches(matches);
        }
    }

    /// This flag again, after a space, for a command that is printed.
    fn as_flag(self) -> String {
        self.matches.map(|matches| format!(" --matches {matches}")).unwrap_or_default()
    }
}

/// The flags and the contest file, settled.
struct Plan<'a> {
    args: &'a Args,
    contest: Contest,
    /// For one bot. A class has its own.
    seed: Seed,
    /// `None` for a single `BOT`.
    entries: Option<PathBuf>,
}

pub(crate) fn run(mut args: Args) -> Result<Verdict> {
    if let Some(results) = &args.course.gradescope {
        return gradescope::run(&args, results);
    }
    args.rules.suit(args.subject.to_str());
    if args.subject.as_os_str() != "." {
        args.recall()?;
    }
    let plan = Plan::of(&args)?;
    if let (Some(csv), None) = (&args.course.csv, &args.course.gradebook) {
        ensure!(
            !(csv.is_file() && SheetFile::read(csv).is_ok_and(|file| lms::is_gradebook(&file))),
            "{} is a gradebook, which --csv would replace; to fill it in, give it to --gradebook",
            csv.display()
        );
        plan.check_output(csv)?;
    }
    match &plan.entries {
        Some(entries) => class::run(&plan, entries),
        None => one::run(&plan),
    }
}

impl<'a> Plan<'a> {
    fn of(args: &'a Args) -> Result<Self> {
        let subject = &args.subject;
        let from_file = contest_as_entries(subject, &args.rules)?;
        let (mut contest, entries) = if let Some((contest, entries)) = from_file {
            (args.rules.apply_to(contest)?, Some(entries))
        } else {
            let is_folder = subject.is_dir() || subject.to_string_lossy().ends_with(['/', '\\']);
            let is_bot =
                subject.as_os_str() == "." || source::builtin(&subject.to_string_lossy()).is_some();
            let is_class = !is_bot && (is_folder || has_extension(subject, "zip"));
            (args.rules.contest()?, is_class.then(|| subject.clone()))
        };
        args.matches.apply_to(&mut contest);
        contest.teams = args.course.teams.clone().or(contest.teams);
        contest.overrides = args.course.overrides.clone().or(contest.overrides);
        contest.starter = args.course.copies.starter.clone().or(contest.starter);
        contest.seed = args.seed.clone().map(Seed::new).or(contest.seed);
        Ok(Plan {
            args,
            seed: contest.seed.clone().unwrap_or(Seed::new(PRACTICE_SEED)),
            contest,
            entries,
        })
    }

    /// Adds what only the command line can say.
    fn advise(&self, report: &mut GradeReport) {
        if report.game.is_solo() && self.args.matches.matches.is_some() {
            output::note("Snark has one hunt for each cell, whatever --matches says.");
        }
        let grades = report.grades.iter_mut();
        for task in grades.flat_map(|grade| grade.challenges.iter_mut().chain([&mut grade.lab])) {
            if let (Some(Rejection::OtherGame { plays, .. }), Some(reason)) =
                (&task.rejection, &mut task.reason)
                && plays.len() > 1
            {
                reason.push_str("; --game chooses the game");
            }
        }
    }

    /// For the grades, or for what is to be uploaded if there is a gradebook.
    fn check_output(&self, output: &Path) -> Result<()> {
        self.args.check_output(output, destination::GRADES, self.contest.teams.as_deref())
    }
}

impl Args {
    /// Also refuses to write over anything that this command reads.
    fn check_output(&self, output: &Path, kind: Kind<'_>, teams: Option<&Path>) -> Result<()> {
        let mut inputs = vec![
            ("your export", self.course.gradebook.as_deref()),
            ("the teams file", teams),
            ("the overrides", self.course.overrides.as_deref()),
            ("what is graded", Some(self.subject.as_path())),
        ];
        inputs.extend(self.rules.inputs());
        destination::check(output, kind, &inputs)
    }
}
