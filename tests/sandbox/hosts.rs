//! What a bot gets from the machine is the same everywhere: NaNs, memory, the clock and randomness.

use tank_games::Replay;

use crate::support::{arena, module, tank};
use crate::tank::{SAY, alone, duel, rules, said};

fn wasi_module(body: &str) -> Vec<u8> {
    module(
        &["bot_v1", "tank_v1", "wasi_snapshot_preview1"],
        &format!(r#"(memory (export "memory") 1) {SAY} {body}"#),
    )
}

fn running(code: &str, ticks: u32) -> Replay {
    let replay = alone(wasi_module(&format!(r#"(func (export "maneuver") {code})"#)), ticks);
    assert_eq!(replay.outcome.faults, []);
    replay
}

fn lines(replay: &Replay) -> Vec<(u32, &str)> {
    replay.log.iter().map(|line| (line.tick, line.text.as_str())).collect()
}

const SAY_MILLIS: &str = "(drop (call $clock_time_get (i32.const 0) (i64.const 1) (i32.const 40)))
    (call $say (i64.sub (i64.div_u (i64.load (i32.const 40)) (i64.const 1000000)) (i64.const 946684800000)))";

fn sleep(millis: u64) -> String {
    format!(
        "(i64.store (i32.const 124) (i64.const {}))
         (drop (call $poll_oneoff (i32.const 100) (i32.const 200) (i32.const 1) (i32.const 48)))",
        millis * 1_000_000
    )
}

#[test]
fn nans_have_one_bit_pattern() {
    let zero = "(f64.load (i32.const 64))";
    let replay = running(
        &format!(
            "(call $say (i64.reinterpret_f64 (f64.div {zero} {zero})))
             (call $say (i64.reinterpret_f64 (f64.add {zero} (f64.const -nan:0x123))))
             (call $say32 (i32x4.extract_lane 2 (f32x4.div (v128.load (i32.const 64)) (v128.load (i32.const 64)))))"
        ),
        1,
    );
    assert_eq!(said(&replay), [0x7ff8_0000_0000_0000, 0x7ff8_0000_0000_0000, 0x7fc0_0000]);
}

/// Each instruction is given a negative NaN with a payload, which a processor would hand on.
#[test]
fn every_instruction_that_makes_a_nan_makes_the_same_one() {
    let (narrow, wide) = (0x7fc0_0000_7fc0_0000, 0x7ff8_0000_0000_0000);
    let (nan32, nan64) = ("(f32.load (i32.const 64))", "(f64.load (i32.const 64))");
    let nans = "(v128.load (i32.const 64))";
    let bits = |ty: &str, code: String| match ty {
        "f32" => format!("(call $say (i64x2.extract_lane 0 (f32x4.splat {code})))"),
        "f64" => format!("(call $say (i64.reinterpret_f64 {code}))"),
        _ => format!("(call $say (i64x2.extract_lane 0 {code}))"),
    };
    let mut cases = vec![
        (bits("f32", format!("(f32.demote_f64 {nan64})")), narrow),
        (bits("f64", format!("(f64.promote_f32 {nan32})")), wide),
        (bits("f32x4", format!("(f32x4.demote_f64x2_zero {nans})")), narrow),
        (bits("f64x2", format!("(f64x2.promote_low_f32x4 {nans})")), wide),
        // Chains, results that outlive the next step, and the sign.
        (bits("f64", format!("(f64.mul (f64.add {nan64} (f64.const 1)) (f64.const 2))")), wide),
        (
            bits("f64", format!("(f64.sqrt {nan64}) (drop (f64.add (f64.const 1) (f64.const 2)))")),
            wide,
        ),
        (bits("f64", format!("(f64.sqrt {nan64}) (drop (f64.sqrt {nan64}))")), wide),
        (bits("f64", format!("(f64.copysign (f64.const 0) (f64.sqrt {nan64}))")), 0),
        (bits("f64x2", format!("(f64x2.add (f32x4.sqrt {nans}) (v128.const i64x2 0 0))")), narrow),
        // Moving a NaN about is no arithmetic, and keeps its bits.
        (bits("f64", nan64.into()), -2),
    ];
    for (ty, nan, expected) in [
        ("f32", nan32, narrow),
        ("f64", nan64, wide),
        ("f32x4", nans, narrow),
        ("f64x2", nans, wide),
    ] {
        let binary =
            ["add", "sub", "mul", "div", "min", "max"].map(|op| format!("({ty}.{op} {nan} {nan})"));
        let unary =
            ["sqrt", "ceil", "floor", "trunc", "nearest"].map(|op| format!("({ty}.{op} {nan})"));
        cases.extend(binary.into_iter().chain(unary).map(|code| (bits(ty, code), expected)));
    }
    let (code, expected): (String, Vec<i64>) = cases.into_iter().unzip();
    let store = "(v128.store (i32.const 64) (i64x2.splat (i64.sub (i64.extend_i32_u (call $id)) (i64.const 2))))";
    assert_eq!(said(&running(&format!("{store} {code}"), 1)), expected);
}

#[test]
fn memory_and_tables_grow_to_their_limits_and_no_further() {
    let memory =
        [1024, 1023, 1, -1].map(|pages| format!("(call $say32 (memory.grow (i32.const {pages})))"));
    let table = [65_537, 65_536, 1]
        .map(|size| format!("(call $say32 (table.grow (ref.null func) (i32.const {size})))"));
    let wasm = wasi_module(&format!(
        r#"(table 0 funcref) (func (export "maneuver") {} {})"#,
        memory.concat(),
        table.concat()
    ));
    assert_eq!(said(&alone(wasm, 1)), [-1, 1, -1, -1, -1, 0, -1]);
}

#[test]
fn nothing_is_left_from_an_earlier_match() {
    let wasm = wasi_module(
        r#"(global $count (mut i32) (i32.const 0))
        (func $probe (param $at i32) (call $say32 (i32.load (local.get $at))) (i32.store (local.get $at) (i32.const 9)))
        (func (export "maneuver") (drop (memory.grow (i32.const 99)))
          (call $probe (i32.const 64)) (call $probe (i32.const 6000000))
          (call $say32 (global.get $count)) (global.set $count (i32.const 9)))"#,
    );
    let arena = arena(rules(1));
    for _ in 0..3 {
        assert_eq!(said(&duel(&arena, [wasm.clone(), wasm.clone()], "7")), [0, 0, 0]);
    }
}

#[test]
fn sleeping_waits_out_whole_ticks() {
    let code = [0, 1, 20, 50].map(|millis| format!("{} {SAY_MILLIS}", sleep(millis))).concat();
    assert_eq!(lines(&running(&code, 6))[..4], [(1, "20"), (2, "40"), (3, "60"), (6, "120")]);
}

#[test]
fn sleeping_in_start_up_or_for_ever_holds_nobody_up() {
    let wasm = wasi_module(&format!(
        r#"(func (export "_initialize") {} {SAY_MILLIS}) (func (export "maneuver") {SAY_MILLIS} {} unreachable)"#,
        sleep(5_000),
        sleep(u64::MAX / 1_000_000)
    ));
    let replay = alone(wasm, 50);
    assert_eq!((lines(&replay), replay.outcome.ticks), (vec![(0, "5000"), (1, "5020")], 50));
}

#[test]
fn wasi_randomness_is_the_seats_stream() {
    let by_wasi = running(
        "(drop (call $random_get (i32.const 64) (i32.const 8))) (call $say (i64.load (i32.const 64)))",
        2,
    );
    assert_eq!(said(&by_wasi), said(&running("(call $say (call $random))", 2)));
}

#[test]
fn there_are_no_files_arguments_or_variables() {
    let replay = running(
        "(call $say32 (call $fd_prestat_get (i32.const 3) (i32.const 64)))
         (call $say32 (call $sock_accept (i32.const 3) (i32.const 0) (i32.const 64)))
         (call $say32 (call $fd_write (i32.const 3) (i32.const 64) (i32.const 1) (i32.const 64)))
         (i64.store (i32.const 64) (i64.const -1)) (drop (call $environ_sizes_get (i32.const 64) (i32.const 68)))
         (call $say (i64.load (i32.const 64)))",
        1,
    );
    assert_eq!(said(&replay), [8, 52, 8, 0]);
}

#[test]
fn output_is_cut_into_lines_and_bad_bytes_are_replaced() {
    let wasm = wasi_module(
        r#"(data (i32.const 64) "\50\00\00\00\06\00\00\00") (data (i32.const 80) "a\ff\nb\c3\a9")
        (func (export "maneuver") (drop (call $fd_write (i32.const 2) (i32.const 64) (i32.const 1) (i32.const 72))))"#,
    );
    assert_eq!(lines(&alone(wasm, 2)), [(1, "a\u{fffd}"), (1, "bé"), (2, "a\u{fffd}"), (2, "bé")]);
}

#[test]
fn the_log_keeps_256_kib_and_marks_the_cut() {
    let replay = alone(tank("(call $log (i32.const 0) (i32.const 1000))"), 400);
    let (mark, kept) = replay.log.split_last().unwrap();
    assert_eq!(kept.iter().map(|line| line.text.len()).sum::<usize>(), 256 * 1024);
    assert!(mark.text.contains("log cut"));
}

#[test]
fn data_segments_keep_their_meaning() {
    let wasm = wasi_module(
        r#"(data $active (i32.const 64) "abcd") (data $passive "xy") (data (i32.const 66) "Z")
        (func (export "maneuver")
          (memory.init $passive (i32.const 68) (i32.const 0) (i32.const 2)) (call $log (i32.const 64) (i32.const 6))
          (memory.init $active (i32.const 0) (i32.const 0) (i32.const 1)))"#,
    );
    let replay = alone(wasm, 1);
    assert_eq!(lines(&replay), [(1, "abZdxy")]);
    assert!(replay.outcome.faults[0].message.contains("out of bounds"));
}
