//! `harness tournament`.

pub(crate) mod show;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tank_core::contest::{
    self, Contest,
    seeds::{self, ClassFiles, SeedFile},
};
use tank_core::files::{has_extension, is_run_folder, is_same_file};
use tank_core::import::{self, lms::Gradebook};
use tank_core::tournament::{self, Destination, Kept, Shard, TournamentRequest};
use tank_games::Seed;

use super::class_files::{self, Remembered};
use super::flags::shell_flag;
use super::progress::Terminal;
use super::setup::{JobArgs, RuleArgs};
use super::{Verdict, output};

const RESULTS_FOLDER: &str = "results";

const EXAMPLES: &str = "\
Examples:
  harness tournament submissions/               Rank a class
  harness tournament class.zip --out run/       Given again, it resumes or adds late entries
  harness tournament contest.toml --out run/    Entries, seed and rules from a contest file
  harness tournament class.zip --finals 5       The best five play on, to settle the podium
  harness tournament zips/ --matches-each 300   A large class, in far fewer matches
  harness tournament bots/ --game snark         Another game
  harness tournament contest.toml --shard 2/8   An eighth, for `harness merge`";

/// Play every bot against every other, and rank them
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// A folder of bots, a .zip, or a contest .toml
    entries: PathBuf,
    /// Any text; keep it secret until the entries are in [default: the run's own, or a fresh one]
    #[arg(long, allow_negative_numbers = true)]
    seed: Option<String>,
    /// Matches for each pairing; an even number [default: the run's own, or 100]
    #[arg(long, value_name = "N", value_parser = parse_matches)]
    matches: Option<u32>,
    /// Play a sample of the pairings, in which each bot has about N matches [default: the run's own, or all pairings]
    #[arg(long, value_name = "N", value_parser = parse_matches)]
    matches_each: Option<u32>,
    /// The best N play on until their order is settled; 0 is none [default: the run's own, or 0]
    #[arg(long, value_name = "N", value_parser = parse_finalists)]
    finals: Option<u32>,
    /// The most matches that one finalist plays [default: the run's own, or 1000000, or 10 times --matches-each]
    #[arg(long, value_name = "N", value_parser = parse_matches)]
    finals_matches: Option<u32>,
    /// The run folder; naming one again resumes or extends it [default: a new one under results/]
    #[arg(long, value_name = "RUN")]
    out: Option<PathBuf>,
    /// Admit only the bots that pass `harness grade` [default: as the run had it]
    #[arg(long)]
    qualify: bool,
    /// Admit all bots to a run that had --qualify
    #[arg(long, conflicts_with = "qualify")]
    no_qualify: bool,
    /// Play only part I of N, counting from 1; `harness merge` joins the parts
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Who is in which team, so that each team has one entry
    #[arg(long, value_name = "FILE")]
    teams: Option<PathBuf>,
    /// Your decisions on which file counts and whose lateness is excused, as for `harness grade`
    #[arg(long, value_name = "FILE")]
    overrides: Option<PathBuf>,
    /// The export that you give to `harness grade`; it is only read, to tell who is who
    #[arg(long, value_name = "EXPORT")]
    gradebook: Option<PathBuf>,
    #[command(flatten)]
    show: show::ShowArgs,
    #[command(flatten)]
    jobs: JobArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(crate) fn parse_matches(text: &str) -> Result<u32, String> {
    contest::check_matches(text.parse().unwrap_or(0)).map_err(|why| format!("it {why}"))
}

fn parse_finalists(text: &str) -> Result<u32, String> {
    contest::check_finalists(text.parse().unwrap_or(1)).map_err(|why| format!("it {why}"))
}

/// If `ENTRIES` is a contest file: that contest, and the entries that it names.
pub(crate) fn contest_as_entries(
    given: &Path,
    rules: &RuleArgs,
) -> Result<Option<(Contest, PathBuf)>> {
    if given.is_dir() || !has_extension(given, "toml") {
        return Ok(None);
    }
    let shown = given.display();
    ensure!(rules.contest.is_none(), "{shown} is a contest file already; leave out --contest");
    let contest = Contest::read(given)?;
    let entries = contest.entries.clone().with_context(|| {
        format!(
            "{shown} names no entries; add a line such as entries = \"submissions\" at its top, \
            or give the bots and {}",
            shell_flag("contest", &given.to_string_lossy())
        )
    })?;
    Ok(Some((contest, entries)))
}

impl Args {
    /// The contest file without the values that a flag replaces.
    fn less_the_flags(&self, file: &Contest) -> Contest {
        Contest {
            matches: file.matches.filter(|_| self.matches.or(self.matches_each).is_none()),
            matches_each: file
                .matches_each
                .filter(|_| self.matches.or(self.matches_each).is_none()),
            finals: file.finals.filter(|_| self.finals.is_none()),
            finals_matches: file.finals_matches.filter(|_| self.finals_matches.is_none()),
            ..file.clone()
        }
    }
}

