//! Scripts in tournaments, run folders and replays.

use tank_arena::sha256_hex;
use tank_core::bots::builtin_wasm;
use tank_core::tournament::Run;
use tank_games::Game;

use super::{CHASE, RICH, WHOLE, needs_python};
use crate::support::{Ran, Scratch, python_runtime, repo, starter_script};

const PLAY: &str = "tournament class --seed 1 --matches 4 --max-ticks 200";

fn class() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("class/chase.py", CHASE);
    scratch.write("class/rich.py", RICH);
    scratch.write("class/hunter.wasm", builtin_wasm(Game::Tank, "hunter").unwrap());
    scratch
}

fn with_runtime(scratch: &Scratch, runtime: &str, args: &str) -> Ran {
    Ran::of(scratch.command(&shlex::split(args).unwrap()).env("HARNESS_PYTHON_RUNTIME", runtime))
}

/// The same code, and so no compile, under another SHA-256.
fn write_later_runtime(scratch: &Scratch) {
    let custom_section = [0, 2, 1, b'x'];
    scratch.write(
        "later.bin",
        [&std::fs::read(python_runtime()).unwrap()[..], &custom_section].concat(),
    );
}

fn results(scratch: &Scratch, run: &str) -> [Vec<u8>; 2] {
    ["results.bin", "standings.json"]
        .map(|name| std::fs::read(scratch.path(run).join(name)).unwrap())
}

#[test]
fn results_are_the_same_for_any_jobs_and_from_shards() {
    needs_python!();
    let scratch = class();
    scratch.write("class/whole.py", WHOLE);
    for (run, flags) in
        [("one", "-j 1"), ("four", "-j 4"), ("a", "--shard 1/2"), ("b", "--shard 2/2")]
    {
        scratch.run(&format!("{PLAY} {flags} --out {run}")).exits(0);
    }
    scratch.run("merge a b --out merged").exits(0);
    assert!(results(&scratch, "one") == results(&scratch, "four"));
    assert!(results(&scratch, "one") == results(&scratch, "merged"));
    with_runtime(&scratch, "", "replay merged chase whole --match 1").exits(0);

    write_later_runtime(&scratch);
    with_runtime(&scratch, "later.bin", &format!("{PLAY} --shard 2/2 --out c")).exits(0);
    scratch.run("merge a c --out mixed").exits(2).says("another Python runtime");
}

#[test]
fn a_run_holds_its_runtime_once_and_goes_on_with_it() {
    needs_python!();
    let scratch = class();
    scratch.run(&format!("{PLAY} --out run")).exits(0);
    let runtime = sha256_hex(&std::fs::read(python_runtime()).unwrap());
    let copies = || scratch.path("run/bots").read_dir().unwrap().count();
    assert_eq!(copies(), 4);
    assert_eq!(scratch.read(&format!("run/bots/{}.py", sha256_hex(CHASE.as_bytes()))), CHASE);

    write_later_runtime(&scratch);
    scratch.write("class/late.py", WHOLE);
    with_runtime(&scratch, "later.bin", &format!("{PLAY} --out run"))
        .exits(0)
        .says("12 matches are played already");
    assert_eq!(copies(), 5);
    let run = Run::open(&scratch.path("run")).unwrap();
    assert_eq!(run.bots()[2].runtime.as_ref().unwrap().sha256, runtime);

    std::fs::remove_dir_all(scratch.path("class")).unwrap();
    with_runtime(&scratch, "", "replay run chase late --match 3 --out match.json").exits(0);
    with_runtime(&scratch, "", "replay match.json --verify --bots run").exits(0);
    std::fs::remove_file(scratch.path(&format!("run/bots/{runtime}.wasm"))).unwrap();
    with_runtime(&scratch, "later.bin", "replay run chase late --match 3")
        .exits(2)
        .says("the copy of the Python runtime, is missing");
    with_runtime(&scratch, "later.bin", "replay match.json --verify --bots run")
        .exits(2)
        .says("lacks the Python runtime that played");
}

#[test]
fn scripts_play_the_puzzles_and_choose_their_game() {
    needs_python!();
    let scratch = Scratch::new();
    for game in [Game::Snark, Game::Atlas] {
        scratch.write(&format!("{game}/a.py"), starter_script(game));
        scratch.write(&format!("{game}/b.py"), format!("{}\n", starter_script(game)));
        let ran =
            scratch.run(&format!("tournament {game} --matches 2 --seed 1 --out run-{game} --json"));
        assert_eq!(ran.exits(0).json()["game"], game.name());
    }
    scratch.run("check snark/a.py --game tank").exits(1).says("a tank bot has `import tank`");
    scratch.run("compare atlas/a.py forgetful --seed 1").exits(0).says("Better");
}

/// The samples lack their copies of the runtime, which is a build of CPython.
#[test]
fn stored_runs_and_replays_with_scripts_open() {
    for (run, replay, line) in
        [("run-2-python", "replay-v1-python", None), ("run-4-python", "replay-v3-python", Some(3))]
    {
        let sample = repo(&format!("tests/fixtures/{run}"));
        let run = Run::open(&sample).unwrap();
        let saved: serde_json::Value =
            serde_json::from_slice(&std::fs::read(sample.join("standings.json")).unwrap()).unwrap();
        assert_eq!(serde_json::to_value(run.standings()).unwrap(), saved["standings"]);
        let python = Some(tank_games::Language::Python);
        assert_eq!(
            Vec::from_iter(run.bots().iter().map(|bot| bot.language())),
            [python, None, python]
        );

        let scratch = Scratch::new();
        scratch.write(
            "match.json",
            std::fs::read(repo(&format!("tests/fixtures/tank/{replay}.json"))).unwrap(),
        );
        let replay = with_runtime(&scratch, "", "replay match.json --json")
            .exits(0)
            .says("ZeroDivisionError")
            .json();
        assert_eq!(
            (replay["bots"][0]["language"].as_str(), replay["faults"][0]["line"].as_u64()),
            (Some("python"), line)
        );
    }
}
