//! `harness merge`.

use std::path::PathBuf;

use anyhow::Result;
use tank_core::tournament::{self, MergeRequest};

use super::Verdict;
use super::progress::Terminal;
use super::setup::JobArgs;
use super::tournament::show::ShowArgs;

const EXAMPLES: &str = "\
Examples:
  harness tournament bots/ --seed 7 --shard 1/2 --out shard-1/
  harness tournament bots/ --seed 7 --shard 2/2 --out shard-2/
  harness merge shard-1/ shard-2/ --out run/";

/// Join the shards of a tournament into one run
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The folder of every shard, in any order
    #[arg(value_name = "RUN", required = true)]
    shards: Vec<PathBuf>,
    /// The folder for the whole run
    #[arg(long, value_name = "RUN")]
    out: PathBuf,
    #[command(flatten)]
    show: ShowArgs,
    #[command(flatten)]
    jobs: JobArgs,
}

pub(crate) fn run(args: Args) -> Result<Verdict> {
    let sandbox = args.jobs.sandbox(&Vec::from_iter(args.shards.iter().map(PathBuf::as_path)))?;
    let request = MergeRequest {
        shards: args.shards,
        out: args.out,
        sandbox,
        pseudonyms: args.show.pseudonyms(),
    };
    let report = tournament::merge(&request, &Terminal::new())?;
    args.show.finished(&report, request.sandbox)?;
    Ok(Verdict::Yes)
}
