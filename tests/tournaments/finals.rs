//! Finals: whom they rank and how, and that they resume and merge as the round robin does.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use serde_json::{Value, json};
use tank_core::contest::Contest;
use tank_core::error::ErrorKind;
use tank_core::progress::Progress;
use tank_core::tournament::{self, Destination, Run, TournamentRequest};
use tank_games::Seed;

use super::{builtin, class_of, column, contents, sample};
use crate::support::{Scratch, class_in, sandbox, tank};

const PLAY: &str = "tournament class --seed 7 --matches 2 --max-ticks 300";
const FINALS: &str = "--finals 3 --finals-matches 1600";

fn class() -> Scratch {
    class_of("tank", &["hunter", "kiter", "random", "spinner", "tracker"])
}

fn by_name(standings: &Value, name: &str) -> Value {
    standings.as_array().unwrap().iter().find(|row| row["name"] == name).unwrap().clone()
}

/// `hunter` beats `tracker`, which does better than it against `random` and `spinner` together.
#[test]
fn finalists_are_ranked_against_the_whole_field_and_not_against_each_other() {
    let scratch = class_of("tank", &["hunter", "tracker"]);
    (0..5).for_each(|n| drop(scratch.write(&format!("class/{n}.wasm"), builtin("tank", "random"))));
    let run =
        scratch.run("tournament class --seed 7 --matches 200 --finals 2 --json").exits(0).json();
    let duel = run["pairings"].as_array().unwrap().last().unwrap();
    assert!(duel["a"] == "hunter" && duel["wins"].as_u64() > duel["losses"].as_u64(), "{duel}");
    let top = &run["standings"].as_array().unwrap()[..2];
    assert_eq!([&top[0]["name"], &top[1]["rank"]], [&json!("tracker"), &json!(2)]);
    for row in top {
        let [before, after] = ["score", "finals_score"].map(|key| row[key].as_f64().unwrap());
        assert!((before - after).abs() < 0.03 && row["too_close_to_next"] == false, "{row}");
    }
}

#[test]
fn finals_correct_a_lucky_round_robin_and_change_nothing_below_them() {
    let scratch = class_of("tank", &["hunter", "kiter", "random", "sitter", "spinner"]);
    let play = |seed: u32, more: &str| {
        let command = format!("tournament class --seed {seed} --matches 2 --json {more}");
        scratch.run(&command).exits(0).json()["standings"].take()
    };
    let mut plain = (0..20).map(|seed| (seed, play(seed, "")));
    let is_lucky =
        |rows: &Value| rows[0]["name"] == "hunter" && rows[1]["rank"] == 2 && rows[2]["rank"] == 3;
    let (seed, plain) = plain.find(|(_, rows)| is_lucky(rows)).unwrap();
    let settled = play(seed, "--finals 2");
    assert_eq!([&settled[0]["name"], &settled[1]["name"]], ["kiter", "hunter"]);
    assert_eq!(column(&settled, "rank"), column(&plain, "rank"));
    for row in plain.as_array().unwrap() {
        let same = by_name(&settled, row["name"].as_str().unwrap());
        assert!(["wins", "score", "rating"].iter().all(|key| same[key] == row[key]));
    }
    assert_eq!(
        [&settled[2]["finals_matches"], &settled[2]["finals_score"]],
        [&json!(0), &json!(null)]
    );
}

#[test]
fn level_finalists_share_the_rank_and_the_credit() {
    let scratch = class_of("tank", &["hunter", "kiter", "sitter"]);
    let tournament = "tournament class --seed 7 --matches 100 --out run";
    let credit = || {
        let ran = scratch.run("grade class --matches 2 --run run --json").exits(0);
        (column(&ran.json()["grades"], "extra_credit"), ran.stderr)
    };
    scratch.run(tournament).exits(0).says("or --finals,");
    scratch
        .run("grade class --matches 2 --run run")
        .exits(2)
        .says("could be luck")
        .says("--out run --finals 2");

    let ran = scratch.run(&format!("{tournament} --finals 2 --finals-matches 20")).exits(0);
    ran.says("The first 2 are ranked by the finals: 30 more matches");
    let (points, warning) = credit();
    assert_eq!(points, json!([10.0, 10.0, 3.0]));
    assert!(!warning.contains("luck"), "{warning}");
    assert!(scratch.read("run/standings.csv").contains(",finals_matches,finals_score,"));
}