pub(crate) fn run(mut args: Args) -> Result<Verdict> {
    let from_file = contest_as_entries(&args.entries, &args.rules)?;
    let entries = from_file.as_ref().map_or(&args.entries, |(_, entries)| entries).clone();
    let (remembered, resumed) =
        (Remembered::of(&entries)?, args.out.as_deref().filter(|run| is_run_folder(run)));
    let mut kept = resumed.map(Kept::of_run).transpose()?.unwrap_or_default();
    let of_class = remembered.contest_path();
    let takes_classes = resumed.is_none() || of_class.is_some_and(|file| kept.follows(file));
    if from_file.is_none() && args.rules.contest.is_none() && takes_classes {
        args.rules.contest = remembered.contest()?;
    }
    if let Some(given) = &args.rules.contest {
        kept.follow(of_class.filter(|file| is_same_file(file, given)))?;
    }
    let has_rules = from_file.is_some() || args.rules.contest.is_some() || resumed.is_some();
    let mut contest = from_file.map_or_else(|| args.rules.contest_file(), |(own, _)| Ok(own))?;
    let were_given = [args.teams.is_some(), args.overrides.is_some()];
    remembered.fill_sheets(&contest, &mut args.teams, &mut args.overrides)?;
    let mut gradebook = args.gradebook.clone().or(remembered.gradebook());
    contest.teams = args.teams.clone().or(contest.teams);
    contest.overrides = args.overrides.clone().or(contest.overrides);
    if let Some(run) = resumed {
        let sheets = [("teams", &args.teams), ("overrides", &args.overrides)];
        for ((name, sheet), was_given) in sheets.into_iter().zip(were_given) {
            if let Some(of_class) = sheet.as_deref().filter(|_| !was_given) {
                kept.check_sheet(run, name, of_class)?;
            }
        }
        kept.check_no_less(run, &args.less_the_flags(&contest), args.qualify || args.no_qualify)?;
        kept.recall(run, &mut contest, &mut gradebook);
        Kept::recall_rules(run, &mut contest)?;
    }
    let mut contest = args.rules.apply_to(contest)?;
    contest.seed = args.seed.map(Seed::new).or(contest.seed);
    contest.matches = args.matches.or(contest.matches);
    // A number for each pairing asks for the full round robin.
    contest.matches_each = args.matches_each.or(args.matches.map(|_| 0)).or(contest.matches_each);
    contest.finals = args.finals.or(contest.finals);
    contest.finals_matches = args.finals_matches.or(contest.finals_matches);
    contest.qualify = !args.no_qualify && (contest.qualify || args.qualify || kept.qualifies());
    // A seed from an example is no secret. Shards must share one, so theirs is not replaced.
    if let Some(seed) = contest.seed.take_if(|seed| seeds::is_printed(seed) && args.shard.is_none())
    {
        output::note(format!(
            "The seed {seed} is from an example, so students know it. It is not used."
        ));
    }
    // On the seed of the lab's grades, exactly the bots that passed it qualify.
    if contest.qualify && contest.seed.is_none() && resumed.is_none() {
        contest.seed = SeedFile::of_class(&entries).seed()?;
    }
    let out = args.out.map_or(Destination::NewIn(RESULTS_FOLDER.into()), Destination::Folder);
    ensure!(
        !is_run_folder(&entries),
        "{} is a run folder; to go on with it, give the folder of entries, and this one as --out",
        entries.display()
    );
    let (sandbox, progress) = (args.jobs.sandbox(&[&entries])?, Terminal::new());
    let book = gradebook.as_deref().map(Gradebook::open).transpose()?;
    let class = import::class(&entries, &contest, book.as_ref(), &progress)?;
    class_files::check_rules(&class, args.rules.contest.as_deref(), has_rules)?;
    // A contest may have other rules than the lab, so its file is not the class's.
    class_files::keep(
        &entries,
        ClassFiles {
            contest: None,
            teams: args.teams,
            overrides: args.overrides,
            gradebook: args.gradebook,
        },
    );
    kept.recall_disqualified(&class, &mut contest);
    kept.remember(&class, &contest, gradebook.as_deref())?;
    kept.pseudonyms = args.show.pseudonyms().or(kept.pseudonyms);
    let request =
        TournamentRequest { contest, out, shard: args.shard, sandbox: sandbox.clone(), kept };
    let report = tournament::play(&class, request, &progress)?;
    if report.run.game().is_solo() && args.matches.or(args.matches_each).is_some() {
        let flag = if args.matches.is_some() { "--matches" } else { "--matches-each" };
        output::warn(format!(
            "{flag} does nothing in Snark, where each bot hunts once in every cell"
        ));
    }
    args.show.finished(&report, sandbox)?;
    Ok(Verdict::Yes)
}
