//! The rule that makes an endless loop a fault.

use tank_games::{Ending, Outcome, Replay, Rules};

use super::{duel, rules};
use crate::support::{Scratch, arena, tank, tank_module};

fn play(wasm: [Vec<u8>; 2], stuck_ticks: u32) -> Replay {
    let mut rules = rules(60);
    (rules.tank.fuel, rules.tank.stuck_ticks) = (1_000, stuck_ticks);
    duel(&arena(rules), wasm, "7")
}

fn outcome(code: &str, stuck_ticks: u32) -> Outcome {
    play([tank(code), tank("")], stuck_ticks).outcome
}

/// Code that uses about so many ticks' fuel.
fn think(ticks: u32) -> String {
    format!("(memory.fill (i32.const 0) (i32.const 0) (i32.const {}))", ticks * 8_000)
}

#[test]
fn the_fault_comes_with_the_last_overrun_and_names_the_function() {
    let wasm = tank_module(
        r#"(func $aim (loop (call $fire) (br 0))) (func $maneuver (export "maneuver") (call $aim))"#,
    );
    let outcome = play([tank(""), wasm], 5).outcome;
    assert_eq!((outcome.winner, outcome.ending, outcome.ticks), (Some(0), Ending::Fault, 5));
    assert_eq!((outcome.overruns, outcome.fuel[1]), ([0, 5], 5_000));
    let fault = outcome.fault_of(1).unwrap();
    assert_eq!((fault.tick, &fault.backtrace[..]), (5, &["aim".into(), "maneuver".into()][..]));
    assert!(fault.message.starts_with("stuck in `aim`: it used all its fuel for 5 ticks in a row"));
}

#[test]
fn a_function_without_a_name_is_given_by_its_number() {
    let wasm =
        wat::parse_str(r#"(module (func) (func (export "maneuver") (loop (br 0))))"#).unwrap();
    let outcome = play([wasm, tank("")], 1).outcome;
    assert!(outcome.faults[0].message.starts_with("stuck in function 1: "), "{outcome:?}");
}

#[test]
fn two_tanks_that_get_stuck_together_draw() {
    let outcome = play([(); 2].map(|()| tank("(loop (br 0))")), 5).outcome;
    assert_eq!((outcome.winner, outcome.faults.len()), (None, 2));
}

#[test]
fn an_action_or_a_tick_without_an_overrun_starts_the_count_again() {
    for relief in
        ["(call $move (i32.const 0))", "(call $rotateTurret (i32.const 1))", "(call $wait)"]
    {
        let code = format!("(loop {} {relief} (br 0))", think(4));
        assert_eq!(outcome(&code, 6).faults, [], "{relief}");
        assert_eq!(outcome(&code, 3).ticks, 3, "{relief}");
    }
    let after_a_move = outcome("(call $move (i32.const 0)) (loop (br 0))", 5);
    assert_eq!(after_a_move.faults[0].tick, 6);
}

#[test]
fn an_action_that_does_nothing_is_none() {
    let code =
        "(loop (call $move (i32.const 9)) (call $rotateTurret (i32.const 0)) (call $fire) (br 0))";
    assert_eq!(outcome(code, 5).faults[0].tick, 5);
}

#[test]
fn ticks_that_a_bot_sits_out_count() {
    assert_eq!(outcome(&think(7), 5).faults[0].tick, 5);
    // This one has returned with its debt, so no function is running.
    let returned = outcome(&format!("(block) {}", "nop ".repeat(9_000)), 5);
    assert!(returned.faults[0].message.starts_with("stuck: "), "{returned:?}");
}

#[test]
fn with_the_rule_off_an_outcome_only_tells_of_it() {
    let replay = play([tank("(loop (br 0))"), tank("(loop (call $move (i32.const 0)) (br 0))")], 0);
    assert_eq!((replay.outcome.ending, replay.outcome.ticks), (Ending::OutOfTime, 60));
    assert_eq!([0, 1].map(|seat| replay.outcome.was_stuck(seat)), [true, false]);
    let saved = replay.to_json();
    assert!(!saved.contains("stuck") && !saved.contains("stall"));
    assert_eq!(Replay::from_json(&saved).unwrap(), replay);
}

#[test]
fn a_replay_and_a_run_keep_the_rule() {
    let scratch = Scratch::new();
    scratch.write("class/stuck.wasm", tank("(loop (br 0))"));
    scratch.write("class/sitter.wasm", tank(""));
    scratch.write("strict.toml", "version = 1\n[rules.tank]\nstuck_ticks = 3\n");
    let play = "match class/stuck.wasm class/sitter.wasm --contest strict.toml --out m.json";
    scratch.run(play).exits(0).says("stuck in");
    scratch.run("replay m.json --verify --bots class").exits(0);
    assert_eq!(Replay::from_json(&scratch.read("m.json")).unwrap().rules.tank.stuck_ticks, 3);

    scratch.run("tournament class --contest strict.toml --matches 2 --out run").exits(0);
    scratch.run("replay run stuck sitter --match 0").exits(0).says("stuck in");
    assert!(scratch.read("run/rules.toml").contains("stuck_ticks = 3"));
}

/// So a release from before a rule cannot misread a file that uses it.
#[test]
fn a_rule_that_is_not_known_is_refused() {
    assert!(serde_json::from_str::<Rules>(r#"{"tank": {"stuck_ticks": 5}}"#).is_ok());
    assert!(serde_json::from_str::<Rules>(r#"{"tank": {"later_rule": 5}}"#).is_err());
}

#[test]
fn grade_and_tournament_suggest_the_rule_once_for_each_stuck_bot() {
    let scratch = Scratch::new();
    scratch.write("class/loopy.wasm", tank("(loop (br 0))"));
    scratch.write("class/thinker.wasm", tank(&format!("{} (call $move (i32.const 0))", think(3))));
    scratch.write("strict.toml", "version = 1\n[rules.tank]\nstuck_ticks = 55\n");
    for command in ["grade class/loopy.wasm", "grade class", "tournament class"] {
        // The class would remember the contest file of the last round.
        let _ = std::fs::remove_file(scratch.path("class.seed"));
        let command = format!("{command} --seed 7 --matches 4 --fuel 1000 --max-ticks 60 --json");
        let ran =
            scratch.run(&command).says("loopy seems stuck in a loop").says("stuck_ticks = 50");
        assert_eq!(ran.stderr.matches("seems stuck").count(), 1, "{ran:?}");
        assert!(!ran.stdout.contains("stuck"), "{ran:?}");
        let strict = scratch.run(&format!("{command} --contest strict.toml"));
        assert!(!strict.stderr.contains("stuck_ticks"), "{strict:?}");
    }
}