#[test]
fn a_bot_that_just_missed_the_finals_holds_up_the_credit_and_one_that_ties_for_them_plays() {
    let scratch = class();
    scratch.run(&format!("{PLAY} --finals 2 --finals-matches 2 --out run")).exits(0);
    scratch.run("grade class --matches 2 --run run").exits(2).says("--contest run/rules.toml");
    scratch
        .run("grade class --matches 2 --run run --contest run/rules.toml")
        .exits(2)
        .says("--out run --finals 5");

    let scratch = class_of("tank", &["kiter", "sitter"]);
    scratch.write("class/twin.wasm", builtin("tank", "sitter"));
    let run = scratch.run(&format!("{PLAY} --finals 2 --json")).exits(0).json();
    assert_eq!(column(&run["standings"], "rank"), json!([1, 2, 2]));
    let played = run["standings"][2]["finals_matches"].as_u64().unwrap();
    assert!(run["finals"]["finalists"] == 3 && (2_000..2_800).contains(&played), "{run}");
}

/// Cancels once so many bots are loaded and matches played.
struct StopAfter(u64, AtomicU64);

impl Progress for StopAfter {
    fn advance(&self, units: u64) {
        self.1.fetch_add(units, Relaxed);
    }

    fn is_cancelled(&self) -> bool {
        self.1.load(Relaxed) >= self.0
    }
}

#[test]
fn stopped_finals_resume_to_the_same_bytes() {
    let scratch = class();
    let play = |out: &str, progress: &dyn Progress| {
        let mut contest = Contest { seed: Some(Seed::new("7")), ..Contest::default() };
        (contest.matches, contest.finals, contest.finals_matches) = (Some(2), Some(4), Some(1_600));
        let out = Destination::Folder(scratch.path(out));
        let request = TournamentRequest {
            contest,
            out,
            shard: None,
            kept: Default::default(),
            sandbox: sandbox(),
        };
        tournament::play(&class_in(&scratch.path("class")), request, progress)
            .map(|report| report.effort.matches)
    };
    let all = play("whole", &()).unwrap();
    let stop = StopAfter(300, AtomicU64::new(0));
    assert_eq!(play("stopped", &stop).unwrap_err().kind, ErrorKind::Cancelled);
    assert!(!scratch.path("stopped/standings.json").exists());
    // As a kill leaves it, in the middle of a block.
    let journal = "stopped/unfinished/finals/000001.bin";
    scratch.write(
        journal,
        [std::fs::read(scratch.path(journal)).unwrap(), vec![9, 0, 0, 0, 1]].concat(),
    );

    let saved = stop.1.into_inner() as usize - 5;
    assert_eq!(play("stopped", &()).unwrap(), all - saved);
    assert_eq!(contents(&scratch.path("stopped")), contents(&scratch.path("whole")));
    assert_eq!(play("stopped", &()).unwrap(), 0);
}

#[test]
fn finals_can_be_added_extended_and_removed_and_take_a_late_entry() {
    let scratch = class();
    let fresh = |out: &str, flags: &str| {
        scratch.run(&format!("{PLAY} {flags} --jobs 1 --out {out}")).exits(0);
        contents(&scratch.path(out))
    };
    let plain = fresh("run", "");
    fresh("run", "--finals 3 --finals-matches 480");
    assert_eq!(fresh("run", "--finals-matches 1600"), fresh("a", FINALS));
    assert_eq!(fresh("run", "--finals 0"), plain);

    scratch.write("class/late.wasm", builtin("tank", "sitter"));
    let played = |out: &str| {
        let ran = scratch.run(&format!("{PLAY} {FINALS} --out {out}")).exits(0);
        let count = ran.stderr.split_once("Played ").unwrap().1.split(' ').next().unwrap();
        count.replace(',', "").parse::<u32>().unwrap()
    };
    assert!(played("a") < played("b"));
    assert_eq!(contents(&scratch.path("a")), contents(&scratch.path("b")));
}

#[test]
fn merging_shards_plays_the_finals() {
    let scratch = class();
    scratch.write("contest.toml", "finals = 3\nfinals-matches = 1600\n");
    scratch.run(&format!("{PLAY} {FINALS} --out whole")).exits(0);
    for shard in [1, 2] {
        scratch
            .run(&format!("{PLAY} --contest contest.toml --shard {shard}/2 --out {shard}"))
            .exits(0);
    }
    scratch.run("merge 1 2 --out merged").exits(0).says("ranked by the finals");
    assert_eq!(contents(&scratch.path("merged")), contents(&scratch.path("whole")));

    scratch.run(&format!("{PLAY} --finals 0 --shard 2/2 --out 2")).exits(0);
    scratch.run("merge 1 2 --out merged").exits(2).says("other finals");
}

