//! Advice from what a bot did: each for a bot that has the fault, and not for one that lacks it.

use crate::python::needs_python;
use crate::support::{Ran, Scratch, module, tank, tank_module};

const ALL: [&str; 7] = [
    "never fired",
    "never turned",
    "blocks itself",
    "stuck in a loop in",
    "stood in one place",
    "runs out of fuel in",
    "failed no turn",
];
const TURN: &str = "(call $rotateTurret (i32.const 1))";
const MOVE: &str = "(call $move (i32.rem_u (i32.div_u (call $tick) (i32.const 40)) (i32.const 4)))";
const FIRE: &str = "(call $fire)";

/// No bot here wins every match, so each fails.
fn graded(name: &str, file: impl AsRef<[u8]>, flags: &str) -> Ran {
    let scratch = Scratch::new();
    scratch.write(name, file);
    scratch.write("hard.toml", "[grading]\ntank_win_percent = 100\n[rules.tank]\nmax_ticks = 300");
    scratch.run(&format!("grade {name} --contest hard.toml --matches 30 {flags}")).exits(1)
}

#[track_caller]
fn advises(ran: Ran, expected: &[&str]) -> Ran {
    let given = Vec::from_iter(ALL.into_iter().filter(|advice| ran.stdout.contains(advice)));
    assert_eq!(given, expected, "{}", ran.stdout);
    ran
}

#[track_caller]
fn tank_gets(code: &str, expected: &[&str]) -> Ran {
    advises(graded("bot.wasm", tank(code), ""), expected)
}

#[test]
fn a_tank_that_uses_each_action_once_gets_only_the_general_advice() {
    tank_gets(&format!("{MOVE} {TURN} {FIRE}"), &[]).says("Is yours turning towards it");
    tank_gets(&format!("(loop {MOVE} {TURN} {FIRE} (br 0))"), &[]);
    tank_gets(&format!("(loop {TURN} {FIRE} (br 0))"), &[]);
}

#[test]
fn a_tank_that_never_fires_or_never_turns_is_told_that() {
    let ran = tank_gets(&format!("{MOVE} {TURN}"), &["never fired"]);
    assert!(!ran.stdout.contains("Is yours turning"), "{}", ran.stdout);
    tank_gets(&format!("{MOVE} {FIRE}"), &["never turned"]);
}

#[test]
fn a_tank_that_repeats_an_action_is_told_which() {
    tank_gets(&format!("{MOVE} {MOVE} {MOVE} {TURN} {FIRE}"), &["blocks itself"])
        .says("it moved and then");
    tank_gets(&format!("{} {MOVE} {FIRE}", TURN.repeat(8)), &["blocks itself"])
        .says("it turned its gun and then");
}

#[test]
fn a_tank_that_stands_is_told_so_only_where_beacons_score() {
    let standing = || tank(&format!("{TURN} {FIRE}"));
    advises(graded("bot.wasm", standing(), ""), &[]);
    advises(graded("bot.wasm", standing(), "--preset beacons"), &["stood in one place"]);
    advises(
        graded(
            "bot.wasm",
            tank_core::bots::builtin_wasm(tank_games::Game::Tank, "pathfinder").unwrap(),
            "--preset beacons --max-ticks 30",
        ),
        &[],
    );
}

/// `think` takes about five times the fuel of `scan`, and the tick's allowance ends in `scan`.
fn thinker(think: u32, scan: u32) -> Vec<u8> {
    let work = |name, turns| {
        format!(
            "(func ${name} (local $n i32) (local.set $n (i32.const {turns}))
               (loop (br_if 0 (local.tee $n (i32.sub (local.get $n) (i32.const 1))))))"
        )
    };
    let entry =
        format!(r#"(func (export "maneuver") (call $think) (call $scan) {MOVE} {TURN} {FIRE})"#);
    tank_module(&[work("think", think), work("scan", scan), entry].concat())
}

#[test]
fn an_overrun_is_put_down_to_where_the_fuel_went_and_not_where_it_ended() {
    let scratch = Scratch::new();
    scratch.write("slow.wasm", thinker(19_000, 4_000));
    let fuel =
        scratch.run("check slow.wasm --json").exits(0).json()["checks"][0]["trials"][0]["fuel"]
            .take();
    let share = |at: usize| {
        (
            fuel["functions"][at]["function"].as_str().unwrap(),
            fuel["functions"][at]["percent"].as_u64().unwrap(),
        )
    };
    assert!(matches!([share(0), share(1)], [("think", 72..=92), ("scan", 8..=28)]), "{fuel}");
    scratch.run("check slow.wasm").says("In those ticks it goes to think (");
    scratch.run("match slow.wasm --seed 1 --out slow.json").says("spent the fuel in think (");
    scratch.run("replay slow.json --verify").exits(0).says("spent the fuel in think (");
    advises(graded("slow.wasm", thinker(19_000, 4_000), ""), &["runs out of fuel in"])
        .says("goes to think (");

    scratch.write("quick.wasm", thinker(1_900, 400));
    assert!(!scratch.run("check quick.wasm").exits(0).stdout.contains("think"));
    scratch.run("match quick.wasm --out quick.json").exits(0);
    assert!(!scratch.read("quick.json").contains("fuel_use"));
}

#[test]
fn a_stuck_tank_is_told_the_function() {
    let stuck =
        tank_module(r#"(func $seek (loop (br 0))) (func (export "maneuver") (call $seek))"#);
    advises(graded("bot.wasm", stuck, ""), &["stuck in a loop in"]).says("goes to seek (100%)");
}

#[test]
fn a_script_is_told_its_line() {
    needs_python!();
    let script = "import tank\ndef think():\n    return sum(n * n for n in range(0))\n\
        def plan():\n    for n in range(5000): n * n\n\
        def maneuver():\n    think(); plan(); tank.rotateTurret(1); tank.fire()\n";
    let scratch = Scratch::new();
    scratch.write("bot.py", script);
    scratch.run("check bot.py --max-ticks 50").exits(0).says("goes to plan near line 5 (");
}

#[test]
fn an_atlas_bot_is_told_whether_memory_or_points_lose() {
    let scratch = Scratch::new();
    let ran = scratch.run("grade random --game atlas --matches 20").exits(1);
    let ran = advises(ran, &["failed no turn"]).says("add the one that scores most");
    assert!(!ran.stdout.contains("Look for failed turns"), "{}", ran.stdout);
    advises(scratch.run("grade forgetful --matches 20").exits(1), &[])
        .says("a failure locks it out. The first: ");
    scratch.write(
        "quitter.wasm",
        module(&["atlas_v1"], r#"(func (export "take_turn") (call $declare))"#),
    );
    advises(scratch.run("grade quitter.wasm --matches 20").exits(1), &["failed no turn"])
        .says("Declare only when");
}
