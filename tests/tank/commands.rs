//! `match` and `replay`, as a user runs them.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{Ran, Scratch, tank};

fn with_replay() -> (Scratch, Value) {
    let scratch = Scratch::new();
    scratch.run("match hunter random --seed 7 --out m.json").exits(0).says("hunter wins");
    let saved = serde_json::from_str(&scratch.read("m.json")).unwrap();
    (scratch, saved)
}

#[test]
fn json_has_the_promised_keys() {
    let (scratch, _) = with_replay();
    let played = scratch.run("match hunter --seed 7 --json").exits(0).json();
    assert_eq!(
        (&played["game"], &played["seed"], &played["winner"]),
        (&json!("tank"), &json!("7"), &json!(0))
    );
    assert_eq!((&played["faults"], &played["overruns"]), (&json!([]), &json!([0, 0])));
    assert_eq!(played["bots"][1]["name"], "random");
    assert_eq!(played["bots"][0]["sha256"], tank_arena::sha256_hex(&super::builtin("hunter")));

    let replayed = scratch.run("replay m.json --json").exits(0).json();
    for (key, value) in played.as_object().unwrap() {
        assert_eq!(&replayed[key], value, "{key}");
    }
    let frames = replayed["frames"].as_array().unwrap();
    assert_eq!(played["ticks"], frames.len() - 1);
    let (first, last) = (&frames[0]["tanks"], &frames.last().unwrap()["tanks"]);
    assert_eq!((&first[0]["gun"], &first[0]["shot"]), (&json!(90), &Value::Null));
    assert_eq!(
        (&last[0]["shot"], &last[0]["destroyed"], &last[1]["destroyed"]),
        (&json!("hit"), &json!(false), &json!(true))
    );
}

#[test]
fn a_fresh_seed_is_printed_and_repeats_the_match() {
    let scratch = Scratch::new();
    let [first, second] = [(); 2].map(|()| scratch.run("match random --json").exits(0));
    assert_ne!(first.json()["seed"], second.json()["seed"]);
    assert_eq!(
        scratch.run(&format!("match random --json --seed {}", first.json()["seed"])).stdout,
        first.stdout
    );
}

#[test]
fn replays_are_small() {
    let scratch = Scratch::new();
    for (bots, seed) in
        [("random random", 1), ("random sitter", 2), ("hunter kiter", 3), ("tracker tracker", 4)]
    {
        scratch.run(&format!("match {bots} --seed {seed} --out m.json")).exits(0);
        assert!(
            scratch.read("m.json").len() < 10_000,
            "{bots}: {} bytes",
            scratch.read("m.json").len()
        );
    }
}

#[test]
fn verify_names_the_first_tick_that_differs() {
    let (scratch, mut saved) = with_replay();
    scratch.run("replay m.json --verify").exits(0).says("Verified");
    let steps = &mut saved["play"]["tank"]["tracks"][1]["steps"];
    let mut letters = steps.as_str().unwrap().to_owned();
    letters.replace_range(11..12, if &letters[11..12] == "a" { "b" } else { "a" });
    *steps = letters.into();
    scratch.write("forged.json", saved.to_string());
    scratch.run("replay forged.json --verify").exits(1).says("differs at tick 12");
    assert_eq!(
        scratch.run("replay forged.json --verify --json").exits(1).json()["first_difference"],
        12
    );
}

#[test]
fn a_forged_winner_does_not_verify() {
    let (scratch, mut saved) = with_replay();
    saved["outcome"]["winner"] = json!(1);
    scratch.write("forged.json", saved.to_string());
    scratch.run("replay forged.json --verify").exits(1);
    let ran = scratch.run("replay forged.json --verify --html page.html").exits(1);
    assert!(
        !ran.says("contradicts").stdout.contains("wins") && !scratch.path("page.html").exists()
    );
}

