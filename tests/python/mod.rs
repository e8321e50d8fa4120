//! Bots that are Python scripts.

mod debugger;
mod errors;
mod everyday;
mod fairness;
mod grading;
mod isolation;
mod native_sdk;
mod repeatable;
mod runs;
mod several_files;

use std::sync::OnceLock;

use tank_arena::{Arena, Bot, LoadError, MatchSpec, Script};
use tank_core::bots::load_builtin;
use tank_games::{Game, Replay, Rules, Seed};

use crate::support::{arena, has_python};

const CHASE: &str = include_str!("bots/chase.py");
const RICH: &str = include_str!("bots/rich.py");
const WHOLE: &str = include_str!("bots/script.py");

/// Ends a test early where the runtime has not been built.
macro_rules! needs_python {
    () => {
        if !crate::support::has_python(module_path!()) {
            return;
        }
    };
}
pub(crate) use needs_python;

pub fn load(arena: &Arena, game: Game, text: &str) -> Result<Bot, LoadError> {
    arena.load_script(
        "bot",
        Script { file: text.into(), text: text.into(), games: vec![game], ..Script::default() },
    )
}

/// In seat 0, against a tank that does nothing.
fn record(arena: &Arena, game: Game, bot: &Bot, seed: &str) -> Replay {
    let opponent = (game == Game::Tank).then(|| load_builtin(arena, game, "sitter").unwrap());
    let bots = &Vec::from_iter([bot].into_iter().chain(&opponent));
    arena.record(MatchSpec { game, seed: &Seed::new(seed), bots, snark_at: None }).unwrap()
}

/// For duels of 100 ticks. Tests share it, since starting Python takes longer than they do.
fn with_arena<T: Send>(work: impl FnOnce(&Arena) -> T + Send) -> T {
    static ARENA: OnceLock<Arena> = OnceLock::new();
    assert!(has_python("this test"));
    let arena = ARENA.get_or_init(|| {
        let mut rules = Rules::default();
        (rules.tank.max_ticks, rules.snark.fuel) = (100, 100_000_000);
        arena(rules)
    });
    arena.in_parallel(|| work(arena))
}

fn play(game: Game, text: &str) -> Replay {
    with_arena(|arena| record(arena, game, &load(arena, game, text).unwrap(), "python"))
}

fn log_of(replay: &Replay) -> Vec<&str> {
    replay.log.iter().map(|line| line.text.as_str()).collect()
}
