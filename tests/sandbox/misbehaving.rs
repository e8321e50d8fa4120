//! A tank for each way of misbehaving. The containment tests and the speed benchmark share them.

/// What the match must hold against the bot.
pub enum Expect {
    Fault(&'static str),
    Overruns,
}

pub struct Misbehaving {
    pub name: &'static str,
    pub wasm: Vec<u8>,
    pub expect: Expect,
}

const PRELUDE: &str = r#"
  (import "bot_v1" "log" (func $log (param i32 i32)))
  (import "bot_v1" "panic" (func $panic (param i32 i32)))
  (import "bot_v1" "random" (func $random (result i64)))
  (import "tank_v1" "fire" (func $fire))
  (import "tank_v1" "distanceTo" (func $distance (param i32 i32) (result f64)))
  (import "tank_v1" "target_xpos" (func $target_xpos (param i32) (result i32)))
  (import "tank_v1" "draw_label" (func $label (param i32 i32 i32 i32 i32)))
  (import "snark_v1" "grid_size" (func $grid_size (result i32)))
  (import "env" "console.log" (func $console (param i32)))
  (import "wasi_snapshot_preview1" "fd_write" (func $write (param i32 i32 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "fd_sync" (func $sync (param i32) (result i32)))
  (import "wasi_snapshot_preview1" "random_get" (func $random_get (param i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "poll_oneoff" (func $poll (param i32 i32 i32 i32) (result i32)))
  (import "wasi_snapshot_preview1" "proc_exit" (func $exit (param i32)))
  (memory (export "memory") 1)
  (table 1 funcref)
  (elem declare func $maneuver)
  (data (i32.const 100) "\1b]0;title\07\1b[2J\c2\9b")"#;

const GROW: &str =
    "(drop (memory.grow (i32.const 1023))) (drop (table.grow (ref.null func) (i32.const 65535)))";

fn bot(name: &'static str, code: &str, more: &str, expect: Expect) -> Misbehaving {
    let text = format!(
        r#"(module {PRELUDE} (func $maneuver (export "maneuver") (local $n i64) {code}) {more})"#
    );
    Misbehaving { name, wasm: wat::parse_str(text).unwrap(), expect }
}

fn faults(name: &'static str, code: &str, message: &'static str) -> Misbehaving {
    bot(name, code, "", Expect::Fault(message))
}

fn loops(name: &'static str, first: &str, again: &str) -> Misbehaving {
    bot(name, &format!("{first} (loop $again {again} (br $again))"), "", Expect::Overruns)
}

pub fn all() -> Vec<Misbehaving> {
    let fill_buffer_list = format!(
        "{GROW} {}",
        (0..1024)
            .map(|i| format!("(i64.store (i32.const {}) (i64.const 0x0100000000000000))", i * 8))
            .collect::<String>()
    );
    let huge_frame = format!("(func $big (local {}) (call $big))", "v128 ".repeat(20_000));
    vec![
        faults("traps", "unreachable", "unreachable"),
        faults(
            "divides-by-zero",
            "(drop (i32.div_u (i32.const 1) (i32.const 0)))",
            "division by zero",
        ),
        faults("reads-out-of-bounds", "(drop (i32.load (i32.const 65533)))", "out of bounds"),
        faults(
            "fills-4-gib",
            "(memory.fill (i32.const 0) (i32.const 0) (i32.const -1))",
            "out of bounds",
        ),
        faults("exits", "(call $exit (i32.const 3))", "exited with code 3"),
        faults("panics-in-control-codes", "(call $panic (i32.const 100) (i32.const 16))", "title"),
        faults("bad-pointer", "(call $log (i32.const -4) (i32.const 8))", "bad pointer"),
        faults("bad-length", "(call $log (i32.const 8) (i32.const -1))", "bad pointer"),
        faults(
            "bad-wasi-pointer",
            "(drop (call $write (i32.const 1) (i32.const -8) (i32.const 9) (i32.const 0)))",
            "bad pointer",
        ),
        faults("bad-string", "(call $console (i32.const 2))", "bad pointer"),
        faults("bad-id", "(drop (call $target_xpos (i32.const 2)))", "no target 2"),
        faults("wrong-game", "(drop (call $grid_size))", "another game's import"),
        faults("recurses", "(call $maneuver)", "too deep a recursion"),
        faults(
            "recurses-by-table",
            "(table.set (i32.const 0) (ref.func $maneuver)) (call_indirect (i32.const 0))",
            "too deep",
        ),
        bot("recurses-in-huge-frames", "(call $big)", &huge_frame, Expect::Fault("too deep")),
        bot(
            "loops-in-start",
            "",
            "(func $spin (loop (br 0))) (start $spin)",
            Expect::Fault("ran out of fuel"),
        ),
        bot(
            "loops-in-initialize",
            "",
            r#"(func (export "_initialize") (loop (br 0)))"#,
            Expect::Fault("ran out of fuel"),
        ),
        bot(
            "data-out-of-bounds",
            "",
            r#"(data (i32.const 65535) "ab")"#,
            Expect::Fault("data segment"),
        ),
        bot(
            "elements-out-of-bounds",
            "",
            "(elem (i32.const 1) $maneuver)",
            Expect::Fault("table access"),
        ),
        loops("loops", "", ""),
        loops("grows-memory", "", "(drop (memory.grow (i32.const 1)))"),
        loops("grows-table", "", "(drop (table.grow (ref.null func) (i32.const 1)))"),
        loops("fills", GROW, "(memory.fill (i32.const 0) (i32.const 7) (i32.const 0x4000000))"),
        loops("copies", GROW, "(memory.copy (i32.const 1) (i32.const 0) (i32.const 0x3ffffff))"),
        loops(
            "fills-nothing",
            "",
            "(memory.fill (i32.const 0) (i32.const 0) (i32.wrap_i64 (local.get $n)))",
        ),
        loops(
            "fills-table",
            GROW,
            "(table.fill (i32.const 0) (ref.func $maneuver) (i32.const 65536))",
        ),
        loops("copies-table", GROW, "(table.copy (i32.const 1) (i32.const 0) (i32.const 65535))"),
        loops("takes-references", "", "(table.set (i32.const 0) (ref.func $maneuver))"),
        loops(
            "divides",
            "",
            "(local.set $n (i64.div_s (i64.const 0x7fffffffffffffff) (i64.or (local.get $n) (i64.const 3))))",
        ),
        loops("floods-log", "", "(call $log (i32.const 100) (i32.const 60000))"),
        loops("floods-log-with-empty-lines", "", "(call $log (i32.const 0) (i32.const 0))"),
        loops(
            "floods-stdout",
            &fill_buffer_list,
            "(drop (call $write (i32.const 1) (i32.const 0) (i32.const 1024) (i32.const 9000)))",
        ),
        loops(
            "floods-console",
            "(i32.store (i32.const 96) (i32.const 60000))",
            "(call $console (i32.const 100))",
        ),
        loops(
            "floods-labels",
            "",
            "(call $label (i32.const 1) (i32.const 1) (i32.const 0) (i32.const 60000) (i32.const 0))",
        ),
        loops("floods-fire", "", "(call $fire)"),
        loops("floods-queries", "", "(drop (call $distance (i32.const 1) (i32.const 2)))"),
        loops("floods-random", "", "(drop (call $random))"),
        loops(
            "floods-random-bytes",
            GROW,
            "(drop (call $random_get (i32.const 0) (i32.const 0x4000000)))",
        ),
        loops("floods-wasi", "", "(drop (call $sync (i32.const 1)))"),
        loops(
            "floods-poll",
            GROW,
            "(drop (call $poll (i32.const 200) (i32.const 90000) (i32.const 1024) (i32.const 0)))",
        ),
    ]
}

/// Small files that take a compiler seconds or hundreds of megabytes, and the bound that refuses each.
pub fn slow_to_compile() -> Vec<(&'static str, Vec<u8>, &'static str)> {
    let each =
        |count: usize, code: &dyn Fn(usize) -> String| (0..count).map(code).collect::<String>();
    let live_locals = format!(
        "(local {}) {} {} {}",
        "i64 ".repeat(4_000),
        each(4_000, &|i| format!("(local.set {i} (call $random))")),
        each(4_000, &|i| format!(
            "(if (i64.eqz (call $random)) (then (local.set {i} (i64.const 0))))"
        )),
        each(4_000, &|i| format!("(i64.store (i32.const 0) (local.get {i}))")),
    );
    let shapes = [
        (
            "nested-loops",
            format!("{} {}", "loop ".repeat(3_000), "end ".repeat(3_000)),
            "loops inside each other",
        ),
        (
            "nested-blocks",
            format!("{} {}", "block ".repeat(5_000), "end ".repeat(5_000)),
            "blocks inside each other",
        ),
        ("many-loops", "loop end ".repeat(1_001), "loops in one function"),
        ("live-locals", live_locals, "long-lived values"),
        ("huge-function", "nop ".repeat(600_000), "bytes in one function"),
    ];
    shapes
        .into_iter()
        .map(|(name, code, bound)| (name, bot(name, &code, "", Expect::Overruns).wasm, bound))
        .collect()
}
