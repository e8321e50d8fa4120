//! `harness play`.

use anyhow::{Result, ensure};
use tank_arena::{Arena, AtlasMatch};
use tank_core::bots;
use tank_games::atlas::DICTIONARY_NOTICE;
use tank_games::{Game, Rules, Seed};

use super::setup::{self, RuleArgs};
use super::{Verdict, output};
use crate::play;

const EXAMPLES: &str = "\
Examples:
  harness play snark                    Hunt the snark
  harness play atlas                    Memory Atlas for two people at one keyboard
  harness play atlas --against greedy   Or against any bot";

/// Play Snark or Memory Atlas yourself
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(subcommand)]
    puzzle: Puzzle,
}

#[derive(clap::Subcommand)]
enum Puzzle {
    /// Hunt the snark by compass hints
    #[command(mut_args(hide(&["game", "max_ticks", "fuel", "dictionary"])))]
    Snark {
        /// Show the snark on the grid, as S
        #[arg(long)]
        reveal: bool,
        #[command(flatten)]
        shared: PuzzleArgs,
    },
    /// Recite a chain of places and add to it, against a person or a bot
    #[command(mut_args(hide(&["game", "max_ticks", "grid_size", "shots"])))]
    Atlas {
        /// A .py, .java or .wasm file, a built-in name such as greedy, or `.` [default: another person]
        #[arg(long, alias = "bot", value_name = "BOT")]
        against: Option<String>,
        /// Let the bot go first
        #[arg(long, requires = "against")]
        second: bool,
        /// Print the licence of the built-in list of places
        #[arg(long, alias = "license", exclusive = true)]
        licence: bool,
        #[command(flatten)]
        shared: PuzzleArgs,
    },
}

#[derive(clap::Args)]
struct PuzzleArgs {
    /// Any text; the same seed gives the same game [default: a fresh one]
    #[arg(long, allow_negative_numbers = true)]
    seed: Option<Seed>,
    #[command(flatten)]
    rules: RuleArgs,
}

/// Keeps the rule flags of other games out of the help.
fn hide(ids: &'static [&str]) -> impl Fn(clap::Arg) -> clap::Arg {
    move |arg| if ids.contains(&arg.get_id().as_str()) { arg.hide(true) } else { arg }
}

impl PuzzleArgs {
    fn rules_and_seed(self, game: Game) -> Result<(Rules, Seed)> {
        let is_agreed = self.rules.game.is_none_or(|flag| flag == game);
        ensure!(is_agreed, "--game names another game than {game}; leave it out");
        let rules = self.rules.contest()?.rules;
        let seed = match self.seed {
            None if game == Game::Atlas => play::opening::seed_for_people(&rules.atlas)?,
            given => setup::seed_or_fresh(given)?,
        };
        Ok((rules, seed))
    }
}

pub(crate) fn run(args: Args) -> Result<Verdict> {
    match args.puzzle {
        Puzzle::Snark { reveal, shared } => {
            let (rules, seed) = shared.rules_and_seed(Game::Snark)?;
            play::on_console(|console| play::snark::play(console, &rules.snark, &seed, reveal))?;
        }
        Puzzle::Atlas { licence: true, .. } => output::print(DICTIONARY_NOTICE.trim_end())?,
        Puzzle::Atlas { against, second, shared, .. } => atlas(against, second, shared)?,
    }
    Ok(Verdict::Yes)
}

fn atlas(against: Option<String>, second: bool, shared: PuzzleArgs) -> Result<()> {
    let (rules, seed) = shared.rules_and_seed(Game::Atlas)?;
    let arena = Arena::new(&setup::one_job(&[])?, rules)?;
    let sources = Vec::from_iter(against.as_deref().map(super::source::find).transpose()?);
    let (_, loaded) = bots::load_all(&arena, &sources, Some(Game::Atlas))?;
    let mut bots = [None, None];
    bots[usize::from(!second)] = loaded.first();
    let game = AtlasMatch::start(&arena, &seed, bots, false)?;
    let names =
        [0, 1].map(|seat| bots[seat].map_or(["Player 1", "Player 2"][seat], |bot| bot.name()));
    let max_places = arena.rules().atlas.max_places;
    play::on_console(|console| play::atlas::play(console, game, names, max_places))
}
