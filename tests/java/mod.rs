//! Bots in Java, in the harness. The machine itself has its tests in `runtime/java/vm`.

mod errors;
mod files;
mod matches;

use tank_arena::{Arena, Bot, LoadError, MatchSpec, Script};
use tank_core::bots::load_builtin;
use tank_games::{Game, Language, Replay, Rules, Seed};

use crate::support::{Scratch, arena};

/// Ends a test early where the runtime has not been built.
macro_rules! needs_java {
    () => {
        if !crate::support::has_java(module_path!()) {
            return;
        }
    };
}
pub(crate) use needs_java;

/// As the handout would have it.
pub const HANDOUT: &str = "public class Bot extends Tank {
    public void maneuver() {
        Target enemy = A.Targ[1 - ID];
        if (!inrange(enemy)) move(enemy.xpos > xcord() ? east : west);
        if (insight(enemy)) fire(); else rotateTurret(left);
    }
}
";

pub fn load(arena: &Arena, game: Game, text: &str) -> Result<Bot, LoadError> {
    let (language, modules) = (Language::Java, Vec::new());
    arena.load_script(
        "bot",
        Script { language, file: text.into(), text: text.into(), modules, games: vec![game] },
    )
}

/// `members` are on line 2, and `body` starts on line 4.
fn tank(members: &str, body: &str) -> String {
    format!(
        "import java.util.*; public class Bot extends Tank {{\n{members}\npublic void maneuver() {{\n{body}\n}} }}\n"
    )
}

fn duels_of(ticks: u32) -> Arena {
    let mut rules = Rules::default();
    rules.tank.max_ticks = ticks;
    arena(rules)
}

/// In seat 0, against a tank that does nothing.
fn record(arena: &Arena, bot: &Bot, seed: &str) -> Replay {
    let bots = &[bot, &load_builtin(arena, Game::Tank, "sitter").unwrap()];
    arena
        .record(MatchSpec { game: Game::Tank, seed: &Seed::new(seed), bots, snark_at: None })
        .unwrap()
}

fn log_of(replay: &Replay) -> Vec<&str> {
    replay.log.iter().map(|line| line.text.as_str()).collect()
}
