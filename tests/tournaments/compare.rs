//! `harness compare`.

use crate::support::Scratch;

#[test]
fn it_stops_when_it_knows_whatever_the_jobs() {
    let scratch = Scratch::new();
    let better = scratch.run("compare hunter random --json --jobs 1").exits(0);
    assert_eq!(better.stdout, scratch.run("compare hunter random --json --jobs 8").stdout);
    let (better, worse) =
        (better.json(), scratch.run("compare random hunter --json").exits(0).json());
    assert_eq!([&better["verdict"], &worse["verdict"]], ["better", "worse"]);
    assert_eq!(better["wins"], worse["losses"]);
    assert!(better["matches"].as_u64().unwrap() < 100);
}

#[test]
fn a_bot_is_no_different_from_itself() {
    let scratch = Scratch::new();
    let same = scratch.run("compare hunter hunter").exits(0);
    same.says("No difference found").says("from 48% to 52%").says("byte for byte");
    scratch
        .run("compare hunter random --matches 2")
        .exits(0)
        .says("No difference found")
        .says("ran out");
}

#[test]
fn the_match_that_it_names_is_a_loss() {
    let scratch = Scratch::new();
    let ran = scratch.run("compare spinner hunter --max-ticks 900").exits(0).says("Worse");
    let command = ran.stdout.split_once("harness ").unwrap().1.trim().replace("--watch", "--json");
    let lost = scratch.run(&command).exits(0).json();
    assert_eq!(lost["bots"][lost["winner"].as_u64().unwrap() as usize]["name"], "hunter");
}

#[test]
fn the_puzzles_compare_too() {
    let scratch = Scratch::new();
    for (bots, verdict) in [
        ("halver stepper", "better"),
        ("stepper halver --shots 20", "worse"),
        ("halver halver", "no_difference"),
        ("forgetful greedy", "worse"),
    ] {
        assert_eq!(
            scratch.run(&format!("compare {bots} --json")).exits(0).json()["verdict"],
            verdict
        );
    }
}
