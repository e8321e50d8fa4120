//! The beacons rules on the command line, and in what it stores.

use serde_json::{Value, json};
use tank_core::contest::Contest;
use tank_games::tank::Preset;
use tank_games::{Replay, TankRules};

use super::builtin;
use crate::support::{Scratch, repo};

const MATCH: &str = "match seeker wanderer --seed 7";

fn class_of(names: &[&str]) -> Scratch {
    let scratch = Scratch::new();
    names.iter().for_each(|name| drop(scratch.write(&format!("class/{name}.wasm"), builtin(name))));
    scratch
}

#[test]
fn a_preset_changes_only_defaults_and_the_flag_is_the_key() {
    let scratch = Scratch::new();
    let text = "[rules.tank]\nwalls = 0\nPreset = 'Beacons'\nbeacon-min = -9\nstuck_ticks = 0\n";
    let expected =
        TankRules { walls: 0, beacon_min: -9, stuck_ticks: 0, ..Preset::Beacons.rules() };
    assert_eq!(Contest::read(&scratch.write("own.toml", text)).unwrap().rules.tank, expected);

    scratch.write("plain.toml", "[rules.tank]\npreset = 'beacons'\n");
    let [by_flag, by_key] = ["--preset beacons", "--contest plain.toml"]
        .map(|rules| scratch.run(&format!("{MATCH} {rules} --json")).exits(0).json());
    assert_eq!(by_flag, by_key);
    assert_eq!([&by_flag["ending"], &by_flag["ticks"]], [&json!("points"), &json!(1_000)]);

    scratch.write("long.toml", "[rules.tank]\nmax_ticks = 1200\n");
    let ran = scratch.run(&format!("{MATCH} --contest long.toml --preset beacons --json")).exits(0);
    assert_eq!(ran.says("still sets max_ticks = 1200").json()["ticks"], 1_200);
}

#[test]
fn a_bot_for_beacons_under_the_classic_rules_is_pointed_out() {
    let scratch = class_of(&["seeker", "hunter"]);
    for command in ["match seeker", "check class/seeker.wasm", "compare hunter seeker --matches 2"]
    {
        scratch.run(command).exits(0).says("add --preset beacons");
    }
    for command in ["match seeker --preset classic", "match class/hunter.wasm"] {
        assert_eq!(scratch.run(command).exits(0).stderr, "");
    }
    let flags = |rules| {
        scratch.run(&format!("grade class --matches 2 --json {rules}")).exits(0).json()["flags"]
            .take()
    };
    assert_eq!(flags("")[0]["names"], json!(["seeker"]));
    assert!(flags("")[0]["reason"].as_str().unwrap().ends_with("rules that have none"));
    let flag = &flags("--preset beacons")[1];
    assert_eq!(flag["names"], json!(["seeker"]));
    assert_eq!(flag["reason"], "the unchanged example seeker");
}

#[test]
fn a_replay_tells_its_map_and_scores_and_verifies() {
    let scratch = Scratch::new();
    let played =
        scratch.run(&format!("{MATCH} --preset beacons --out m.json --json")).exits(0).json();
    let replay = scratch.run("replay m.json --verify --json").exits(0).json();
    let count = |key: &str| replay["map"][key].as_array().unwrap().len();
    assert_eq!([count("walls"), count("beacons")], [16, 30]);
    let last = &replay["frames"][1_000]["tanks"];
    assert_eq!(json!([last[0]["score"], last[1]["score"]]), played["scores"]);
    let result = format!("seeker wins on points, {} to {}.", last[0]["score"], last[1]["score"]);
    scratch.run("replay m.json").exits(0).says(&result).says("from the beacon in cell");

    let classic = scratch.run("match hunter --seed 7 --out c.json --json").exits(0).stdout
        + &scratch.run("replay c.json --json").exits(0).stdout
        + &scratch.read("c.json");
    assert!(["score", "map", "walls", "reload"].iter().all(|word| !classic.contains(word)));
}

