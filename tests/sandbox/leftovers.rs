//! No match can see what an earlier one left, though a thread keeps its instances.

use tank_admission::admit;
use tank_games::Game;

use super::differential::{Twins, one_thread, series};
use super::generator::STORES;
use crate::support::{module, tank};
use crate::tank::{SAY, rules, said};

/// `$digest` sums up all that the bot can see of itself.
const STATE: &str = r#"
  (memory (export "memory") 2)
  (table $table 2 funcref) (elem (i32.const 1) $digest) (elem $spare func $digest)
  (global $narrow (mut i32) (i32.const 5)) (global $wide (mut i64) (i64.const 6))
  (global $single (mut f32) (f32.const 7)) (global $double (mut f64) (f64.const 8))
  (global $vector (mut v128) (v128.const i64x2 9 10))
  (data (i32.const 4090) "over an edge") (data $text "passively")
  (func $digest (result i64) (local $at i32) (local $sum i64)
    (local.set $at (i32.const 32))
    (loop
      (local.set $sum (i64.mul (i64.add (local.get $sum) (i64.load (local.get $at))) (i64.const 0x100000001b3)))
      (br_if 0 (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 8))) (i32.shl (memory.size) (i32.const 16)))))
    (memory.init $text (i32.const 0) (i32.const 0) (i32.const 9))
    local.get $sum
    (i64.extend_i32_u (i32.add (global.get $narrow) (i32.reinterpret_f32 (global.get $single)))) i64.add
    (i64.add (global.get $wide) (i64.reinterpret_f64 (global.get $double))) i64.add
    (i64x2.extract_lane 1 (global.get $vector)) i64.add
    (i64.extend_i32_u (i32.add (memory.size) (table.size))) i64.add
    (i64.extend_i32_u (ref.is_null (table.get (i32.const 0)))) i64.add
    (i64.and (i64.const 0x7fffffffffffffff)))"#;

/// No start-up; one that runs once for all matches; and ones that must run in each.
const START_UPS: [&str; 5] = [
    "",
    "(memory.fill (i32.const 3000) (i32.const 7) (i32.const 5000)) (global.set $wide (i64.const 1))",
    "(drop (memory.grow (i32.const 1))) (i32.store (i32.const 140000) (i32.const 1))",
    "(i32.store (i32.add (i32.const 50000) (i32.mul (call $xcord) (i32.const 100))) (i32.const 1))",
    "(global.set $wide (call $random))",
];

fn writes() -> String {
    let stores = STORES.iter().zip(1..).map(|((store, value), number)| {
        let (lane, value) = value.split_at(if store.ends_with("lane") { 1 } else { 0 });
        // Each lies across the edge of a chunk, far from all the others.
        let (address, value) =
            (4_096 * number - 3_000, value.replace('X', "(i32.const 0x31323334)"));
        format!("({store} offset=2999 {lane} (i32.const {address}) {value})")
    });
    stores.collect::<String>()
        + "(memory.fill (i32.const 70655) (i32.const 1) (i32.const 1024))
           (memory.fill (i32.const 75775) (i32.const 1) (i32.const 1026))
           (memory.fill (i32.const 80895) (i32.const 1) (i32.const 5119))
           (memory.copy (i32.const 90111) (i32.const 80895) (i32.const 3074))
           (memory.init $text (i32.const 97279) (i32.const 0) (i32.const 9))
           (memory.fill (i32.const 131072) (i32.const 1) (i32.const 0))
           (i32.store8 (i32.const 131071) (i32.const 1))
           (drop (call $random_get (i32.const 100351) (i32.const 4000)))
           (drop (call $clock_time_get (i32.const 0) (i64.const 0) (i32.const 110591)))
           (drop (call $fd_fdstat_get (i32.const 1) (i32.const 115711)))
           (drop (call $poll_oneoff (i32.const 126000) (i32.const 120800) (i32.const 1) (i32.const 123000)))
           (global.set $narrow (i32.const 0)) (global.set $wide (i64.const 0))
           (global.set $single (f32.const 0)) (global.set $double (f64.const 0))
           (global.set $vector (v128.const i64x2 0 0))"
}

