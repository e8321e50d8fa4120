//! A command replaces only what it would write itself, and opens only a replay that is true to itself.

use serde_json::{Value, json};
use tank_games::{Game, Replay};

use crate::support::{Scratch, repo};

/// An example with a section of its own, so that it is a student's file.
fn own(name: &str) -> Vec<u8> {
    [tank_core::bots::builtin_wasm(Game::Tank, name).unwrap(), &[0, 2, 1, b'a']].concat()
}

fn class() -> Scratch {
    let scratch = Scratch::new();
    let hunter = own("hunter");
    scratch.write("class/student001_1001_51001_bot.wasm", hunter);
    scratch.write("export.csv", std::fs::read(repo("tests/fixtures/course/canvas.csv")).unwrap());
    scratch.run("match hunter --seed 7 --out saved.json").exits(0);
    scratch
}

const FILL: &str = "grade class --matches 2 --gradebook export.csv --column 'Tank lab' --csv";
const WRITERS: [(&str, &str); 7] = [
    ("match hunter --out", "json"),
    ("match hunter --out", "html"),
    ("replay saved.json --out", "json"),
    ("replay saved.json --html", "html"),
    ("grade hunter --matches 2 --csv", "csv"),
    ("grade class --matches 2 --seed s --gradescope", "json"),
    (FILL, "csv"),
];

