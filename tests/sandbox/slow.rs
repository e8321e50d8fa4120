//! The slow tanks of a real class. The tests and the speed benchmark share them.

const PRELUDE: &str = r#"
  (import "bot_v1" "log" (func $log (param i32 i32)))
  (import "tank_v1" "id" (func $id (result i32)))
  (import "tank_v1" "xcord" (func $xcord (result i32)))
  (import "tank_v1" "ycord" (func $ycord (result i32)))
  (import "tank_v1" "gunposition" (func $gunposition (result i32)))
  (import "tank_v1" "target_destroyed" (func $target_destroyed (param i32) (result i32)))
  (import "tank_v1" "fire" (func $fire))"#;

/// Each as clang compiles it.
const ENDLESS_LOOPS: [(&str, &str); 4] = [
    // `while (flag >= 0) count++;`
    (
        "loop",
        "(local $at i32) (local.set $at (i32.sub (global.get $stack) (i32.const 16)))
         (loop (i32.store offset=12 (local.get $at) (i32.add (i32.load offset=12 (local.get $at)) (i32.const 1)))
           (br_if 0 (i32.gt_s (i32.load offset=1024 (i32.const 0)) (i32.const -1))))",
    ),
    // `while (gunposition() != 2 * flag + 45); fire();`
    (
        "loopq",
        "(loop (br_if 0 (i32.ne (call $gunposition)
           (i32.add (i32.shl (i32.load offset=1024 (i32.const 0)) (i32.const 1)) (i32.const 45))))) (call $fire)",
    ),
    // `while (!target_destroyed(1 - id())) fire();`
    (
        "loopfire",
        "(loop (call $fire) (br_if 0 (i32.eqz (call $target_destroyed (i32.sub (i32.const 1) (call $id))))))",
    ),
    // `while (flag >= 0) log(text, 13);`
    (
        "looplog",
        "(loop (call $log (i32.const 2048) (i32.const 13))
           (br_if 0 (i32.gt_s (i32.load offset=1024 (i32.const 0)) (i32.const -1))))",
    ),
];

fn bot(pages: u32, code: &str, more: &str) -> Vec<u8> {
    wat::parse_str(format!(
        r#"(module {PRELUDE} (memory (export "memory") {pages}) (global $stack (mut i32) (i32.const 66576))
           (func $maneuver (export "maneuver") {code}) {more})"#
    ))
    .unwrap()
}

pub fn all() -> Vec<(&'static str, Vec<u8>)> {
    // It fills 60 MiB in start-up, and then counts its visits to each pixel.
    let array = bot(
        962,
        "(local $at i32) (local.set $at (i32.add (i32.mul (call $ycord) (i32.const 500)) (call $xcord)))
         (i32.store8 offset=1040 (local.get $at) (i32.add (i32.load8_u offset=1040 (local.get $at)) (i32.const 1)))
         (if (i32.eq (i32.load8_u offset=1040 (local.get $at)) (i32.const 2)) (then (call $fire)))",
        r#"(func (export "_initialize") (memory.fill (i32.const 1040) (i32.const 1) (i32.const 62914560)))"#,
    );
    let loops = ENDLESS_LOOPS.map(|(name, code)| (name, bot(2, code, "")));
    loops.into_iter().chain([("arrayinit60", array), ("nothing", bot(2, "", ""))]).collect()
}

#[allow(dead_code, reason = "only the benchmark asks by name")]
pub fn named(name: &str) -> Vec<u8> {
    all().into_iter().find(|bot| bot.0 == name).expect("a slow bot's name").1
}
