//! The lines that a script ran, and its variables.

use std::collections::BTreeMap;
use std::process::Command;

use serde_json::{Value, json};
use tank_arena::{OfEachTick, Step, Trace, Watch};
use tank_core::bots::example_script;
use tank_games::Language;

use super::*;
use crate::support::{Ran, Scratch, native_python, repo, starter_script};

fn trace(arena: &Arena, game: Game, bot: &Bot, opponent: &str, steps: u32) -> (Trace, Replay) {
    let opponent = (!game.is_solo()).then(|| load_builtin(arena, game, opponent).unwrap());
    let bots = &Vec::from_iter([bot].into_iter().chain(&opponent));
    let spec = MatchSpec { game, seed: &Seed::new("7"), bots, snark_at: None };
    let watch = Watch { seat: 0, tick: None, of_each_tick: OfEachTick::Steps(steps) };
    let (trace, replay) = (arena.trace(spec, &watch).unwrap(), arena.record(spec).unwrap());
    assert_eq!(trace.fuel_used, replay.outcome.fuel[0], "looking changed the fuel");
    (trace, replay)
}

fn variables<'a>(trace: &'a Trace, step: &Step) -> BTreeMap<&'a str, &'a str> {
    let text = |id: u32| &*trace.texts[id as usize];
    step.variables.iter().flatten().map(|&[name, value]| (text(name), text(value))).collect()
}

#[test]
fn generated_scripts_show_cpythons_own_lines_and_the_values_that_they_print() {
    needs_python!();
    // So many ticks that Python makes its instructions faster on the way.
    const TICKS: u32 = 14;
    let mut native = Command::new(native_python());
    native.arg("-B").arg(repo("tests/python/traced.py")).args(["120", &TICKS.to_string()]);
    let cases: Vec<(String, Vec<Vec<u32>>)> =
        serde_json::from_value(Ran::of(&mut native).exits(0).json()).unwrap();
    let mut rules = Rules::default();
    (rules.tank.max_ticks, rules.tank.fuel) = (TICKS, 10_000_000);
    let (arena, mut compared) = (arena(rules), 0);
    for (text, expected) in &cases {
        let (trace, replay) =
            trace(&arena, Game::Tank, &load(&arena, Game::Tank, text).unwrap(), "sitter", u32::MAX);
        assert_eq!(replay.outcome.faults, [], "{text}");
        for (tick, expected) in (1..).zip(expected).take(replay.outcome.ticks as usize) {
            let steps = Vec::from_iter(trace.steps.iter().filter(|step| step.tick == tick));
            assert_eq!(
                &Vec::from_iter(steps.iter().map(|step| step.line)),
                expected,
                "tick {tick} of\n{text}"
            );
            let shown = Vec::from_iter(steps.iter().filter_map(|step| {
                let name = text
                    .lines()
                    .nth(step.line as usize - 1)?
                    .trim()
                    .strip_prefix("print('")?
                    .split('\'')
                    .next()?;
                Some(format!("{name} {}", variables(&trace, step)[name]))
            }));
            let printed =
                replay.log.iter().filter(|line| line.tick == tick).map(|line| &*line.text);
            assert_eq!(shown, Vec::from_iter(printed), "tick {tick} of\n{text}");
            compared += shown.len();
        }
    }
    assert!(compared > 3_000, "only {compared} values");
}