#[test]
fn a_file_is_replaced_by_its_content_and_not_its_name() {
    let scratch = class();
    let others =
        ["print('hi')", r#"{"name": "mine"}"#, "<!doctype html><p>Mine", "name,points\nAda,9\n"];
    for (command, extension) in WRITERS {
        for file in [&format!("mine.{extension}"), "bot.rs", "notes"] {
            for content in others {
                scratch.write(file, content);
                let ran = scratch.run(&format!("{command} {file}")).exits(2).says("would be lost");
                assert_eq!([&ran.stdout, &scratch.read(file)], ["", content]);
            }
        }
        for file in [&format!("mine.{extension}"), "bot.rs"] {
            scratch.write(file, "");
            for _ in 0..2 {
                scratch.run(&format!("{command} {file}")).exits(0);
            }
            assert_ne!(scratch.read(file), "");
        }
    }
}

#[test]
fn a_page_of_the_first_release_is_replaced_and_a_site_is_not() {
    let scratch = class();
    let page = |id| {
        format!("<!doctype html>\n<script type=\"application/json\" id=\"{id}\">{{}}</script>")
    };
    for (id, code) in [("film", 0), ("replay-0", 2)] {
        scratch.write("page.html", page(id));
        scratch.run("replay saved.json --html page.html").exits(code);
    }
}

#[test]
fn no_input_and_no_other_class_is_replaced() {
    let scratch = class();
    scratch.write("places.txt", "Peru\nUganda\n");
    scratch.write("other.csv", "Student,ID,SIS Login ID,Section,Tank lab (1)\nAda,7,ada,A,55\n");
    let files = ["places.txt", "saved.json", "other.csv"];
    let before = files.map(|file| scratch.read(file));
    for (command, message) in [
        ("match greedy --dictionary places.txt --out places.txt", "is the dictionary"),
        ("replay saved.json --out ./saved.json", "is the replay itself"),
        ("replay saved.json --out new --html ./new", "name one file"),
        (&format!("{FILL} other.csv"), "would be lost"),
    ] {
        scratch.run(command).exits(2).says(message);
    }
    assert_eq!(files.map(|file| scratch.read(file)), before);
}

#[test]
fn moodles_extra_credit_file_replaces_only_its_like() {
    let scratch = Scratch::new();
    for (id, name) in [(1, "hunter"), (3, "sitter")] {
        let file = format!("class/Student 00{id}_100{id}_assignsubmission_file/bot.wasm");
        scratch.write(&file, own(name));
    }
    scratch.write("export.csv", std::fs::read(repo("tests/fixtures/course/moodle.csv")).unwrap());
    scratch.run("tournament class --seed 1 --matches 200 --out run").exits(0);
    let command = "grade class --matches 2 --gradebook export.csv --run run --csv";
    scratch.write("up-extra-credit.csv", "mine");
    scratch.run(&format!("{command} up.csv")).exits(2).says("up-extra-credit.csv exists");
    assert!(!scratch.path("up.csv").exists());
    scratch.write("up-extra-credit.csv", "");
    for flags in ["up.csv", "up.csv", "up-extra-credit.csv --extra-only"] {
        scratch.run(&format!("{command} {flags}")).exits(0);
    }
}

#[test]
fn csv_never_gets_a_workbooks_name() {
    let scratch = class();
    for file in ["grades.xlsx", "grades.XLS", "grades.ods"] {
        for command in ["grade class --csv", "grade hunter --csv", FILL] {
            scratch.run(&format!("{command} {file}")).exits(2).says("ends in .csv");
            assert!(!scratch.path(file).exists());
        }
    }
}

#[test]
#[cfg(unix)]
fn a_device_is_written_to() {
    let scratch = class();
    scratch.run("match hunter --out /dev/stdout").exits(0).says("tank-harness-replay");
    scratch.run("grade hunter --matches 2 --csv /dev/stdout").exits(0).says("name,passed");
    scratch.run("replay saved.json --out /dev/null --html /dev/null").exits(0);
}

#[test]
fn a_build_replaces_only_webassembly() {
    let scratch = Scratch::new();
    scratch.run("new bot --lang c").exits(0);
    scratch.write("bot/bot.wasm", "my notes");
    scratch.run("build bot").exits(2).says("would be lost");
    assert_eq!(scratch.read("bot/bot.wasm"), "my notes");
}

#[test]
fn a_replay_whose_outcome_contradicts_its_play_is_refused() {
    let fault = |seat: usize, tick: u32| json!([{"seat": seat, "tick": tick, "message": "trap"}]);
    let every_game = [
        ("/outcome/ending", json!("fault")),
        ("/outcome/ending", json!("place_limit")),
        ("/outcome/winner", Value::Null),
        ("/outcome/faults", fault(0, 1)),
        ("/outcome/overruns/0", json!(1)),
        ("/outcome/fuel/0", json!(u64::MAX)),
    ];
    let samples = [
        (
            "tank-tracker-hunter",
            vec![
                ("/rules/tank/max_ticks", json!(2)),
                ("/rules/tank/fuel", json!(1)),
                ("/rules/tank/slow_percent", json!(100)),
            ],
        ),
        (
            "snark-halver",
            vec![
                ("/rules/snark/shots", json!(1)),
                ("/rules/snark/grid_size", json!(11)),
                ("/rules/snark/fuel", json!(1)),
            ],
        ),
        (
            "atlas-greedy-strategist",
            vec![("/rules/atlas/max_places", json!(1)), ("/rules/atlas/fuel", json!(1))],
        ),
    ];
    let scratch = Scratch::new();
    for (name, own) in samples {
        let text =
            std::fs::read_to_string(repo(&format!("tests/fixtures/released-0.1.0/{name}.json")));
        let genuine: Value = serde_json::from_str(&text.unwrap()).unwrap();
        let replay = Replay::from_json(&genuine.to_string()).unwrap();
        let loser = (replay.bots.len() == 2)
            .then(|| ("/outcome/winner", json!(1 - replay.outcome.winner.unwrap())));
        for (pointer, value) in every_game.iter().chain(&own).chain(&loser) {
            let mut edited = genuine.clone();
            *edited.pointer_mut(pointer).unwrap() = value.clone();
            assert_ne!(edited, genuine, "{name} {pointer}");
            scratch.write("edited.json", edited.to_string());
            scratch.run("replay edited.json").exits(2).says("contradicts its play");
        }
    }
}

#[test]
fn a_genuine_fault_opens_in_every_game() {
    let scratch = Scratch::new();
    let starts = ["", "(func $s unreachable) (start $s)"];
    for (game, start) in Game::ALL.into_iter().flat_map(|game| starts.map(|start| (game, start))) {
        let entry = game.info().entry_point;
        let body = format!(
            r#"(memory (export "memory") 1) (func (export "{entry}") unreachable) {start}"#
        );
        scratch.write("bot.wasm", crate::support::module(&[], &body));
        let pairs: &[&str] = if game.is_solo() {
            &["bot.wasm"]
        } else {
            &["bot.wasm random", "random bot.wasm", "bot.wasm bot.wasm"]
        };
        for bots in pairs {
            scratch.run(&format!("match {bots} --seed 7 --out m.json")).exits(0);
            assert_eq!(scratch.run("replay m.json --json").exits(0).json()["ending"], "fault");
        }
    }
}
