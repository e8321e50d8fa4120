//! `grade` for one bot, in every game.

use super::*;
use crate::support;

#[test]
fn a_pass_and_a_failure_have_their_exit_codes() {
    let scratch = Scratch::new();
    scratch.run("grade tracker --matches 40").exits(0).says("PASSED").says("95% interval");
    scratch.run("grade sitter --matches 10").exits(1).says("FAILED").says("Won 0 of 10");
    scratch.run("grade missing.wasm").exits(2).says("there is no file missing.wasm");
    scratch.write("notes.wasm", "hello");
    let refused = &rows(&scratch.run("grade notes.wasm --json").exits(1))[0];
    assert_eq!(refused["passed"], false);
    assert!(refused["reason"].as_str().unwrap().contains("not WebAssembly"));
}

#[test]
fn the_counts_are_those_of_the_series_played_match_by_match() {
    let scratch = Scratch::new();
    let mut counts = [0; 3];
    for number in 0..8 {
        let seed = tank_games::Seed::new("7").series(number / 2);
        let (bots, seat) = [("random spinner", 1), ("spinner random", 0)][number as usize % 2];
        let winner = &scratch.run(&format!("match {bots} --seed {seed} --json")).json()["winner"];
        counts[if winner.is_null() { 1 } else { 2 * usize::from(*winner != seat) }] += 1;
    }
    let row = &rows(&scratch.run("grade spinner --seed 7 --matches 8 --json"))[0];
    assert_eq!(["wins", "draws", "losses"].map(|key| row[key].as_u64().unwrap()), counts);
}

#[test]
fn a_result_depends_on_neither_the_name_nor_the_threads() {
    let scratch = Scratch::new();
    let counts = [("a", 1), ("random", 2), ("z", 3)].map(|(name, jobs)| {
        scratch.write(&format!("{name}.wasm"), builtin("tank", "spinner"));
        let ran = scratch.run(&format!("grade {name}.wasm {QUICK} --jobs {jobs} --json"));
        ["wins", "draws", "losses"].map(|key| column(&ran, key))
    });
    assert_eq!([&counts[0], &counts[0]], [&counts[1], &counts[2]]);
}

#[test]
fn each_printed_command_plays_a_match_that_was_not_won() {
    let scratch = Scratch::new();
    scratch.write("my bot.wasm", builtin("tank", "spinner"));
    for (bot, name) in [
        ("'my bot.wasm' --max-ticks 300", "my bot"),
        ("stepper", "stepper"),
        ("forgetful", "forgetful"),
    ] {
        let ran =
            scratch.run(&format!("grade {bot} --matches 12")).exits(1).says("What to look at");
        assert!(commands(&ran.stdout).len() >= 3, "{ran:?}");
        for command in commands(&ran.stdout) {
            let played = scratch.run(&command.replace("--watch", "--json")).exits(0).json();
            let winner =
                played["winner"].as_u64().map(|seat| &played["bots"][seat as usize]["name"]);
            assert!(winner.is_none_or(|winner| winner != name), "{command}");
        }
    }
}

#[test]
fn faults_and_overruns_are_pointed_out() {
    let scratch = Scratch::new();
    scratch.write("trap.wasm", support::tank("unreachable"));
    scratch.write("slow.wasm", support::tank("(loop (br 0))"));
    scratch.run("grade trap.wasm --matches 4").says("4 ended by a fault").says("at tick 1");
    let slow = scratch.run("grade slow.wasm --matches 4 --max-ticks 5");
    slow.says("Ran out of fuel in 20 ticks").says("4 drawn, out of time");
}

#[test]
fn snark_is_measured_against_perfect_play_under_the_rules_in_force() {
    let scratch = Scratch::new();
    scratch.run("grade halver").exits(0).says("kills 100 with 341 shots. This is perfect");
    scratch.run("grade stepper").exits(1).says("kills short of it");
    let row = &rows(&scratch.run("grade halver --grid-size 12 --shots 3 --json").exits(0))[0];
    let figures = ["hunts", "kills", "perfect_kills", "wins_needed"].map(|key| &row[key]);
    assert_eq!(figures, [144, 49, 49, 47]);
}

#[test]
fn atlas_is_graded_against_its_own_random_bot() {
    let ran = Scratch::new().run("grade strategist --matches 10 --json").exits(0);
    assert_eq!(ran.json()["game"], "atlas");
    assert_eq!(column(&ran, "goal"), ["defeat the random Atlas player"]);
}
