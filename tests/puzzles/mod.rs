//! Snark and Memory Atlas.

mod atlas_bots;
mod atlas_rules;
mod conformance;
mod dictionary;
mod people;
mod replays;
mod snark_bots;
mod snark_rules;
mod terminal;

use tank_admission::abi;
use tank_arena::{Arena, Bot};
use tank_games::{Game, Replay};

use crate::support::module;

/// A bot with `bot_v1` and the game's imports as `$name`, whose entry point is `code`.
/// `rest` holds its data, globals and other functions.
fn wat_bot(arena: &Arena, game: Game, code: &str, rest: &str) -> Bot {
    let entry = game.entry_point();
    let body = format!(r#"(memory (export "memory") 1) (func (export "{entry}") {code}) {rest}"#);
    arena.load("wat", module(&[abi::BOT, abi::module_of(game)], &body)).unwrap()
}

/// Code that logs these `i32` expressions, each from -48 to 78, as one character each: '0' is 0.
fn log_of(values: &[&str]) -> String {
    let store = |(at, value)| {
        format!("(i32.store8 (i32.const {}) (i32.add (i32.const 48) {value}))", 60_000 + at)
    };
    let stores: String = values.iter().enumerate().map(store).collect();
    format!("{stores} (call $log (i32.const 60000) (i32.const {}))", values.len())
}

fn logged(replay: &Replay, seat: usize) -> Vec<(u32, &str)> {
    let lines = replay.log.iter().filter(|line| line.seat == seat);
    lines.map(|line| (line.tick, line.text.as_str())).collect()
}