/// The bot logs its state, does `first`, and logs that again if it gets so far.
fn assert_leaves_nothing(start_up: &str, first: &str) {
    let start_up = match start_up {
        "" => String::new(),
        code => format!(r#"(func (export "_initialize") {code})"#),
    };
    let body = format!(
        r#"{STATE} {SAY} {start_up}
        (func (export "maneuver") (call $say (call $digest)) {first} (call $say (call $digest)))"#
    );
    let wasm = module(&["bot_v1", "tank_v1", "wasi_snapshot_preview1"], &body);
    let mut rules = rules(1);
    rules.tank.fuel = 2_000_000;
    let arena = one_thread(rules);
    let bot = Twins::load(&arena, &format!("{start_up} {first}"), wasm);
    for replay in series(&arena, Game::Tank, &[&bot, &bot], 3) {
        let said = said(&replay);
        assert!(!said.is_empty() && said.first() != said.get(1), "{first} changed nothing");
    }
}

#[test]
fn every_write_is_undone_however_the_match_ends() {
    let endings =
        ["", "unreachable", "(call $wait)", "(loop (br 0))", "(call $proc_exit (i32.const 1))"];
    for start_up in START_UPS {
        for ending in endings {
            assert_leaves_nothing(start_up, &(writes() + ending));
        }
    }
}

#[test]
fn what_cannot_be_undone_is_not_kept() {
    let changes = [
        "(drop (memory.grow (i32.const 1)))",
        "(drop (table.grow (ref.null func) (i32.const 1)))",
        "(table.set (i32.const 0) (ref.func $digest))",
        "(table.fill (i32.const 0) (ref.func $digest) (i32.const 1))",
        "(table.copy (i32.const 0) (i32.const 1) (i32.const 1))",
        "(table.init $spare (i32.const 0) (i32.const 0) (i32.const 1))",
        "(data.drop $text)",
    ];
    for change in changes {
        assert_leaves_nothing(START_UPS[1], change);
    }
    let can_be_undone = |more: &str, code: &str| {
        let wasm = module(&[], &format!(r#"{STATE} {more} (func (export "maneuver") {code})"#));
        admit(&wasm, 64).unwrap().can_be_undone
    };
    assert!(can_be_undone("", ""));
    assert!(!can_be_undone("", "(elem.drop $spare)"));
    assert!(!can_be_undone("(global (mut funcref) (ref.null func))", ""));
}

#[test]
fn what_a_puzzle_wrote_is_undone_and_no_game_sees_anothers() {
    let body = format!(
        r#"{STATE} {SAY}
        (func (export "maneuver") (call $say (call $digest)) (global.set $wide (i64.const 1)))
        (func (export "take_turn") (call $say (call $digest))
          (drop (call $dictionary (i32.const 9000) (i32.const 100000)))
          (drop (call $new_places (i32.const 120831) (i32.const 100))) (call $declare))"#
    );
    let mut rules = rules(1);
    rules.tank.fuel = 2_000_000;
    let arena = one_thread(rules);
    let bot = Twins::load(&arena, "both", module(&["bot_v1", "atlas_v1"], &body));
    for game in [Game::Atlas, Game::Tank, Game::Atlas] {
        assert!(!said(&series(&arena, game, &[&bot, &bot], 2)[0]).is_empty());
    }
}

#[test]
fn the_whole_of_the_largest_and_the_smallest_memory_can_be_marked() {
    for memory_mib in [1, 62, 64] {
        let arena = one_thread(tank_games::Rules { memory_mib, ..rules(1) });
        let (pages, end) = (memory_mib * 16 - 1, memory_mib << 20);
        let code = format!(
            "(drop (memory.grow (i32.const {pages}))) (i32.store8 (i32.const {}) (i32.const 1))
             (memory.fill (i32.const {end}) (i32.const 1) (i32.const 0))
             (memory.fill (i32.const {}) (i32.const 1) (i32.const 4096))",
            end - 1,
            end - 4096
        );
        let bot = Twins::load(&arena, "bot", tank(&code));
        assert_eq!(series(&arena, Game::Tank, &[&bot, &bot], 1)[0].outcome.faults, []);
    }
}

#[test]
fn a_bot_cannot_name_the_board() {
    let reaches = [
        "(memory 1) (func (drop (i32.load 1 (i32.const 0))))",
        "(memory 1) (func (memory.fill 1 (i32.const 0) (i32.const 0) (i32.const 0)))",
        "(memory 1) (func (memory.copy 1 0 (i32.const 0) (i32.const 0) (i32.const 0)))",
        "(memory 1) (func (drop (memory.grow 1 (i32.const 0))))",
        r#"(memory 1) (data (memory 1) (i32.const 0) "a")"#,
        "(memory 1) (memory 1)",
        "(func (i32.store (i32.const 0) (i32.const 0)))",
    ];
    for reach in reaches {
        let wasm = module(&[], &format!(r#"{reach} (func (export "maneuver"))"#));
        assert!(admit(&wasm, 64).is_err(), "{reach}");
    }
}
