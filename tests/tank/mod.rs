//! The tank game, matches and replays.

mod beacons;
mod beacons_commands;
mod beacons_properties;
mod commands;
mod golden;
mod properties;
mod stuck;
mod ticks;

use tank_arena::{Arena, MatchSpec};
use tank_games::tank::{Frame, Preset};
use tank_games::{Game, Play, Replay, Rules, Seed, TankRules};

use crate::support::{arena, tank};

pub fn rules(max_ticks: u32) -> Rules {
    let mut rules = Rules::default();
    rules.tank.max_ticks = max_ticks;
    rules
}

pub fn beacons_rules(max_ticks: u32) -> Rules {
    Rules { tank: TankRules { max_ticks, ..Preset::Beacons.rules() }, ..Rules::default() }
}

/// Plays on a fiber and on the arena's own threads, recorded and not, with the fast paths and
/// without, and holds all to be equal.
pub fn duel(arena: &Arena, wasm: [Vec<u8>; 2], seed: &str) -> Replay {
    let plain = wasm.clone().map(|wasm| arena.load_plain("bot", wasm).unwrap());
    let bots = wasm.map(|wasm| arena.load("bot", wasm).unwrap());
    let fixture = MatchSpec {
        game: Game::Tank,
        seed: &Seed::new(seed),
        bots: &[&bots[0], &bots[1]],
        snark_at: None,
    };
    let replay = arena.record(fixture).unwrap();
    let plainly = MatchSpec { bots: &[&plain[0], &plain[1]], ..fixture };
    assert_eq!(arena.record(plainly).unwrap(), replay);
    assert_eq!(arena.in_parallel(|| arena.record(fixture)).unwrap(), replay);
    assert_eq!(arena.in_parallel(|| arena.play(fixture)).unwrap(), replay.outcome);
    replay
}

/// The bot in seat 0, against one that does nothing.
pub fn alone(wasm: Vec<u8>, max_ticks: u32) -> Replay {
    duel(&arena(rules(max_ticks)), [wasm, tank("")], "7")
}

pub fn frames(replay: &Replay) -> Vec<Frame> {
    let Play::Tank(record) = &replay.play else { panic!("not a duel") };
    record.frames(replay)
}

pub fn builtin(name: &str) -> Vec<u8> {
    tank_core::bots::builtin_wasm(Game::Tank, name).unwrap().to_vec()
}

/// Defines `$say`, which logs an `i64` in decimal. It uses the first 32 bytes of memory.
pub const SAY: &str = r#"
  (func $say (param $n i64) (local $at i32) (local $negative i32)
    (local.set $at (i32.const 32))
    (if (local.tee $negative (i64.lt_s (local.get $n) (i64.const 0)))
      (then (local.set $n (i64.sub (i64.const 0) (local.get $n)))))
    (loop $digit
      (i64.store8 (local.tee $at (i32.sub (local.get $at) (i32.const 1)))
        (i64.add (i64.const 48) (i64.rem_u (local.get $n) (i64.const 10))))
      (br_if $digit (i64.ne (local.tee $n (i64.div_u (local.get $n) (i64.const 10))) (i64.const 0))))
    (if (local.get $negative)
      (then (i32.store8 (local.tee $at (i32.sub (local.get $at) (i32.const 1))) (i32.const 45))))
    (call $log (local.get $at) (i32.sub (i32.const 32) (local.get $at))))
  (func $say32 (param i32) (call $say (i64.extend_i32_s (local.get 0))))"#;

/// The numbers that seat 0 logged.
pub fn said(replay: &Replay) -> Vec<i64> {
    replay.log.iter().filter(|line| line.seat == 0).map(|line| line.text.parse().unwrap()).collect()
}
