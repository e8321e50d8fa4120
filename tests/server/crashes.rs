//! A student learns at hand-in that their bot crashes.

use super::*;
use crate::support::Ran;

fn crashing() -> Vec<u8> {
    crate::support::tank_module(
        r#"(func $aim (unreachable)) (func (export "maneuver") (call $aim))"#,
    )
}

#[test]
fn every_receipt_and_the_list_say_that_it_crashed_and_where() {
    let Some(lab) = Lab::with_python(CONTEST) else { return };
    let red = &lab.enrol(TWO_TEAMS)[0];
    assert_eq!(lab.hand_in(red, tank("tracker", "own")).is(201).json()["crash"], Value::Null);
    let (script, words) =
        ("import tank\ndef maneuver():\n    1 / 0\n", "bot.py: ZeroDivisionError in line 3");
    let crash = lab.hand_in(red, script).is(201).says(words).json()["crash"].take();
    assert_eq!([&crash["tick"], &crash["line"]], [1, 3]);
    lab.api(red, "POST /submissions/2/restore", "").is(201).says(words);
    lab.hand_in(red, "import tank\n1 / 0\ndef maneuver(): pass").is(201).says("line 2");

    lab.scratch.write("bot.py", script);
    let mut submit = lab.scratch.command(&["submit", "bot.py", "--to", &lab.url]);
    let ran = Ran::of(submit.env("HARNESS_TOKEN", red).env("NO_PROXY", "127.0.0.1")).exits(0);
    assert!(ran.stdout.contains(words), "{}", ran.stdout);

    let lab = lab.restart("");
    assert_eq!(lab.api(red, "GET /submissions", "").json()["submissions"][1]["crash"], crash);
    lab.send(red, "GET /versions", "").says(words);
    lab.send(&lab.token, "GET /class/teams/1", "").says(words);
}

#[test]
fn a_bot_has_a_trial_in_every_game() {
    for (game, bot, crashes) in
        [(Game::Snark, "halver", false), (Game::Atlas, "greedy", false), (Game::Tank, "", true)]
    {
        let lab = Lab::start(&format!("game = '{}'\nmatches = 2", game.name()));
        let file = if crashes { crashing() } else { variant(game, bot, "own") };
        let receipt = lab.hand_in(&lab.enrol(TWO_TEAMS)[0], file).is(201).json();
        assert_eq!(receipt["crash"].is_object(), crashes, "{receipt}");
        assert!(!lab.scratch.read("log").contains("trial match failed"));
    }
}

#[test]
fn asking_first_stores_nothing_and_makes_nobody_late() {
    let lab = Lab::start(CONTEST);
    let red = &lab.enrol(TWO_TEAMS)[0];
    let ask = |file| lab.api(red, "POST /submissions?filename=bot.wasm&ask=true", file);
    ask(tank("tracker", "own")).is(201);
    assert_eq!(
        ask(crashing()).is(200).says("crashed at tick 1 of a trial match, in aim").json()["submitted"],
        false
    );
    assert_eq!(lab.api(red, "GET /submissions", "").json()["counting"], 1);

    let now = jiff::Timestamp::now().to_string();
    lab.teach("PUT /deadline", json!({ "time": now[..19], "zone": "UTC" })).is(200);
    std::thread::sleep(std::time::Duration::from_secs(1));
    let is_late = || lab.hand_in(red, crashing()).is(201).json()["late"].take();
    assert_eq!([is_late(), is_late()], [false, true]);
}
