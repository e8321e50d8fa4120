//! `harness autograder`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use tank_core::contest::seeds;
use tank_core::files::{Input, has_content, has_extension};
use tank_core::grade::{self, Autograder, AutograderRequest};
use tank_core::text::printable;
use tank_games::Seed;

use super::grade::{MatchesArg, time_limit_parser};
use super::setup::{self, RuleArgs};
use super::{Verdict, output};

/// A shorter seed may be found by trying guesses against the win counts that students see.
const MIN_SECRET_SEED_BYTES: usize = 12;
const USE_RELEASE: &str = "give --binary the `harness` of the release archive for x86-64 Linux";
const PROGRAM: Input = Input { noun: "program", max_mib: 512, fix: USE_RELEASE };

const EXAMPLES: &str = "\
Examples:
  harness autograder                           The tank lab, with a fresh secret seed
  harness autograder --contest lab.toml        Your own rules and rubric
  harness autograder --binary linux/harness    On macOS or Windows";

/// Make the autograder zip for Gradescope
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The zip to write
    #[arg(long, value_name = "FILE", default_value = "autograder.zip")]
    out: PathBuf,
    /// The harness for x86-64 Linux to pack [default: this program]
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
    /// The secret seed that everyone is graded on [default: the contest file's, or a fresh one]
    #[arg(long, allow_negative_numbers = true)]
    seed: Option<Seed>,
    /// When grading ends with a result; keep it below the assignment's timeout [default: 480]
    #[arg(long, value_name = "SECONDS", value_parser = time_limit_parser())]
    time_limit: Option<u32>,
    /// Pack neither Python nor Java, for a course whose bots are all compiled
    #[arg(long)]
    wasm_only: bool,
    #[command(flatten)]
    matches: MatchesArg,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(crate) fn run(args: Args) -> Result<Verdict> {
    let shown = args.out.display();
    let is_zip = has_extension(&args.out, "zip");
    ensure!(is_zip, "--out is {shown}, but Gradescope needs a name that ends in .zip");
    ensure!(
        !(args.out.is_dir() || has_content(&args.out)) || grade::is_autograder(&args.out),
        "{shown} is there already, and is no autograder; give --out another name"
    );
    let mut contest = args.rules.contest()?;
    args.matches.apply_to(&mut contest);
    let seed = setup::seed_or_fresh(
        args.seed.or(contest.seed.clone()).filter(|seed| !seeds::is_printed(seed)),
    )?;
    let (program, sandbox) = (read_binary(args.binary)?, setup::one_job(&[])?);
    // Only if it was asked for, since the packed harness may be one that has no such flag.
    let limit = args.time_limit.map(|seconds| format!(" --time-limit {seconds}"));
    let more_arguments = limit.unwrap_or_default();
    let request = AutograderRequest {
        program,
        contest,
        seed: seed.clone(),
        more_arguments,
        is_wasm_only: args.wasm_only,
        sandbox,
    };
    let Autograder { zip, game, points_possible: possible } = grade::autograder(&request)?;
    tank_core::files::save_private(&args.out, &zip)?;
    if seed.as_str().len() < MIN_SECRET_SEED_BYTES {
        output::warn("this seed could be guessed; leave it out, and a fresh one is drawn");
    }
    output::print(printable(&format!(
        "Wrote {shown}. Upload it to a Gradescope programming assignment of {possible} points."
    )))?;
    let flag = super::flags::shell_flag("seed", seed.as_str());
    output::print(format!(
        "It grades {game} with {flag}. Keep the seed and the zip from students."
    ))?;
    Ok(Verdict::Yes)
}

fn read_binary(given: Option<PathBuf>) -> Result<Vec<u8>> {
    let path = given.map_or_else(std::env::current_exe, Ok)?;
    let binary = PROGRAM.read(&path)?;
    let shown = path.display();
    match Autograder::check_program(&binary) {
        Err(error) => anyhow::bail!("Gradescope cannot run {shown}: {error}; {USE_RELEASE}"),
        Ok(Some(doubt)) => output::warn(format!("{shown} {doubt}; {USE_RELEASE}")),
        Ok(None) => {}
    }
    Ok(binary)
}
