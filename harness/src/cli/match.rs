//! `harness match`.

use std::path::PathBuf;

use anyhow::Result;
use tank_core::matches::{self, MatchRequest};
use tank_core::report;
use tank_games::Seed;
use tank_games::snark::Cell;

use super::progress::while_busy;
use super::setup::{self, RuleArgs};
use super::{Verdict, output, source, watch};

const EXAMPLES: &str = "\
Examples:
  harness match . --watch                    Build your bot, and watch it play the random tank
  harness match hunter kiter --seed 7        The same match every time
  harness match bot.wasm --out match.json    Keep the replay
  harness match halver --at 3,7              One Snark hunt";

/// Play one match
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    game: MatchArgs,
    /// Save the replay; a name that ends in .html gets the page that shows it
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Show the match in a browser
    #[arg(long)]
    watch: bool,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
}

/// What says which match it is.
#[derive(clap::Args)]
pub(super) struct MatchArgs {
    /// A .py, .java or .wasm file, a built-in name such as hunter, or `.` for the project that you are in
    bot: String,
    /// The bot in the second seat [default: random]
    #[arg(value_name = "BOT")]
    opponent: Option<String>,
    /// Any text; the same seed gives the same match [default: a fresh one]
    #[arg(long, allow_negative_numbers = true)]
    seed: Option<Seed>,
    /// Where the snark hides [default: drawn from the seed]
    #[arg(long, value_name = "X,Y", value_parser = parse_cell)]
    at: Option<Cell>,
    #[command(flatten)]
    rules: RuleArgs,
}

impl MatchArgs {
    fn words(&self) -> Vec<String> {
        [&self.bot].into_iter().chain(&self.opponent).cloned().collect()
    }

    pub(super) fn request(mut self) -> Result<MatchRequest> {
        let words = self.words();
        self.rules.suit(&words);
        let contest = self.rules.contest()?;
        Ok(MatchRequest {
            bots: words.iter().map(|word| source::find(word)).collect::<Result<_>>()?,
            game: contest.game,
            rules: contest.rules,
            seed: setup::seed_or_fresh(self.seed)?,
            solo_start: self.at,
            sandbox: setup::one_job(&[])?,
        })
    }
}

fn parse_cell(text: &str) -> Result<Cell, &'static str> {
    let cell = || {
        let (x, y) = text.split_once(',')?;
        Some(Cell { x: x.trim().parse().ok()?, y: y.trim().parse().ok()? })
    };
    cell().ok_or("write two whole numbers with a comma, such as 3,7")
}

pub(crate) fn run(args: Args) -> Result<Verdict> {
    if let Some(path) = &args.out {
        watch::check_out(path, &args.game.rules.inputs())?;
    }
    let (words, request) = (args.game.words(), args.game.request()?);
    let replay = while_busy("compiling and playing", || matches::play(&request))?;
    let shown = source::with_file_names(&replay, &words);
    if args.json {
        output::print_json(&report::match_json(&replay))?;
    } else {
        output::print(report::summary(&shown))?;
    }
    if let Some(path) = &args.out {
        watch::save_replay(&replay, path)?;
    }
    if args.watch {
        watch::open(&replay)?;
    }
    Ok(Verdict::Yes)
}
