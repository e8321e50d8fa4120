//! A bot that misbehaves hurts only itself.

use std::process::Command;

use serde_json::Value;
use tank_games::Game;

use super::misbehaving::{self, Expect};
use crate::support::{HARNESS, Ran, Scratch, arena, tank};
use crate::tank::{duel, rules};

#[test]
fn each_misbehaviour_is_a_fault_or_an_overrun() {
    let arena = arena(rules(30));
    for bot in misbehaving::all() {
        let outcome = duel(&arena, [bot.wasm, tank("")], "7").outcome;
        match bot.expect {
            Expect::Fault(message) => {
                assert_eq!(outcome.winner, Some(1), "{}", bot.name);
                assert!(
                    outcome.faults[0].message.contains(message),
                    "{}: {:?}",
                    bot.name,
                    outcome.faults
                );
            }
            Expect::Overruns => {
                assert_eq!((outcome.overruns, outcome.faults), ([30, 0], vec![]), "{}", bot.name)
            }
        }
    }
}

/// The example tanks in `examples/`, and those with every misbehaving file in `all/`.
fn class() -> Scratch {
    let scratch = Scratch::new();
    for builtin in tank_core::bots::builtins(Game::Tank) {
        scratch.write(&format!("examples/{}.wasm", builtin.name), builtin.wasm);
        scratch.write(&format!("all/{}.wasm", builtin.name), builtin.wasm);
    }
    let playing = misbehaving::all().into_iter().map(|bot| (bot.name, bot.wasm));
    let refused = misbehaving::slow_to_compile().into_iter().map(|(name, wasm, _)| (name, wasm));
    for (name, wasm) in playing.chain(refused).chain([("notes", b"not wasm".to_vec())]) {
        scratch.write(&format!("all/bad/{name}.wasm"), wasm);
    }
    scratch
}

const RULES: &str = "--seed 7 --matches 2 --max-ticks 120 --fuel 20000 --jobs 2 --json";

#[test]
fn misbehaving_bots_change_nothing_between_the_others() {
    let scratch = class();
    let [all, examples] = ["all", "examples"]
        .map(|folder| scratch.run(&format!("tournament {folder} {RULES}")).exits(0).json());
    let is_honest = |pairing: &&Value| {
        ["a", "b"].iter().all(|side| !pairing[side].as_str().unwrap().starts_with("bad/"))
    };
    let honest: Vec<&Value> =
        all["pairings"].as_array().unwrap().iter().filter(is_honest).collect();
    assert_eq!(honest, Vec::from_iter(examples["pairings"].as_array().unwrap()));
    assert!(honest.iter().any(|pairing| pairing["wins"] != 0));
    let count = |run: &Value, key: &str| run[key].as_array().unwrap().len();
    assert_eq!(count(&all, "standings"), count(&examples, "standings") + misbehaving::all().len());
    assert_eq!(count(&all, "skipped"), misbehaving::slow_to_compile().len() + 1);
}

#[test]
#[cfg(target_os = "linux")]
fn a_run_fits_in_4_gib_of_address_space() {
    let scratch = class();
    for name in ["fills", "recurses"] {
        std::fs::copy(
            scratch.path(&format!("all/bad/{name}.wasm")),
            scratch.path(&format!("examples/{name}.wasm")),
        )
        .unwrap();
    }
    let mut capped = Command::new("bash");
    capped.args([
        "-c",
        &format!(r#"ulimit -v 4194304 && exec "$0" tournament examples {RULES}"#),
        HARNESS,
    ]);
    let capped =
        Ran::of(capped.current_dir(scratch.path("")).env("HARNESS_CACHE_DIR", "")).exits(0);
    assert_eq!(capped.stdout, scratch.run(&format!("tournament examples {RULES}")).stdout);
}

#[test]
#[cfg(unix)]
fn a_bots_text_never_reaches_a_terminal_as_control_codes() {
    let scratch = Scratch::new();
    let name = "evil\x1b[2J\u{9b}.wasm";
    let wasm = crate::support::tank_module(
        r#"(data (i32.const 0) "\1b[2J\07\0d\c2\9b\ff")
        (func $"f\1b[2J" (export "maneuver") (call $log (i32.const 0) (i32.const 9)) (call $panic (i32.const 0) (i32.const 9)))"#,
    );
    scratch.write(&format!("class/{name}"), wasm);
    scratch.write("class/other.wasm", tank(""));
    scratch.write(
        "class/refused\x1b[2J.wasm",
        wat::parse_str(r#"(module (import "\1b[2J" "\07" (func)))"#).unwrap(),
    );
    let commands = [
        format!("match 'class/{name}' --out m.json"),
        "replay m.json".into(),
        format!("check 'class/{name}' 'class/refused\x1b[2J.wasm'"),
        format!("grade 'class/{name}' --matches 2"),
        "grade class --matches 2".into(),
        "tournament class --matches 2".into(),
    ];
    for command in
        commands.iter().flat_map(|command| [command.clone(), format!("{command} --json")])
    {
        // Colour is forced, since otherwise escape sequences are stripped on their way to a pipe.
        let ran = Ran::of(
            scratch
                .command(&shlex::split(&command).unwrap())
                .env("CLICOLOR_FORCE", "1")
                .env_remove("NO_COLOR"),
        );
        assert!(ran.stdout.contains("evil"), "{command}: {ran:?}");
        for raw in ["\x1b[2J", "\x07", "\r", "\u{9b}"] {
            assert!(!ran.stdout.contains(raw) && !ran.stderr.contains(raw), "{command}: {ran:?}");
        }
    }
}
