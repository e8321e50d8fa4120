//! `harness play`.

use std::io::{self, BufReader, ErrorKind, IsTerminal};

use anyhow::{Context, Result, ensure};
use tank_arena::{Arena, AtlasMatch};
use tank_core::bots;
use tank_games::atlas::DICTIONARY_NOTICE;
use tank_games::{Game, Rules, Seed};

use super::setup::{self, RuleArgs};
use super::{Verdict, output};
use crate::play::{self, Console, Keyboard, Screen};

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
        shared: Shared,
    },
    /// Recite a chain of places and add to it, against a person or a bot
    #[command(mut_args(hide(&["game", "max_ticks", "grid_size", "shots"])))]
    Atlas {
        /// A .py or .wasm file, a built-in name such as greedy, or `.` [default: another person]
        #[arg(long, alias = "bot", value_name = "BOT")]
        against: Option<String>,
        /// Let the bot go first
        #[arg(long, requires = "against")]
        second: bool,
        /// Print the licence of the built-in list of places
        #[arg(long, alias = "license", exclusive = true)]
        licence: bool,
        #[command(flatten)]
        shared: Shared,
    },
}

#[derive(clap::Args)]
struct Shared {
    /// Any text; the same seed gives the same game [default: a fresh one]
    #[arg(long, allow_negative_numbers = true)]
    seed: Option<String>,
    #[command(flatten)]
    rules: RuleArgs,
}

/// Keeps the rule flags of other games out of the help.
fn hide(ids: &'static [&str]) -> impl Fn(clap::Arg) -> clap::Arg {
    move |arg| if ids.contains(&arg.get_id().as_str()) { arg.hide(true) } else { arg }
}

impl Shared {
    fn settle(self, game: Game) -> Result<(Rules, Seed)> {
        let is_agreed = self.rules.game.is_none_or(|flag| flag == game);
        ensure!(is_agreed, "--game names another game than {game}; leave it out");
        let rules = self.rules.contest()?.rules;
        let seed = match self.seed {
            None if game == Game::Atlas => play::opening::seed_for_people(&rules.atlas)?,
            given => setup::seed_or_fresh(given.map(Seed::new))?,
        };
        Ok((rules, seed))
    }
}

pub(crate) fn run(args: Args) -> Result<Verdict> {
    match args.puzzle {
        Puzzle::Snark { reveal, shared } => {
            let (rules, seed) = shared.settle(Game::Snark)?;
            converse(|console| play::snark::play(console, &rules.snark, &seed, reveal))?;
        }
        Puzzle::Atlas { licence: true, .. } => output::print(DICTIONARY_NOTICE.trim_end())?,
        Puzzle::Atlas { against, second, shared, .. } => atlas(against, second, shared)?,
    }
    Ok(Verdict::Yes)
}

fn atlas(against: Option<String>, second: bool, shared: Shared) -> Result<()> {
    let (rules, seed) = shared.settle(Game::Atlas)?;
    let arena = Arena::new(&setup::one_job(&[])?, rules)?;
    let sources = Vec::from_iter(against.as_deref().map(super::source::find).transpose()?);
    let (_, loaded) = bots::load_all(&arena, &sources, Some(Game::Atlas))?;
    let mut bots = [None, None];
    bots[usize::from(!second)] = loaded.first();
    let game = AtlasMatch::start(&arena, &seed, bots, false)?;
    let names =
        [0, 1].map(|seat| bots[seat].map_or(["Player 1", "Player 2"][seat], |bot| bot.name()));
    converse(|console| play::atlas::play(console, game, names, arena.rules().atlas.max_places))
}

/// Runs a dialogue on standard input and output.
fn converse(dialogue: impl FnOnce(&mut Console) -> Result<()>) -> Result<()> {
    let screen = match std::env::var_os("TERM") {
        _ if !(io::stdin().is_terminal() && io::stdout().is_terminal()) => Screen::Piped,
        Some(term) if term == "dumb" => Screen::Dumb,
        _ => Screen::Ansi,
    };
    let keyboard = Keyboard::new(BufReader::new(io::stdin()));
    ctrlc::set_handler(keyboard.interrupter()).context("cannot listen for Ctrl-C")?;
    // Clearing the screen is no colour, so it must get through under NO_COLOR.
    let mut stdout = anstream::AutoStream::always_ansi(io::stdout());
    let is_closed_pipe = |error: &io::Error| error.kind() == ErrorKind::BrokenPipe;
    match dialogue(&mut Console::new(keyboard, &mut stdout, screen)) {
        Err(error) if error.downcast_ref().is_some_and(is_closed_pipe) => Ok(()),
        ended => ended,
    }
}
