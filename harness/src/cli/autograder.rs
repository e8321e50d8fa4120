//! `harness autograder`.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use tank_arena::Arena;
use tank_games::{Game, Seed};

use super::grade::MatchesArg;
use super::setup::{self, RuleArgs};
use super::{Verdict, output};
use crate::course::autograder::{self, NEWEST_GLIBC_MINOR};
use crate::grade::{DEFAULT_SEED, Grader};

/// A shorter seed may be found by trying guesses against the win counts that students see.
const MIN_SECRET_SEED_BYTES: usize = 12;
const USE_RELEASE: &str = "give --binary the `harness` of the release archive for x86-64 Linux";

const EXAMPLES: &str = "\
Examples:
  harness autograder                           The tank lab, with a fresh secret seed
  harness autograder --contest lab.toml        Your own rules and rubric
  harness autograder --binary linux/harness    On macOS or Windows";

/// Make the autograder zip for Gradescope
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The zip to write
    #[arg(long, value_name = "FILE", default_value = "autograder.zip")]
    out: PathBuf,
    /// The harness for x86-64 Linux to pack [default: this program]
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
    /// The secret seed that everyone is graded on [default: the contest file's, or a fresh one]
    #[arg(long, allow_negative_numbers = true)]
    seed: Option<String>,
    #[command(flatten)]
    matches: MatchesArg,
    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(args: Args) -> Result<Verdict> {
    let shown = args.out.display();
    let is_zip = crate::files::has_extension(&args.out, "zip");
    ensure!(is_zip, "--out is {shown}, but Gradescope needs a name that ends in .zip");
    ensure!(
        !args.out.exists() || autograder::is_one(&args.out),
        "{shown} is there already, and is no autograder; give --out another name"
    );
    let mut contest = args.rules.contest()?;
    args.matches.apply_to(&mut contest);
    let given = args.seed.map(Seed::new).or(contest.seed.clone());
    let seed = given.map_or_else(setup::fresh_seed, Ok)?;
    let game = contest.game.unwrap_or(Game::Tank);
    // A rubric that cannot be used must fail here, and not before the class.
    let arena = Arena::new(contest.rules.clone(), setup::one_job()?)?;
    let possible = Grader::new(&arena, game, &seed, &contest)?.possible;

    let zip = autograder::zip(&read_binary(args.binary)?, &contest, game, &seed)?;
    crate::files::save(&args.out, &zip)?;
    if seed.as_str() == DEFAULT_SEED || seed.as_str().len() < MIN_SECRET_SEED_BYTES {
        output::warn("this seed could be guessed; leave it out, and a fresh one is drawn");
    }
    output::print(crate::text::printable(&format!(
        "Wrote {shown}. Upload it to a Gradescope programming assignment of {possible} points."
    )))?;
    let flag = crate::text::shell_flag("seed", seed.as_str());
    output::print(format!(
        "It grades {game} with {flag}. Keep the seed and the zip from students."
    ))?;
    Ok(Verdict::Yes)
}

fn read_binary(given: Option<PathBuf>) -> Result<Vec<u8>> {
    let path = given.map_or_else(std::env::current_exe, Ok)?;
    let binary = fs_err::read(&path)?;
    if let Err(error) = autograder::check_binary(&binary) {
        anyhow::bail!("Gradescope cannot run {}: {error}; {USE_RELEASE}", path.display());
    }
    if let Some(minor) = autograder::glibc_minor(&binary).filter(|&n| n > NEWEST_GLIBC_MINOR) {
        output::warn(format!(
            "{} needs glibc 2.{minor}, and Gradescope's Ubuntu 22.04 has 2.{NEWEST_GLIBC_MINOR}; {USE_RELEASE}",
            path.display()
        ));
    }
    Ok(binary)
}