#[test]
fn a_run_of_format_1_takes_finals() {
    let scratch = sample("run-1");
    let resume = "tournament class --contest run/rules.toml --out run";
    scratch.run(&format!("{resume} --finals 2 --finals-matches 4")).exits(0);
    assert!(scratch.read("run/run.json").contains(r#""version": 5"#));
    scratch.run(&format!("{resume} --finals 0")).exits(0);
    let opened = |run: &std::path::Path| {
        serde_json::to_value(tank_core::tournament::Run::open(run).unwrap().standings()).unwrap()
    };
    assert_eq!(opened(&scratch.path("run")), opened(&crate::support::repo("tests/fixtures/run-1")));
}

/// The sample is never made again.
#[test]
fn a_stored_run_with_finals_opens_and_its_matches_repeat() {
    let scratch = sample("run-3-finals");
    let run = Run::open(&scratch.path("run")).unwrap();
    let saved: Value = serde_json::from_str(&scratch.read("run/standings.json")).unwrap();
    assert_eq!(serde_json::to_value(run.standings()).unwrap(), saved["standings"]);
    assert_eq!(run.finals().unwrap().matches(), saved["finals"]["matches"]);

    let names = format!("{} {}", run.standings()[0].name, run.standings()[1].name);
    for number in 10_000_000..10_000_004 {
        scratch.run(&format!("replay run {names} --match {number}")).exits(0);
    }
    scratch
        .run(&format!("replay run {names} --match 9999"))
        .exits(2)
        .says("finals from 10000000 to");
}

#[test]
fn damaged_or_foreign_finals_give_no_ranks() {
    let scratch = class();
    scratch.run(&format!("{PLAY} {FINALS} --out run")).exits(0);
    let (before, whole) =
        (contents(&scratch.path("run")), std::fs::read(scratch.path("run/finals.bin")).unwrap());
    scratch.write("run/finals.bin", &whole[..whole.len() - 1]);
    scratch.run("grade class --matches 2 --run run").exits(2).says("finals.bin is damaged");
    scratch.run(&format!("{PLAY} --out run")).exits(0);
    assert_eq!(contents(&scratch.path("run")), before);

    scratch.run(&format!("{} {FINALS} --out other", PLAY.replace("7", "8"))).exits(0);
    scratch.write("other/finals.bin", whole);
    scratch.run("grade class --matches 2 --run other").exits(2).says("is from another run");
}

#[test]
fn slips_name_their_fix() {
    let scratch = class();
    scratch.write("one.toml", "finals = 1\n");
    scratch.write("misplaced.toml", "[rules.tank]\nfinals = 3\n");
    for (flags, fix) in [
        ("--finals 1", "from 2 to 50, or 0 for no finals"),
        ("--finals 51", "from 2 to 50"),
        ("--finals 3 --finals-matches 5", "an even number"),
        ("--finals-matches 100", "give --finals too"),
        ("--contest one.toml", "finals is 1, but must be"),
        ("--contest misplaced.toml", "belongs at the top"),
    ] {
        scratch.run(&format!("{PLAY} {flags}")).exits(2).says(fix);
    }
    (0..55).for_each(|n| drop(scratch.write(&format!("class/{n}.wasm"), tank(""))));
    let longest = format!("{PLAY} --finals 50 --finals-matches 10000000");
    scratch.run(&longest).exits(2).says("50 finalists could play 292,370,250 matches");
    let snark = class_of("snark", &["halver", "stepper"]);
    snark.run("tournament class --finals 2").exits(0).says("--finals does nothing");
}

#[test]
fn the_standings_give_the_wins_by_seat() {
    let scratch = class_of("tank", &["random", "spinner"]);
    let run =
        scratch.run("tournament class --seed 7 --matches 10 --out run --json").exits(0).json();
    let mut wins = [0; 2];
    for number in 0..10 {
        let played = scratch.run(&format!("replay run random spinner --match {number} --json"));
        played.json()["winner"].as_u64().inspect(|&seat| wins[seat as usize] += 1);
    }
    assert_ne!(wins[0], wins[1]);
    assert_eq!(column(&run["seats"], "wins"), json!(wins));
    let line = format!("by seat: black {}0.0%, blue {}0.0%.", wins[0], wins[1]);
    scratch.run("tournament class --out run").exits(0).says(&line);
}

#[test]
fn finals_too_short_to_part_unequal_bots_keep_the_round_robins_order() {
    let scratch = class_of("tank", &["hunter", "random", "sitter"]);
    scratch
        .run("tournament class --seed 7 --matches 100 --finals 2 --finals-matches 4 --out run")
        .exits(0);
    let grades = scratch.run("grade class --matches 2 --run run --json").exits(0).json();
    assert_eq!(column(&grades["grades"], "extra_credit"), json!([10.0, 6.0, 3.0]));
}
