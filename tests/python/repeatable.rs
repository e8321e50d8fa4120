//! A script's matches depend on its text, the runtime and the seed, and on nothing else.

use std::process::Stdio;

use tank_arena::MatchSpec;
use tank_games::{Game, Rules, Seed};

use super::{CHASE, RICH, WHOLE, load, needs_python};
use crate::support::{Ran, Scratch, arena};

/// Its fuel and its log show addresses, hashes and the state of its streams.
const NOSY: &str = "import random, sys, tank
print(id(object()), hash('tank'), {'a', 'b', 'c'}, sys.stdout.isatty(), sys.stdout.encoding)
def maneuver():
    print(random.random(), id([]), 'é')
    tank.move(random.randrange(4))
";

fn nosy_match(scratch: &Scratch) -> std::process::Command {
    scratch
        .command(&shlex::split("match nosy.py --seed 1 --max-ticks 40 --out match.json").unwrap())
}

fn saved_match(scratch: &Scratch, prepare: impl FnOnce(&mut std::process::Command)) -> String {
    let mut command = nosy_match(scratch);
    prepare(&mut command);
    assert!(command.stderr(Stdio::null()).status().unwrap().success());
    scratch.read("match.json")
}

#[test]
fn a_replay_is_the_same_wherever_the_output_goes() {
    needs_python!();
    let scratch = Scratch::new();
    scratch.write("nosy.py", NOSY);
    let quiet = saved_match(&scratch, |command| _ = command.stdout(Stdio::null()));
    let to_file = saved_match(&scratch, |command| {
        command.stdout(std::fs::File::create(scratch.path("out.txt")).unwrap());
        command.envs([("PYTHONHASHSEED", "7"), ("LC_ALL", "C"), ("TZ", "Asia/Tokyo")]);
    });
    assert!(quiet == to_file && quiet.contains("utf-8"));
    scratch.run("match nosy.py --seed 1 --max-ticks 40 --out match.json").exits(0);
    assert!(scratch.read("match.json") == quiet);
    scratch.run("replay match.json --verify").exits(0);

    if crate::support::has(crate::support::runs("script", &["--version"]), "script", "a terminal") {
        let line = format!(
            "'{}' match nosy.py --seed 1 --max-ticks 40 --out terminal.json",
            crate::support::HARNESS
        );
        let harness = scratch.command(&["--version"]);
        let mut script = std::process::Command::new("script");
        script.args(["-qec", &line, "/dev/null"]).current_dir(scratch.path(""));
        script.envs(harness.get_envs().filter_map(|(name, value)| Some((name, value?))));
        Ran::of(&mut script).exits(0);
        assert!(scratch.read("terminal.json") == quiet);
    }
}

#[test]
#[ignore = "compiles Python"]
fn the_first_use_says_that_it_compiles_and_gives_the_same_replay() {
    needs_python!();
    let scratch = Scratch::new();
    scratch.write("nosy.py", NOSY);
    let cached = saved_match(&scratch, |command| _ = command.stdout(Stdio::null()));
    let notices = [(); 2].map(|()| {
        let mut command = nosy_match(&scratch);
        let ran = Ran::of(command.env("HARNESS_CACHE_DIR", scratch.path("empty"))).exits(0);
        assert!(scratch.read("match.json") == cached);
        ran.stderr.matches("Compiling Python").count()
    });
    assert_eq!(notices, [1, 0]);
}

/// Outside the arena's threads, each match has a new instance, and a stack of its own.
#[test]
fn an_instance_that_was_reset_plays_as_a_new_one() {
    needs_python!();
    let mut rules = Rules::default();
    rules.tank.max_ticks = 150;
    let arena = arena(rules);
    let greedy = "import tank\nheap = []\ndef maneuver():\n    heap.append(bytes(60_000))";
    let crashing = "import random, tank\ndef maneuver():\n    1 / random.randrange(30)";
    let bots = [CHASE, RICH, WHOLE, NOSY, greedy, crashing]
        .map(|text| load(&arena, Game::Tank, text).unwrap());
    for pair in bots.windows(2) {
        let series = || {
            let record = |number| {
                let (seed, bots) = (&Seed::new("reset").series(number), &[&pair[0], &pair[1]]);
                let spec = MatchSpec { game: Game::Tank, seed, bots, snark_at: None };
                let (outcome, replay) = (arena.play(spec).unwrap(), arena.record(spec).unwrap());
                let brief = |outcome: &tank_games::Outcome| {
                    (outcome.winner, outcome.ticks, outcome.fuel, outcome.faults.len())
                };
                assert_eq!(brief(&outcome), brief(&replay.outcome));
                replay
            };
            Vec::from_iter((0..3).map(record))
        };
        assert!(arena.in_parallel(series) == series());
    }
}

#[test]
fn a_script_is_read_as_editors_save_it_and_under_any_name() {
    needs_python!();
    let clean =
        "# Café\nimport random\nimport tank\n\ndef maneuver():\n    print('é', random.random())\n";
    let utf16 = |text: &str| {
        Vec::from_iter(format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes))
    };
    let western = |text: &str| encoding_rs::WINDOWS_1252.encode(text).0.into_owned();
    let files: [(&str, Vec<u8>); 8] = [
        ("tank.py", clean.into()),
        ("random.py", format!("\u{feff}{clean}").into()),
        ("BOT.PY", clean.replace('\n', "\r\n").into()),
        ("my bot (1).py", clean.replace('\n', "\r").into()),
        ("math.py", clean.replace("    ", "\t").trim_end().into()),
        ("wide.py", utf16(&clean.replace('\n', "\r\n"))),
        ("western.py", western(clean)),
        ("declared.py", western(&clean.replace("# Café", "# -*- coding: latin-1 -*-"))),
    ];
    let scratch = Scratch::new();
    files.iter().for_each(|(name, bytes)| drop(scratch.write(name, bytes)));
    let logs = files.map(|(name, _)| {
        scratch.run(&format!("match '{name}' --seed 1 --max-ticks 3 --out match.json")).exits(0);
        scratch.run("replay match.json --json").json()["log"].take()
    });
    assert!(logs[0][2]["text"].as_str().unwrap().starts_with("é 0."));
    assert!(logs.iter().all(|log| *log == logs[0]), "{logs:?}");
}
