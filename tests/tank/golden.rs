//! Pins the engine. If one of these changes, stored matches no longer repeat: raise `ENGINE_VERSION`.

use tank_core::report;
use tank_games::{ENGINE_VERSION, Replay, Seed, Stream};

use super::{SAY, alone, duel, frames, rules, said};
use crate::support::{Scratch, arena, repo, tank, tank_module};

fn fuel_of(code: &str) -> u64 {
    let wasm = tank_module(&format!(
        r#"(type $nothing (func)) (func $empty) (table 8 funcref) (elem (i32.const 0) $empty) (data $text "12345678")
           (func (export "maneuver") (local i32) {code})"#
    ));
    let replay = alone(wasm, 1);
    assert_eq!(replay.outcome.faults, []);
    frames(&replay)[1].tanks[0].fuel
}

#[test]
fn fuel_costs_are_those_of_the_docs() {
    assert_eq!(ENGINE_VERSION, 1);
    let costs = [
        ("(block (loop))", 0),
        ("(drop (i32.add (i32.const 1) (i32.const 2)))", 4),
        ("(if (i32.const 0) (then nop nop) (else nop))", 3),
        ("(drop (i32.div_s (i32.const 1) (i32.const 2)))", 3 + 4),
        ("(call $empty)", 5),
        ("(drop (call $xcord))", 10 + 1),
        ("(call_indirect (type $nothing) (i32.const 0))", 1 + 10),
        ("(drop (memory.grow (i32.const 1)))", 2 + 100),
        ("(drop (table.grow (ref.null func) (i32.const 1)))", 3 + 100),
        ("(drop (ref.func $empty))", 20 + 1),
        ("(memory.fill (i32.const 0) (i32.const 0) (i32.const 8000))", 3 + 20 + 1_000),
        (
            "(memory.init $text (i32.const 0) (i32.const 0) (i32.const 8)) (data.drop $text)",
            3 + 20 + 1 + 20,
        ),
        ("(table.copy (i32.const 0) (i32.const 1) (i32.const 5))", 3 + 20 + 4 * 5),
        ("(call $log (i32.const 0) (i32.const 9))", 2 + 10 + 50),
        (
            "(loop $l (br_if $l (i32.lt_u (local.tee 0 (i32.add (local.get 0) (i32.const 1))) (i32.const 10))))",
            70,
        ),
    ];
    for (code, fuel) in costs {
        assert_eq!(fuel_of(code), fuel, "{code}");
    }
}

#[test]
fn recursion_stops_at_the_counted_depth() {
    // `down` weighs 64 + 16 × 3 + 2 × 8 = 128, and `maneuver` 64 + 16 × 2 + 2 × 9 = 114.
    let deepest: i64 = (4 * 1024 * 1024 - 114) / 128 - 1;
    let wasm = tank_module(&format!(
        r#"{SAY} (func $down (param i32) (if (local.get 0) (then (call $down (i32.sub (local.get 0) (i32.const 1))))))
        (global $depth (mut i32) (i32.const {}))
        (func (export "maneuver") (global.set $depth (i32.add (global.get $depth) (i32.const 1)))
          (call $down (global.get $depth)) (call $say32 (global.get $depth)))"#,
        deepest - 2
    ));
    let replay = alone(wasm, 100);
    assert_eq!(said(&replay), [deepest - 1, deepest]);
    assert!(replay.outcome.faults[0].message.contains("too deep a recursion"));
}

/// The expected values come from Python's hashlib and a ChaCha8 written from its specification.
#[test]
fn seeds_become_the_same_draws() {
    let seed = Seed::new("7");
    assert_eq!(seed.series(3).as_str(), "653e83e7d95bb7be");
    assert_eq!(seed.rng(Stream::Setup).bits(), 0x82735d2df8a392a8);
    assert_eq!(seed.rng(Stream::ShotLuck { seat: 1 }).below(1_000_000), 328214);
    let logged = said(&alone(
        tank_module(&format!(r#"{SAY} (func (export "maneuver") (call $say (call $random)))"#)),
        1,
    ));
    assert_eq!(logged, [0xbf3fae26fb9a3b3f_u64 as i64]);
    let [black, blue] = frames(&alone(tank(""), 1))[0].tanks.map(|tank| (tank.x, tank.y));
    assert_eq!([black, blue], [(116, 135), (471, 114)]);
}

fn pinned_bots() -> [Vec<u8>; 2] {
    ["chaser", "wanderer"]
        .map(|name| std::fs::read(repo(&format!("tests/fixtures/tank/{name}.wasm"))).unwrap())
}

#[test]
fn playthroughs_are_unchanged() {
    let arena = arena(rules(2_000));
    let tell = |seed| {
        let replay = duel(&arena, pinned_bots(), seed);
        format!("{}\nfuel {:?}", report::story(&replay), replay.outcome.fuel)
    };
    insta::assert_snapshot!(["1", "2", "3", "4"].map(tell).join("\n\n"));
}

#[test]
fn a_version_1_replay_opens_whole_and_verifies() {
    let saved = std::fs::read_to_string(repo("tests/fixtures/tank/replay-v1.json")).unwrap();
    let raised = saved.replacen(r#""version":1"#, r#""version":3"#, 1);
    assert_eq!(Replay::from_json(&saved).unwrap().to_json().trim(), raised.trim());
    let scratch = Scratch::new();
    scratch.write("old.json", saved);
    scratch.run("replay old.json").exits(0).says("chaser (black) against wanderer (blue)");
    for (name, wasm) in ["a.wasm", "b.wasm"].into_iter().zip(pinned_bots()) {
        scratch.write(name, wasm);
    }
    scratch.run("replay old.json --verify").exits(0).says("Verified");
}
