//! `harness match`.

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use tank_arena::{Arena, MatchSpec};
use tank_games::snark::Cell;
use tank_games::{Game, Seed};

use super::setup::{self, RuleArgs};
use super::{Verdict, output, watch};
use crate::account;
use crate::bots;

const EXAMPLES: &str = "\
Examples:
  harness match . --watch                    Build your bot, and watch it play the random tank
  harness match hunter kiter --seed 7        The same match every time
  harness match bot.wasm --out match.json    Keep the replay
  harness match halver --at 3,7              One Snark hunt";

/// Play one match
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A .wasm file, a built-in name such as hunter, or `.` for the project that you are in
    bot: String,
    /// The bot in the second seat [default: random]
    #[arg(value_name = "BOT")]
    opponent: Option<String>,
    /// Any text; the same seed gives the same match [default: a fresh one]
    #[arg(long, allow_negative_numbers = true)]
    seed: Option<String>,
    /// Save the replay; a name that ends in .html gets the page that shows it
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Show the match in a browser
    #[arg(long)]
    watch: bool,
    /// Where the snark hides [default: drawn from the seed]
    #[arg(long, value_name = "X,Y", value_parser = parse_cell)]
    at: Option<Cell>,
    /// Print one JSON document
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

fn parse_cell(text: &str) -> Result<Cell, &'static str> {
    let cell = || {
        let (x, y) = text.split_once(',')?;
        Some(Cell { x: x.trim().parse().ok()?, y: y.trim().parse().ok()? })
    };
    cell().ok_or("write two whole numbers with a comma, such as 3,7")
}

pub fn run(args: Args) -> Result<Verdict> {
    args.out.as_deref().map(watch::check_out).transpose()?;
    let contest = args.rules.contest()?;
    let words = [Some(&args.bot), args.opponent.as_ref()];
    let sources =
        words.into_iter().flatten().map(|word| setup::source(word)).collect::<Result<Vec<_>>>()?;
    let arena = Arena::new(contest.rules, setup::one_job()?)?;
    let (game, mut bots) = bots::load_all(&arena, &sources, contest.game)?;
    if bots.len() < game.seats() {
        bots.push(bots::load_builtin(&arena, game, bots::RANDOM)?);
    }
    ensure!(bots.len() == game.seats(), "{game} has one player; give one bot");
    let size = arena.rules().snark.grid_size;
    match args.at {
        Some(_) if game != Game::Snark => {
            bail!("--at hides the snark, but this is a {game} match; leave it out")
        }
        Some(cell) if !cell.is_on_grid(size) => {
            bail!(
                "--at {},{} is off the grid; both numbers must be from 0 to {}",
                cell.x,
                cell.y,
                size - 1
            )
        }
        _ => {}
    }

    let seed = args.seed.map(Seed::new).map_or_else(setup::fresh_seed, Ok)?;
    let replay = arena.record(MatchSpec {
        game,
        seed: &seed,
        bots: &Vec::from_iter(&bots),
        snark_at: args.at,
    })?;
    if args.json {
        output::print_json(&account::match_json(&replay))?;
    } else {
        output::print(account::summary(&replay))?;
    }
    if let Some(path) = &args.out {
        watch::save_replay(&replay, path)?;
    }
    if args.watch {
        watch::open(&replay)?;
    }
    Ok(Verdict::Yes)
}
