//! Bots that put a page to the test.

use crate::support::{Scratch, module, repo, tank, tank_module};

pub const MARKUP: &str = "</script><img src=x onerror=alert(1)>";
/// As near to [`MARKUP`] as a file's name can be. Windows allows none of it.
pub const MARKUP_NAME: &str = if cfg!(windows) { "it's" } else { "<img src=x onerror=alert(1)>'" };

/// Copies example bots, such as `snark/halver`, into `entries/` under new names.
pub fn enter(scratch: &Scratch, bots: &[(&str, &str)]) {
    for (name, example) in bots {
        let wasm = std::fs::read(repo(&format!("bots/{example}.wasm"))).unwrap();
        scratch.write(&format!("entries/{name}.wasm"), wasm);
    }
}

/// Logs and draws `text` every tick, overruns from tick 10, and panics with it at tick 30.
pub fn talkative(text: &str) -> Vec<u8> {
    let text_at = format!("(i32.const 0) (i32.const {})", text.len());
    tank_module(&format!(
        r#"(data (i32.const 0) "{text}")
        (func (export "maneuver") (local $left i32)
          (call $log {text_at})
          (call $draw_line (i32.const 10) (i32.const 20) (call $tick) (i32.const 40) (i32.const 0xff0000))
          (call $draw_circle (i32.const 250) (i32.const 200) (i32.const 30) (i32.const 0x0000ff))
          (call $draw_label (i32.const 100) (i32.const 300) {text_at} (i32.const 0))
          (if (i32.eq (call $tick) (i32.const 10)) (then
            (local.set $left (i32.const 40000))
            (loop (br_if 0 (local.tee $left (i32.sub (local.get $left) (i32.const 1)))))))
          (if (i32.eq (call $tick) (i32.const 30)) (then (call $panic {text_at}))))"#
    ))
}

/// Stands still and draws labels: at the other tank as the SDK's example does, at itself, past each
/// corner, and one that is wider than the field. Their colours are the hardest for the themes.
pub fn labeller() -> Vec<u8> {
    let label = |x: &str, y: &str, (start, length): (u32, u32), colour: u32| {
        format!(
            "(call $draw_label {x} {y} (i32.const {start}) (i32.const {length}) (i32.const {colour}))"
        )
    };
    let enemy = |axis| format!("(call $target_{axis}pos (i32.sub (i32.const 1) (call $id)))");
    let at = |x: i32, y: i32, text, colour| {
        label(&format!("(i32.const {x})"), &format!("(i32.const {y})"), text, colour)
    };
    let labels = [
        label(&enemy("x"), &enemy("y"), (0, 6), 0x808080),
        label("(call $xcord)", "(call $ycord)", (6, 2), 0x1f5bdb),
        at(0, 0, (8, 6), 0xffffff),
        at(499, 0, (8, 6), 0x000000),
        at(-50, 900, (8, 6), 0xffff00),
        at(500, 400, (8, 6), 0x0000ff),
        at(250, 30, (100, 64), 0x00ff00),
    ];
    tank_module(&format!(
        r#"(data (i32.const 0) "305 pxmecorner") (func (export "maneuver") {})"#,
        labels.concat()
    ))
}

/// An Atlas player that recites `text`, and so fails.
pub fn reciter(text: &str) -> Vec<u8> {
    let body = format!(
        r#"(memory (export "memory") 1) (data (i32.const 0) "{text}")
        (func (export "take_turn") (call $recite (i32.const 0) (i32.const {})))"#,
        text.len()
    );
    module(&["atlas_v1"], &body)
}

/// Moves, turns and burns fuel by chance, which packs worst, and never fires.
const FIDGET: &str = "
    (call $move (i32.and (i32.wrap_i64 (call $random)) (i32.const 3)))
    (call $rotateTurret (i32.sub (i32.and (i32.wrap_i64 (call $random)) (i32.const 2)) (i32.const 1)))
    (memory.fill (i32.const 4096) (i32.const 0) (i32.and (i32.wrap_i64 (call $random)) (i32.const 2047)))";

/// Fidgets, and at `last_tick` faults if it is blue.
pub fn marathon(last_tick: u32) -> Vec<u8> {
    tank(&format!(
        "{FIDGET} (if (i32.eq (call $tick) (i32.const {last_tick}))
           (then (if (call $id) (then unreachable))))"
    ))
}

/// Fidgets, fills its log with lines of `length` copies of `byte`, and fills its drawings.
pub fn filler(byte: u8, length: u32) -> Vec<u8> {
    let lines_a_tick = 140 / length.max(1) + 1;
    let number = "(i32.rem_s (i32.wrap_i64 (call $random)) (i32.const 9999))";
    let colour = "(i32.wrap_i64 (call $random))";
    let shape = match length {
        0 => format!("(call $draw_line {number} {number} {number} {number} {colour})"),
        _ => format!("(call $draw_label {number} {number} (i32.const 0) (i32.const 64) {colour})"),
    };
    tank(&format!(
        "(local $left i32) {FIDGET}
        (memory.fill (i32.const 0) (i32.const {byte}) (i32.const 1024))
        (local.set $left (i32.const {lines_a_tick}))
        (loop
          (call $log (i32.const 0) (i32.const {length}))
          (br_if 0 (local.tee $left (i32.sub (local.get $left) (i32.const 1)))))
        {}",
        shape.repeat(9)
    ))
}
