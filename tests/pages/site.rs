use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::Value;

use super::data;
use super::entrants::{enter, marathon, reciter, talkative};
use crate::support::Scratch;

const SEED: &str = "the-master-seed";
/// What the bots say. Its length is a multiple of 3, so that it would show in base 64 too.
const SECRET: &str = "mysecretidea";
const NAMES: [&str; 4] = ["team-a", "team-b", "team-c", "team-d"];
const PAGE: &str = "run/site/index.html";

fn class() -> Scratch {
    let scratch = Scratch::new();
    enter(&scratch, &[(NAMES[0], "kiter"), (NAMES[1], "tracker"), (NAMES[2], "spinner")]);
    scratch.write(&format!("entries/{}.wasm", NAMES[3]), talkative(SECRET));
    scratch.write("entries/team-e.wasm", "not wasm");
    scratch
}

fn hold(scratch: &Scratch, flags: &str) -> Value {
    scratch
        .run(&format!("tournament entries --seed {SEED} --out run --json {flags}"))
        .exits(0)
        .json()
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

/// From each pseudonym to its name, in the site's order.
fn key(scratch: &Scratch) -> Vec<(String, String)> {
    let mut file = csv::Reader::from_path(scratch.path("run/pseudonyms.csv")).unwrap();
    file.deserialize().map(Result::unwrap).collect()
}

#[test]
fn the_site_holds_no_wasm_no_seed_and_nothing_that_a_bot_wrote() {
    let scratch = class();
    let run = hold(&scratch, "--matches 4");
    let page = scratch.read(PAGE);
    assert!(page.contains("team-d faulted at tick 30"));
    let first_seed = tank_games::Seed::new(SEED).series(0).to_string();
    let hashes = list(&run["standings"]).iter().map(|row| row["sha256"].as_str().unwrap());
    let encoded = [SECRET, "\0asm\x01\0"].map(|bytes| BASE64_STANDARD.encode(bytes));
    for secret in [SEED, &first_seed, SECRET, &encoded[0], &encoded[1]].into_iter().chain(hashes) {
        assert!(!page.contains(secret), "the site holds {secret}");
    }
    assert!(!scratch.path("run/pseudonyms.csv").exists());
}

#[test]
fn a_failed_recital_is_not_quoted() {
    let scratch = Scratch::new();
    enter(&scratch, &[(NAMES[0], "atlas/greedy")]);
    scratch.write("entries/team-b.wasm", reciter(SECRET));
    hold(&scratch, "--matches 2");
    scratch.run("replay run team-a team-b --match 0").exits(0).says(SECRET);
    let page = scratch.read(PAGE);
    assert!(page.contains("Locked out: recited a wrong place") && !page.contains(SECRET));
}

#[test]
fn every_bot_has_its_win_its_loss_and_its_fault_to_watch() {
    let scratch = class();
    let run = hold(&scratch, "--matches 10");
    let page = scratch.read(PAGE);
    let featured = data(&page, "featured");
    for (row, standing) in list(&run["standings"]).iter().enumerate() {
        for (kind, count) in ["wins", "losses", "faults"].into_iter().enumerate() {
            let id = featured["ofBots"][row][kind].as_u64();
            assert_eq!(id.is_some(), standing[count] != 0, "{count} of {standing}");
            let Some(id) = id else { continue };
            let replay = data(&page, &format!("replay-{id}"));
            let seat =
                list(&replay["names"]).iter().position(|name| *name == standing["name"]).unwrap();
            match count {
                "wins" => assert_eq!(replay["winner"], seat),
                "losses" => assert_eq!(replay["winner"], 1 - seat),
                _ => assert_eq!(replay["faults"][0]["seat"], seat),
            }
        }
    }
}

#[test]
fn pseudonyms_replace_an_earlier_site_and_still_name_matches() {
    let scratch = class();
    hold(&scratch, "--matches 4");
    scratch.write("run/site/.partial-x", scratch.read(PAGE));
    hold(&scratch, "--matches 4 --pseudonyms");
    assert_eq!(std::fs::read_dir(scratch.path("run/site")).unwrap().count(), 1);
    let (page, key) = (scratch.read(PAGE), key(&scratch));
    assert!(!page.contains("team-"));
    assert_eq!(key.len(), NAMES.len());
    for ((pseudonym, name), bot) in key.iter().zip(list(&data(&page, "contest")["bots"])) {
        assert!(NAMES.contains(&name.as_str()) && bot["name"] == *pseudonym);
    }
    let [by_pseudonym, by_name] = [[&key[0].0, &key[1].0], [&key[0].1, &key[1].1]]
        .map(|[a, b]| scratch.run(&format!("replay run {a} {b} --match 3 --json")).exits(0).stdout);
    assert!(by_pseudonym == by_name);
}

#[test]
fn a_pseudonym_survives_a_new_file_and_an_absence() {
    let scratch = class();
    let sorted_key = |flags: &str| {
        hold(&scratch, flags);
        BTreeMap::from_iter(key(&scratch).into_iter().map(|(pseudonym, name)| (name, pseudonym)))
    };
    let first = sorted_key("--matches 2 --pseudonyms");
    enter(&scratch, &[(NAMES[0], "hunter")]);
    std::fs::remove_file(scratch.path(&format!("entries/{}.wasm", NAMES[1]))).unwrap();
    assert_eq!(sorted_key("--pseudonyms"), first);
    assert!(!scratch.read(PAGE).contains(&first[NAMES[1]]));

    // As a spreadsheet saves it in much of Europe.
    let saved = scratch.read("run/pseudonyms.csv").replace(',', ";").replace('\n', "\r\n");
    scratch.write("run/pseudonyms.csv", saved);
    enter(&scratch, &[(NAMES[1], "random")]);
    assert_eq!(sorted_key("--pseudonyms"), first);
    assert!(first.values().all(|pseudonym| scratch.read(PAGE).contains(pseudonym)));
    let command = format!("replay run {} {} --match 0", first[NAMES[0]], first[NAMES[1]]);
    scratch.run(&command).exits(0).says(NAMES[0]).says(NAMES[1]);
}

#[test]
fn a_damaged_key_is_told_and_left_alone() {
    let scratch = class();
    hold(&scratch, "--matches 2 --pseudonyms");
    let page = scratch.read(PAGE);
    for (damaged, cause) in [
        ("pseudonym,name\none,team-a\none,team-b\n", r#"line 3 repeats "one""#),
        ("pseudonym,name\n,team-a\n", "line 2 has an empty cell"),
        ("one,team-a\n", "lacks the header"),
    ] {
        scratch.write("run/pseudonyms.csv", damaged);
        let ran = scratch.run("tournament entries --out run --pseudonyms");
        ran.exits(2).says("pseudonyms.csv").says(cause).says("delete it");
        assert!(scratch.read("run/pseudonyms.csv") == damaged && scratch.read(PAGE) == page);
    }
}

#[test]
fn under_pseudonyms_neither_order_nor_seats_follow_the_names() {
    let scratch = Scratch::new();
    let names: Vec<String> = (1..=8).map(|number| format!("team-{number}")).collect();
    enter(&scratch, &Vec::from_iter(names.iter().map(|name| (name.as_str(), "sitter"))));
    hold(&scratch, "--matches 2 --max-ticks 5 --pseudonyms");
    let key = key(&scratch);
    assert!(key.is_sorted() && !key.is_sorted_by_key(|(_, name)| name));
    let featured = data(&scratch.read(PAGE), "featured");
    assert_eq!(list(&featured["replays"]).len(), 28);
    let bots = data(&scratch.read(PAGE), "contest")["bots"].take();
    let real_name = |row: &serde_json::Value| {
        let shown = &bots[row.as_u64().unwrap() as usize]["name"];
        &key.iter().find(|(pseudonym, _)| shown == pseudonym).unwrap().1
    };
    let replays = list(&featured["replays"]);
    assert!(replays.iter().all(|replay| replay["number"].is_null()));
    let in_order = replays
        .iter()
        .filter(|replay| real_name(&replay["rows"][0]) < real_name(&replay["rows"][1]))
        .count();
    assert!((2..=26).contains(&in_order), "the first name has seat 0 in {in_order} matches");
}

#[test]
fn merged_shards_make_the_same_site_as_one_run() {
    let scratch = class();
    hold(&scratch, "--matches 4 --pseudonyms --jobs 1");
    for shard in [1, 2] {
        let flags = format!("--seed {SEED} --matches 4 --shard {shard}/2 --out part{shard}");
        scratch.run(&format!("tournament entries {flags}")).exits(0);
    }
    scratch.run("merge part1 part2 --out merged --pseudonyms").exits(0).says("pseudonyms.csv");
    assert!(scratch.read("merged/site/index.html") == scratch.read(PAGE));
    assert!(!scratch.path("part1/site").exists());
}

/// The size of the site, and whether every bot has a win and a loss on it.
fn marathon_site(bots: usize, ticks: u32) -> (usize, bool) {
    let scratch = Scratch::new();
    for number in 1..=bots {
        scratch.write(&format!("entries/team-{number:03}.wasm"), marathon(ticks));
    }
    let run = hold(&scratch, &format!("--matches 2 --max-ticks {ticks}"));
    assert!(list(&run["standings"]).iter().all(|row| row["wins"] != 0 && row["losses"] != 0));
    let page = scratch.read(PAGE);
    println!("{bots} bots, {ticks} ticks: {} bytes", page.len());
    let featured = data(&page, "featured");
    (page.len(), list(&featured["ofBots"]).iter().all(|ids| ids[0].is_u64() && ids[1].is_u64()))
}

#[test]
#[ignore = "plays 45 million ticks"]
fn a_class_of_150_whose_matches_all_go_the_distance_fits_in_20_mb() {
    let (bytes, is_complete) = marathon_site(150, 2_000);
    assert!(bytes < 20_000_000 && is_complete, "{bytes} bytes");
}

#[test]
#[ignore = "plays 35 million ticks"]
fn longer_matches_are_left_out_rather_than_pass_20_mb() {
    let (bytes, is_complete) = marathon_site(30, 40_000);
    assert!((15_000_000..20_000_000).contains(&bytes) && !is_complete, "{bytes} bytes");
}