/// It overruns, waits, asks for its fuel, and walks a set whose order follows its objects' addresses.
const DELICATE: &str = "import tank
things = set()
def maneuver():
    things.add(type('T', (), {'n': tank.tick()})())
    spent = [[i / 3] * 4 for i in range(tank.tick() % 7 * 300)]
    tank.move((next(iter(things)).n + tank.fuel_left()) % 4)
    for _ in range(id(spent) // 8 % 3):
        tank.rotateTurret(tank.LEFT)
";

#[test]
fn looking_changes_no_match_in_any_game() {
    needs_python!();
    with_arena(|arena| {
        let (trace, replay) =
            trace(arena, Game::Tank, &load(arena, Game::Tank, DELICATE).unwrap(), "sitter", 40);
        assert!(replay.outcome.overruns[0] > 10 && trace.ticks_played == replay.outcome.ticks);
        for game in Game::ALL {
            let bot = load(arena, game, starter_script(game)).unwrap();
            let (trace, replay) = self::trace(arena, game, &bot, "random", u32::MAX);
            let of_lines: u64 = trace.steps.iter().map(|step| step.fuel).sum();
            assert!(
                (replay.outcome.fuel[0] / 2..=replay.outcome.fuel[0]).contains(&of_lines),
                "{game}: {of_lines}"
            );
        }
    });
    let scratch = Scratch::new();
    scratch.write("planner.py", example_script(Language::Python, "planner").unwrap());
    let flags = "planner.py timekeeper --preset beacons --seed 7 --max-ticks 120";
    scratch.run(&format!("match {flags} --out saved.json")).exits(0);
    let used = scratch.run("replay saved.json --json").json()["frames"][120]["tanks"][0]["fuel"]
        .as_u64()
        .unwrap();
    let report = scratch.run(&format!("debug {flags} --tick 120 --json")).exits(0).json();
    let of_lines: u64 =
        report["steps"].as_array().unwrap().iter().map(|step| step["fuel"].as_u64().unwrap()).sum();
    assert!(used - of_lines < 200, "{of_lines} of {used}");
}

#[test]
fn no_value_runs_the_scripts_code_and_each_has_a_limit() {
    needs_python!();
    const TRAPS: &str = "import tank
def trap(*given): raise SystemExit
NAMES = '__repr__ __str__ __iter__ __len__ __getattribute__ __getitem__ items keys'.split()
Meta = type('Meta', (type,), dict.fromkeys(NAMES, trap))
def made(base, *given): return Meta('Own', (base,), dict.fromkeys(NAMES, trap))(*given)
class Slim:
    __slots__ = ('x', 'unset', '_hidden')
    area = property(trap)
def maneuver():
    plain, number, text, items = made(object), made(int, 7), made(str, 'a'), made(list, [1])
    table, slim, ring = made(dict, {1: 2}), Slim(), [0]
    slim.x = slim._hidden = tank.NORTH
    ring.append(ring)
    huge, long, wide, lazy = 1 << 9000, 'é' * 9000, list(range(2000)), (trap() for _ in 'a')
    tank.fire()
";
    with_arena(|arena| {
        let (trace, replay) =
            trace(arena, Game::Tank, &load(arena, Game::Tank, TRAPS).unwrap(), "sitter", 50);
        assert_eq!(replay.outcome.faults, []);
        let mut shown = variables(&trace, trace.steps.iter().find(|step| step.line == 15).unwrap());
        for name in ["long", "wide"] {
            let text = shown.remove(name).unwrap();
            assert!(
                (290..=300).contains(&text.len())
                    && text.ends_with("...")
                    && !text.contains('\u{fffd}'),
                "{text}"
            );
        }
        let expected = [
            ("huge", "<a number of 9001 bits>"),
            ("items", "[1]"),
            ("lazy", "<generator object>"),
            ("number", "7"),
            ("plain", "<Own object>"),
            ("ring", "[0, [...]]"),
            ("slim", "Slim(x=<Direction.NORTH: 0>)"),
            ("table", "Own({1: 2})"),
            ("text", "'a'"),
        ];
        assert_eq!(shown, expected.into());
    });
}

const MAIN: &str = "import tank
from aim import turn
seen = []
def maneuver():
    here = tank.position()
    seen.append(tank.tick())
    tank.rotateTurret(turn(len(seen)))
";
const AIM: &str = "def turn(count):\n    left = 3 - count\n    return 1 if 6 / left else -1\n";

fn two_files() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("mine.py", MAIN);
    scratch.write("aim.py", AIM);
    scratch
}

#[test]
fn debug_gives_each_step_with_its_real_file_its_variables_and_its_calls() {
    needs_python!();
    let scratch = two_files();
    let steps = |words: &str| {
        scratch.run(&format!("debug {words} --seed 7 --json")).exits(0).json()["steps"].take()
    };
    let all = steps("mine.py sitter --tick 2");
    let brief = |step: &Value| json!([step["file"], step["line"], step["function"]]);
    assert_eq!(
        Value::from_iter(all.as_array().unwrap().iter().map(brief)),
        json!([
            ["mine.py", 5, "maneuver"],
            ["mine.py", 6, "maneuver"],
            ["mine.py", 7, "maneuver"],
            ["aim.py", 2, "turn"],
            ["aim.py", 3, "turn"]
        ])
    );
    assert_eq!([&all[1]["variables"]["seen"], &all[2]["variables"]["seen"]], ["[1]", "[1, 2]"]);
    assert_eq!(all[4]["variables"], json!({ "count": "2", "left": "1" }));
    assert_eq!(
        all[0]["calls"],
        json!([{ "call": "tank.position()", "answer": all[1]["variables"]["here"] }])
    );
    assert_eq!(all[2]["calls"], json!([{ "call": "tank.rotateTurret(1)", "answer": null }]));
    assert_eq!(steps("mine.py sitter --tick 2 --skip 3")[0], all[3]);
    assert_eq!(steps("sitter mine.py")[4]["variables"]["left"], "0");

    scratch
        .run("debug mine.py --seed 7 --tick 2")
        .exits(0)
        .says("seen = [1, 2]")
        .says("> tank.tick() gave 2");
    scratch.run("debug mine.py --seed 7 --tick 4").exits(2).says("from 1 to 3");
    scratch.run("debug hunter --tick 1").exits(2).says("is compiled");
    scratch.run("debug mine.py hunter --seat 1").exits(2).says("hunter is compiled");
    scratch.write("early.py", "import tank\ntank.tick() / 0\ndef maneuver(): pass");
    scratch.run("debug early.py").exits(2).says("as it started");
}

#[test]
fn a_crash_and_a_stuck_loop_show_their_variables_and_a_replay_keeps_them() {
    needs_python!();
    let scratch = two_files();
    scratch
        .run("match mine.py --seed 7 --out saved.json")
        .exits(0)
        .says("count = 3")
        .says("left = 0");
    scratch.run("replay saved.json --verify").exits(0);
    scratch.run("replay saved.json").says("left = 0");
    scratch.write(
        "loop.py",
        "import tank\ndef maneuver():\n    goal = (1, 2)\n    while goal: pass\n",
    );
    scratch.run("match loop.py --preset beacons").says("stuck").says("goal = (1, 2)");
}
