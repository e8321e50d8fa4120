//! How a runtime's fuel is counted. Stored runs hold runtimes of both kinds, so neither may change.

use tank_admission::runtime::{ESTIMATE_SECTION, Step};
use tank_arena::{Arena, MatchSpec, RuntimeFile};
use tank_core::bots::load_builtin;
use tank_games::{Game, Language, Outcome, Play, Replay, Rules, Seed};

use crate::support::{Scratch, sandbox, tank_module};

/// Plays a runtime whose `maneuver` is this code.
fn play(is_estimated: bool, code: &str, functions: &str) -> Replay {
    let step = |step: &Step| {
        let body = if *step == Step::RunAhead { "unreachable" } else { "" };
        format!(r#"(func (export "{}") {body})"#, step.name())
    };
    let steps = String::from_iter(Step::ALL.iter().map(step));
    let mark = if is_estimated { ESTIMATE_SECTION } else { "none" };
    let runtime = tank_module(&format!(
        r#"{steps} {functions} (func (export "_initialize"))
        (func (export "maneuver") (local $n i32) {code})
        (@custom "python_v1:any" "") (@custom "{mark}" "")"#
    ));
    let (scratch, mut rules) =
        (Scratch::new(), Rules { python_fuel_factor: 1, ..Rules::default() });
    rules.tank.max_ticks = 10;
    let file = RuntimeFile(scratch.write("runtime.wasm", runtime));
    let arena = Arena::new(&sandbox(), rules).unwrap().with_runtimes([(Language::Python, file)]);
    let bot = crate::python::load(&arena, Game::Tank, "").unwrap();
    let bots = &[&bot, &load_builtin(&arena, Game::Tank, "sitter").unwrap()];
    arena
        .record(MatchSpec { game: Game::Tank, seed: &Seed::new("1"), bots, snark_at: None })
        .unwrap()
}

fn outcome(code: &str, functions: &str) -> Outcome {
    play(true, code, functions).outcome
}

#[test]
fn both_counts_are_pinned() {
    let add = "(local.set $n (i32.add (local.get $n) (i32.const 1)))";
    let [short, long] = [2, 20].map(|times| add.repeat(times));
    for (code, exact, estimated) in [
        (format!("{short} (call $fire)"), 18, 18),
        (format!("(if (i32.const 1) (then {short}))"), 10, 2),
        (format!("(if (i32.const 1) (then {long}))"), 82, 82),
        (format!("(if (i32.const 0) (then {add}) (else {short}))"), 10, 6),
        (format!("(loop {add} (br_if 0 (i32.lt_u (local.get $n) (i32.const 9))))"), 72, 72),
        (format!("{short} (br_if 0 (i32.const 1)) {long}"), 10, 0),
        (format!("(block (br_table 0 1 (i32.const 0))) {add} return"), 7, 7),
        ("(memory.fill (i32.const 0) (i32.const 1) (i32.const 800))".into(), 123, 123),
    ] {
        let counts = [false, true].map(|kind| play(kind, &code, "").outcome.fuel[0] / 10);
        assert_eq!(counts, [exact, estimated], "{code}");
    }
}

#[test]
fn nothing_repeats_for_free() {
    let twice = |leave: &str| {
        let call = "(call $f (i32.sub (local.get 0) (i32.const 1)))";
        format!("(func $f (param i32) (if (local.get 0) (then {call} {call} {leave})))")
    };
    assert_eq!(outcome("(loop (br 0))", "").overruns[0], 10);
    assert_eq!(outcome("(loop (br_table 0 0 (i32.const 0)))", "").overruns[0], 10);
    for leave in ["", "return", "(br 1)"] {
        assert_eq!(outcome("(call $f (i32.const 60))", &twice(leave)).overruns[0], 10, "{leave}");
    }
}

#[test]
fn recursion_ends_at_the_counted_limit_and_returning_gives_the_depth_back() {
    let endless = outcome("(call $f)", "(func $f (call $f))");
    assert!(endless.faults[0].message.starts_with("too deep"), "{endless:?}");
    let leaves = "(func $leaf) (func $f (param i32) (local i64 i64 i64 i64 i64 i64 i64 i64)
        (call $leaf) (br_if 0 (local.get 0)) return)";
    let calls = "(loop (call $f (i32.const 0)) (call $f (i32.const 1)) (br 0))";
    assert_eq!(outcome(calls, leaves).faults, []);
}

#[test]
fn a_runtime_in_debt_takes_no_action() {
    let fill = "(memory.fill (i32.const 0) (i32.const 1) (i32.const 65536))".repeat(13);
    let Play::Tank(record) = play(true, &format!("{fill} (call $move (i32.const 1))"), "").play
    else {
        panic!("not a duel")
    };
    let overruns = Vec::from_iter(record.tracks[0].fuel[..2].iter().map(|tick| tick.overrun));
    assert_eq!(overruns, [true, false]);
}

#[test]
fn an_address_outside_memory_is_a_fault_under_guard_pages_too() {
    for address in ["65533", "-1"] {
        for offset in ["0", "100000000", "4294967295"] {
            let store = format!("(i32.store offset={offset} (i32.const {address}) (i32.const 1))");
            assert!(outcome(&store, "").faults[0].message.contains("out of bounds"), "{store}");
        }
    }
}