#[test]
fn verify_finds_bots_by_content() {
    let (scratch, elsewhere) = (Scratch::new(), Scratch::new());
    let bot = elsewhere.write("deep/mine.wasm", tank("(call $rotateTurret (i32.const 1))"));
    Ran::of(scratch.command(&["match", "--out", "m.json"]).arg(&bot)).exits(0);
    scratch.write("mine.wasm", tank("nop"));
    scratch.run("replay m.json").exits(0).says("mine (black)");
    scratch.run("replay m.json --verify").exits(2).says("cannot find the bot mine").says("--bots");
    Ran::of(scratch.command(&["replay", "m.json", "--verify", "--bots"]).arg(elsewhere.path("")))
        .exits(0);
}

#[test]
fn verify_does_not_take_a_builtin_by_its_name() {
    let (scratch, mut saved) = with_replay();
    saved["bots"][0]["sha256"] = json!("0".repeat(64));
    scratch.write("older.json", saved.to_string());
    scratch.run("replay older.json --verify").exits(2).says("cannot find the bot hunter");
}

#[test]
fn a_replay_of_another_engine_opens_but_is_not_played_again() {
    let (scratch, mut saved) = with_replay();
    saved["engine"] = json!(99);
    scratch.write("other.json", saved.to_string());
    scratch.run("replay other.json").exits(0).says("hunter wins");
    scratch.run("replay other.json --verify").exits(2).says("engine version 99");
}

#[test]
fn a_replay_opens_however_it_was_saved_again() {
    let (scratch, saved) = with_replay();
    let pretty = serde_json::to_string_pretty(&saved).unwrap().replace('\n', "\r\n");
    let utf16: Vec<u8> =
        format!("\u{feff}{pretty}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    scratch.write("windows.json", utf16);
    assert_eq!(
        scratch.run("replay windows.json").exits(0).stdout,
        scratch.run("replay m.json").stdout
    );
}

#[test]
fn each_mistake_gets_one_clear_message() {
    let (scratch, saved) = with_replay();
    let text = scratch.read("m.json");
    scratch.write("cut.json", &text[..text.len() / 2]);
    scratch.write(
        "newer.json",
        text.replace(r#""version":3"#, r#""version":99"#).replace("tracks", "lanes"),
    );
    scratch.write(
        "short.json",
        text.replace(&format!(r#""ticks":{}"#, saved["outcome"]["ticks"]), r#""ticks":9999"#),
    );
    scratch.write("printed.json", scratch.run("match hunter --json").stdout);
    scratch.write("notes.wasm", "hello");
    scratch.write("mine.wasm", tank(""));
    let mistakes = [
        ("replay cut.json", "cut off"),
        ("replay newer.json", "install a newer harness"),
        ("replay short.json", "damaged"),
        ("replay printed.json", "not a replay"),
        ("replay gone.json", "there is no file gone.json"),
        ("replay m.json --match 3", "not a run folder"),
        ("match gone.wasm", "there is no file gone.wasm"),
        ("match notes.wasm", "notes.wasm cannot play"),
        ("match mine", "did you mean the file mine.wasm?"),
        ("match huntr", "did you mean hunter?"),
        ("match hunter halver", "halver plays snark, not tank"),
        ("match hunter --at 1,1", "--at hides the snark"),
        ("match hunter --max-ticks 0", "--max-ticks is 0, but must be from 1"),
        ("match hunter --out mine.wasm", "a name for a bot"),
    ];
    for (command, message) in mistakes {
        let ran = scratch.run(command).exits(2).says(message);
        assert_eq!(ran.stderr.lines().count(), 1, "{}", ran.stderr);
    }
    assert_eq!(std::fs::read(scratch.path("mine.wasm")).unwrap(), tank(""));
}

#[test]
fn a_closed_pipe_is_no_error() {
    let scratch = Scratch::new();
    scratch.run("match sitter sitter --out long.json").exits(0);
    let mut child = scratch
        .command(&["replay", "long.json", "--json"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}
