//! Each broken file is named for what it is, with the fix.

use serde_json::json;
use tank_admission::{abi, admit};

use super::misbehaving;
use crate::support::{Scratch, repo, tank};

const ENTRY: &str = r#"(func (export "maneuver"))"#;

fn module(body: &str) -> Vec<u8> {
    wat::parse_str(format!("(module {body})")).unwrap()
}

fn importing(from: &str, name: &str, ty: &str) -> Vec<u8> {
    module(&format!(r#"(import "{from}" "{name}" {ty}) {ENTRY}"#))
}

#[test]
fn refusals_teach() {
    let good = tank("");
    let cases = [
        (vec![], "an empty file"),
        (b"fn maneuver() {}\r\n".to_vec(), "source code"),
        (b"\xff\xfef\0n\0".to_vec(), "source code"),
        (b"(module)".to_vec(), "wat2wasm"),
        (b"\x7fELF\x02\x01\x01".to_vec(), "native Linux executable"),
        (b"MZ\x90\0".to_vec(), "native Windows executable"),
        (b"\xcf\xfa\xed\xfe".to_vec(), "native macOS executable"),
        (b"PK\x03\x04".to_vec(), "a zip archive"),
        (b"%PDF-1.7".to_vec(), "a PDF"),
        (b"\0asm\x0d\0\x01\0".to_vec(), "a WebAssembly component"),
        (good[..good.len() / 2].to_vec(), "cut off"),
        ([&good[..], &vec![0; 16 << 20]].concat(), "larger than the limit of 16 MiB"),
        (module(r#"(func (export "maneuver") (drop))"#), "damaged"),
        (module(r#"(func (export "manuver"))"#), "did you mean maneuver"),
        (module(r#"(func (export "manoeuvre"))"#), "maneuver"),
        (module(r#"(func (export "takeTurn"))"#), "did you mean take_turn"),
        (module(r#"(func (export "_Z8maneuverv"))"#), "did you mean maneuver"),
        (module(r#"(func (export "_start"))"#), "`main` is never called"),
        (
            module(r#"(func (export "maneuver") (result i32) (i32.const 0))"#),
            "must take and return nothing",
        ),
        (
            importing("env", "move", "(func (param i32))"),
            "must be imported from the module `tank_v1`",
        ),
        (
            importing("tank_v1", "setPosition", "(func (param i32 i32))"),
            "outside the API; a bot can use only",
        ),
        (importing("env", "setPosition", "(func (param i32 i32))"), "outside the API"),
        (
            importing("tank_v1", "rotate_turret", "(func (param i32))"),
            "did you mean `rotateTurret`",
        ),
        (
            importing("tank_v1", "move", "(func (param f64))"),
            "wrong signature, (f64); declare it as (i32)",
        ),
        (importing("tank_v2", "move", "(func (param i32))"), "newer ABI"),
        (
            importing(
                "__wbindgen_placeholder__",
                "__wbindgen_describe",
                "(func (param externref))",
            ),
            "wasm-bindgen",
        ),
        (importing("gojs", "runtime.wasmExit", "(func)"), "GOOS=wasip1"),
        (importing("env", "memory", "(memory 1)"), "--import-memory"),
        (importing("meter", "out_of_fuel", "(func)"), "outside the API"),
        (module(&format!("(memory 1025) {ENTRY}")), "the limit is 64 MiB"),
        (
            module(&format!("(table 65537 funcref) {ENTRY}")),
            "table entries than the limit of 65536",
        ),
        (module(&format!("(memory 1 1 shared) {ENTRY}")), "outside the WebAssembly 2.0"),
        (
            module(r#"(func $f (export "maneuver") (return_call $f))"#),
            "outside the WebAssembly 2.0",
        ),
        // The counters that admission adds come after the bot's own globals.
        (module(r#"(func (export "maneuver") (global.set 0 (i64.const 9)))"#), "damaged"),
    ];
    let slow = misbehaving::slow_to_compile().into_iter().map(|(_, wasm, bound)| (wasm, bound));
    for (wasm, expected) in cases.into_iter().chain(slow) {
        let refusal = admit(&wasm, 64).expect_err(expected).to_string();
        assert!(refusal.contains(expected), "{expected:?} is not in {refusal:?}");
    }
}

#[test]
fn the_limits_themselves_are_allowed() {
    let scratch = Scratch::new();
    scratch.write(
        "full.wasm",
        module(&format!("(memory 1024) {} {ENTRY}", "(table 65536 funcref)".repeat(4))),
    );
    scratch.run("check full.wasm --max-ticks 1").exits(0).says("64.00 MiB at the start");
}

#[test]
fn check_reports_each_bot() {
    let scratch = Scratch::new();
    scratch.write("slow.wasm", tank("(loop (br 0))"));
    scratch.write("trap.wasm", module(r#"(func $_ZN3bot3aim17h0123456789abcdefE unreachable) (func (export "maneuver") (call 0))"#));
    scratch.write("empty.wasm", "");
    scratch.run("check trap.wasm").exits(0).says("faulted at tick 1").says("in bot::aim\n");
    scratch.run("check hunter --game snark").exits(1).says("it plays tank, not snark");
    scratch
        .run("check gone.wasm hunter")
        .exits(2)
        .says("no file gone.wasm")
        .says("hunter: admitted");
    scratch.run("check halver greedy").exits(0).says("snark").says("atlas");

    let checks =
        &scratch.run("check slow.wasm empty.wasm --max-ticks 9 --json").exits(1).json()["checks"];
    let functions = json!([{ "seat": 0, "function": "function 24", "percent": 100 }]);
    let fuel = json!({ "total": 900_000, "mean": 100_000, "peak": 100_000, "allowance": 100_000, "overruns": 9, "functions": functions });
    assert_eq!((&checks[0]["games"], &checks[0]["trials"][0]["fuel"]), (&json!(["tank"]), &fuel));
    assert_eq!((&checks[0]["admitted"], &checks[1]["admitted"]), (&json!(true), &json!(false)));
}

#[test]
fn every_import_links_in_every_game() {
    let declare = |import: &abi::Import| {
        let [params, results] = [import.params, import.results]
            .map(|types| types.iter().map(|ty| format!(" {ty}")).collect::<String>());
        format!(
            r#"(import "{}" "{}" (func (param{params}) (result{results})))"#,
            import.module, import.name
        )
    };
    let imports: String = abi::IMPORTS.iter().map(declare).collect();
    let scratch = Scratch::new();
    scratch.write(
        "all.wasm",
        module(&format!(
            r#"{imports} (func (export "maneuver") (export "hunt") (export "take_turn"))"#
        )),
    );
    let trials = &scratch.run("check all.wasm --json").exits(0).json()["checks"][0]["trials"];
    assert_eq!([0, 1, 2].map(|game| &trials[game]["match"]["faults"]), [&json!([]); 3]);
    assert_eq!(abi::IMPORTS.iter().filter(|import| import.module == abi::WASI).count(), 46);
}

#[test]
fn the_docs_state_every_bound() {
    let page = std::fs::read_to_string(repo("docs/reference/sandbox.md")).unwrap();
    for limit in tank_admission::limits::ALL {
        let row = format!("| {} | {} |", tank_core::text::grouped(limit.most), limit.of);
        assert!(page.contains(&row), "docs/reference/sandbox.md lacks {row}");
    }
}
