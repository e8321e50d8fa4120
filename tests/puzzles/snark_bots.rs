//! The `snark_v1` imports.

use std::collections::HashSet;

use tank_arena::{Arena, Bot, MatchSpec};
use tank_games::snark::Cell;
use tank_games::{Ending, Game, Replay, Rules, Seed};

use super::{log_of, logged, wat_bot};
use crate::support::{arena, module};

const FOREVER: &str = "(loop (br 0))";

fn shoot(x: i32, y: i32) -> String {
    format!("(call $shoot (i32.const {x}) (i32.const {y}))")
}

fn hunt_by(arena: &Arena, bot: &Bot, snark: Cell) -> Replay {
    let seed = Seed::new("1");
    let fixture = MatchSpec { game: Game::Snark, seed: &seed, bots: &[bot], snark_at: Some(snark) };
    arena.record(fixture).unwrap()
}

/// With the snark at (3, 7).
fn hunt(code: &str, rest: &str) -> Replay {
    let arena = arena(Rules::default());
    hunt_by(&arena, &wat_bot(&arena, Game::Snark, code, rest), Cell { x: 3, y: 7 })
}

#[test]
fn shoot_returns_each_compass_hint_and_zero_for_a_hit() {
    let mut rules = Rules::default();
    rules.snark.shots = 9;
    let arena = arena(rules);
    let around = [(3, 6), (2, 6), (2, 7), (2, 8), (3, 8), (4, 8), (4, 7), (4, 6), (3, 7)];
    let shots = around.map(|(x, y)| shoot(x, y));
    let bot = wat_bot(&arena, Game::Snark, &log_of(&shots.each_ref().map(String::as_str)), "");
    let replay = hunt_by(&arena, &bot, Cell { x: 3, y: 7 });
    assert_eq!(logged(&replay, 0), [(10, "123456780")]);
    assert_eq!((replay.outcome.winner, replay.outcome.ticks), (Some(0), 9));
}

#[test]
fn in_start_up_queries_answer_and_a_shot_is_not_fired() {
    let code = log_of(&["(call $grid_size)", &shoot(3, 7), &shoot(99, 0), "(call $shots_left)"]);
    let play = log_of(&["(call $shots_left)", &shoot(0, 0), "(call $shots_left)"]);
    let replay = hunt(&play, &format!(r#"(func (export "_initialize") {code})"#));
    assert_eq!(logged(&replay, 0), [(0, "://5"), (2, "524")]);
}

#[test]
fn returning_early_or_minus_one_gives_up() {
    for code in ["", &format!("{} {} drop", log_of(&[&shoot(-1, 7)]), shoot(3, 7))] {
        let replay = hunt(code, "");
        let outcome = &replay.outcome;
        assert_eq!((outcome.winner, outcome.ending, outcome.ticks), (None, Ending::GaveUp, 0));
        assert!(code.is_empty() || logged(&replay, 0) == [(1, "/")]);
    }
}

#[test]
fn a_sixth_shot_stops_the_bot_quietly() {
    let misses = format!("{} drop", shoot(0, 0)).repeat(5);
    let replay = hunt(&format!("{misses} {}", log_of(&[&shoot(3, 7)])), "");
    let outcome = &replay.outcome;
    assert_eq!((outcome.winner, outcome.ending, outcome.ticks), (None, Ending::OutOfShots, 5));
    assert_eq!((outcome.faults.len(), replay.log.len()), (0, 0));
}

#[test]
fn nothing_after_a_kill_undoes_it() {
    for after in ["unreachable", FOREVER, &format!("{} drop", shoot(99, 99))] {
        let outcome = hunt(&format!("{} drop {after}", shoot(3, 7)), "").outcome;
        assert_eq!((outcome.winner, outcome.ending), (Some(0), Ending::Kill), "{after}");
        assert_eq!((outcome.ticks, outcome.faults.len()), (1, 0), "{after}");
    }
}

#[test]
fn a_shot_off_the_grid_is_a_fault() {
    let outcome = hunt(&format!("{} drop {} drop", shoot(0, 0), shoot(10, 2)), "").outcome;
    let fault = &outcome.faults[0];
    assert_eq!(fault.message, "bad shot: (10, 2) is off the grid: x and y go from 0 to 9");
    assert_eq!((outcome.ending, outcome.ticks, fault.tick), (Ending::Fault, 1, 2));
}

#[test]
fn a_shot_that_the_fuel_does_not_reach_is_not_fired() {
    let mut rules = Rules::default();
    rules.snark.fuel = 5;
    let arena = arena(rules);
    let bot = wat_bot(&arena, Game::Snark, &format!("{} drop", shoot(3, 7)), "");
    let outcome = hunt_by(&arena, &bot, Cell { x: 3, y: 7 }).outcome;
    assert_eq!((outcome.ending, outcome.ticks, outcome.fuel), (Ending::Fault, 0, [5, 0]));
}

#[test]
fn a_bot_cannot_see_the_snark() {
    // It logs all that it can learn without shooting, and then its whole memory.
    let spy = r#"(memory (export "memory") 1)
        (global $hunts (mut i32) (i32.const 0))
        (func $look
          (global.set $hunts (i32.add (global.get $hunts) (i32.const 1)))
          (i32.store8 (i32.const 0) (global.get $hunts))
          (i32.store8 (i32.const 1) (call $grid_size))
          (i32.store8 (i32.const 2) (call $shots_left))
          (i64.store (i32.const 8) (i64.and (call $random) (i64.const 0x7f7f7f7f7f7f7f7f)))
          (drop (call $random_get (i32.const 16) (i32.const 64)))
          (drop (call $clock_time_get (i32.const 0) (i64.const 0) (i32.const 80)))
          (drop (call $args_sizes_get (i32.const 88) (i32.const 92)))
          (drop (call $environ_sizes_get (i32.const 96) (i32.const 100)))
          (call $log (i32.const 0) (i32.const 65536)))
        (func (export "_initialize")
          (i32.store8 (i32.const 3) (call $shoot (i32.const 3) (i32.const 7)))
          (call $look))
        (func (export "hunt") (call $look))"#;
    let arena = arena(Rules::default());
    let wasm = module(&["bot_v1", "snark_v1", "wasi_snapshot_preview1"], spy);
    let spy = arena.load("spy", wasm).unwrap();
    let view = |k| {
        let replay = hunt_by(&arena, &spy, Cell::of_hunt(k, 10));
        assert_eq!((replay.log.len(), replay.outcome.ending), (2, Ending::GaveUp));
        (Vec::from_iter(replay.log.into_iter().map(|line| line.text)), replay.outcome.fuel)
    };
    assert_eq!((0..100).map(view).collect::<HashSet<_>>().len(), 1);
}