#[test]
fn a_forged_score_or_map_is_refused() {
    let scratch = Scratch::new();
    scratch.run(&format!("{MATCH} --preset beacons --out m.json")).exits(0);
    let saved: Value = serde_json::from_str(&scratch.read("m.json")).unwrap();
    let start = &saved["play"]["tank"]["tracks"][0]["start"];
    let start_cell = json!([(["x", "y"].map(|axis| start[axis].as_i64().unwrap() / 50))]);
    for (place, value, cause) in [
        ("/outcome/scores/1", json!(999), "other scores"),
        ("/outcome/winner", json!(1), "contradicts"),
        ("/rules/tank/hit_score", json!(11), "other scores"),
        ("/rules/tank/reload_ticks", json!(200), "fires while it reloads"),
        ("/rules/tank/beacons", json!(29), "no such map"),
        ("/play/tank/map/beacons/0/value", json!(10), "out of place"),
        ("/play/tank/map/walls/0", json!([10, 0]), "off the grid"),
        ("/play/tank/map/walls", start_cell, "starts in a wall"),
    ] {
        let mut forged = saved.clone();
        *forged.pointer_mut(place).unwrap() = value;
        scratch.write("forged.json", forged.to_string());
        scratch.run("replay forged.json").exits(2).says("damaged").says(cause);
    }
}

/// It also pins how a seed becomes a map. It is never made again.
#[test]
fn a_version_2_replay_opens_whole_and_verifies() {
    let saved = std::fs::read_to_string(repo("tests/fixtures/tank/replay-v2.json")).unwrap();
    assert!(saved.contains(r#""version":2"#));
    let raised = saved.replacen(r#""version":2"#, r#""version":3"#, 1);
    assert_eq!(Replay::from_json(&saved).unwrap().to_json().trim(), raised.trim());
    let (scratch, bots) = (Scratch::new(), repo("tests/fixtures/tank"));
    let mut verify = scratch.command(&["replay", "--verify"]);
    verify.arg(scratch.write("old.json", saved)).arg("--bots").arg(bots);
    crate::support::Ran::of(&mut verify).exits(0).says("Verified").says("on points");
}

#[test]
fn a_run_keeps_the_rules_and_hands_them_to_students() {
    let scratch = class_of(&["seeker", "wanderer", "hunter"]);
    let tournament = "tournament class --seed 7 --matches 4 --out run";
    let run = scratch.run(&format!("{tournament} --preset beacons --json")).exits(0).json();
    assert_eq!(run["standings"][0]["name"], "seeker");
    assert!(scratch.read("run/run.json").contains(r#""version": 5"#));
    assert_eq!(
        Contest::read(&scratch.path("run/rules.toml")).unwrap().rules.tank,
        Preset::Beacons.rules()
    );
    scratch.run("replay run seeker hunter --match 3 --verify").exits(0).says("on points");
    scratch.run(&format!("{tournament} --contest run/rules.toml")).exits(0).says("; 0 to go");
    scratch.run(tournament).exits(0).says("; 0 to go");
    scratch.run(&format!("{tournament} --preset classic")).exits(2).says("rules.tank");

    for shard in [1, 2] {
        let flags = format!("--preset beacons --shard {shard}/2 --out part{shard}");
        scratch.run(&format!("tournament class --seed 7 --matches 4 {flags}")).exits(0);
    }
    scratch.run("merge part1 part2 --out merged").exits(0);
    for file in ["run.json", "standings.csv"] {
        assert_eq!(scratch.read(&format!("merged/{file}")), scratch.read(&format!("run/{file}")));
    }
    scratch.run("tournament class --seed 7 --matches 2 --out classic").exits(0);
    assert!(scratch.read("classic/run.json").contains(r#""version": 5"#));
}

#[test]
fn advice_speaks_of_the_rules_in_force() {
    let scratch = Scratch::new();
    let ran = scratch.run("grade sitter --matches 20 --preset beacons").exits(1);
    ran.says("find a way round the walls").says("on average").says("--preset beacons --watch");
    for (keys, advice) in [("beacon_min = -3", "some cost points"), ("beacons = 0", "Hits score")] {
        scratch.write("lab.toml", format!("[rules.tank]\npreset = 'beacons'\n{keys}\n"));
        scratch.run("grade sitter --matches 20 --contest lab.toml").exits(1).says(advice);
    }
}

#[test]
fn a_team_may_keep_the_name_of_a_later_example() {
    let scratch = Scratch::new();
    std::fs::create_dir(scratch.path("class")).unwrap();
    scratch.write("own.wasm", crate::support::tank(""));
    scratch.run("submit own.wasm --to class --name planner").exits(0);
}
