//! Ordinary Python behaves as it does anywhere, and a script is played as the contract says.

use std::process::Command;

use tank_games::{Game, Play, Rules};

use super::{RICH, load, log_of, needs_python, play, record};
use crate::support::{Ran, arena, has, native_python};

#[test]
fn first_year_programs_print_what_native_python_prints() {
    needs_python!();
    if !has(native_python().is_file(), "the native Python 3.13", "the first-year programs") {
        return;
    }
    let programs = Vec::from_iter(include_str!("programs.py").split("# %% ").skip(1));
    assert!(programs.len() >= 60);
    for program in programs {
        let (title, code) = program.split_once('\n').unwrap();
        let native = Ran::of(Command::new(native_python()).args(["-I", "-X", "utf8", "-c", code]));
        let replay = play(Game::Snark, &format!("import snark\n{code}"));
        assert_eq!(replay.outcome.faults, [], "{title}");
        assert!(!replay.log.is_empty(), "{title}");
        assert_eq!(log_of(&replay), Vec::from_iter(native.exits(0).stdout.lines()), "{title}");
    }
}

#[test]
fn every_module_of_the_library_can_be_imported() {
    needs_python!();
    let runtime = std::fs::read(crate::support::python_runtime()).unwrap();
    let mut names = Vec::from_iter(tank_admission::runtime::library(&runtime).into_keys());
    names.retain(|name| name != "threading" && name != "_threading_local");
    names.sort();
    assert!(names.len() > 60);
    let imports: String = names.iter().map(|name| format!("import {name}\n")).collect();
    assert_eq!(log_of(&play(Game::Snark, &(imports + "print('all')"))), ["all"]);
}

#[test]
fn a_top_level_is_start_up_only_where_the_entry_point_is_defined() {
    needs_python!();
    let ticks = |text| {
        let replay = play(Game::Tank, text);
        Vec::from_iter(replay.log.iter().take(3).map(|line| format!("{} {}", line.tick, line.text)))
    };
    let defined = "import tank\nprint(__name__)\ndef maneuver():\n    print('called')";
    assert_eq!(ticks(defined), ["0 bot", "1 called", "2 called"]);
    let with_tests =
        "import tank\ndef maneuver():\n    print('called')\nif __name__ == '__main__':\n    1 / 0";
    assert_eq!(ticks(with_tests), ["1 called", "2 called", "3 called"]);
    let guarded = "import tank\nif __name__ == '__main__':\n    def maneuver(): print('called')";
    assert_eq!(ticks(guarded), ["1 called", "2 called", "3 called"]);
    let whole = "import tank\nprint('once')\nwhile True:\n    tank.move(0)\n    print('moved')";
    assert_eq!(ticks(whole), ["1 once", "1 moved", "2 moved"]);
}

#[test]
fn random_follows_the_seed_and_time_the_game() {
    needs_python!();
    let text = "import random, time, tank\nearly = random.random()\nstart = time.time()\n\
        def maneuver():\n    time.sleep(1)\n    print(early, random.random(), round(time.time() - start, 2))";
    super::with_arena(|arena| {
        let bot = load(arena, Game::Tank, text).unwrap();
        let words = |seed| {
            let line = record(arena, Game::Tank, &bot, seed).log.remove(0);
            assert_eq!(line.tick, 51);
            Vec::from_iter(line.text.split(' ').map(String::from))
        };
        let [one, again, other] = ["one", "one", "other"].map(words);
        assert_eq!(one, again);
        assert!(one[0] != other[0] && one[1] != other[1], "{one:?} {other:?}");
        assert_eq!(one[2], "1.02");
    });
}

#[test]
fn a_bot_in_a_rich_style_never_overruns() {
    needs_python!();
    super::with_arena(|arena| {
        let bot = load(arena, Game::Tank, RICH).unwrap();
        for seed in 0..20 {
            let outcome = record(arena, Game::Tank, &bot, &seed.to_string()).outcome;
            assert_eq!((outcome.overruns, outcome.faults), ([0, 0], vec![]));
        }
    });
}

#[test]
fn the_fuel_factor_multiplies_each_allowance() {
    needs_python!();
    let busy = "import tank\ndef maneuver():\n    for _ in range(500):\n        pass";
    let slow_start = "import tank\ntable = [n * n for n in range(40_000)]\ndef maneuver(): pass";
    let [usual, strict] = [10, 1].map(|python_fuel_factor| {
        let mut rules = Rules { python_fuel_factor, ..Rules::default() };
        rules.tank.max_ticks = 20;
        let arena = arena(rules);
        [busy, slow_start]
            .map(|text| record(&arena, Game::Tank, &load(&arena, Game::Tank, text).unwrap(), "1"))
    });
    assert_eq!((usual[0].outcome.overruns[0], usual[1].outcome.faults.len()), (0, 0));
    assert!(strict[0].outcome.overruns[0] > 0);
    assert!(strict[1].outcome.faults[0].message.starts_with("ran out of fuel"));
    let Play::Tank(record) = &strict[0].play else { panic!() };
    assert_eq!(record.tracks[0].fuel[0].used, Rules::default().tank.fuel);
}

#[test]
fn a_cycle_that_holds_a_methodcaller_is_collected() {
    needs_python!();
    let text = "import gc, operator, snark
cycle = []
cycle.append(operator.methodcaller('index', cycle))
del cycle
print(gc.collect() > 0, snark.grid_size())";
    assert_eq!(log_of(&play(Game::Snark, text)), ["True 10"]);
}

#[test]
fn a_finaliser_that_asks_the_game_does_not_run_outside_a_match() {
    needs_python!();
    let text = "import tank
class Plan:
    def __init__(self): self.me = self
    def __del__(self): tank.tick()
Plan()
def maneuver(): print('played')";
    assert_eq!(log_of(&play(Game::Tank, text))[0], "played");
}

#[test]
fn the_memory_that_the_manual_promises_can_be_had_whole_or_grown_into() {
    needs_python!();
    let text = "import snark
whole = bytearray(45 << 20)
whole[-1] = 1
del whole
grown, kept = bytearray(), []
for step in range(38):
    grown += bytes([step]) * (1 << 20)
    kept.append(str(step) * 100)
assert all(grown[step << 20] == step for step in range(38))
del grown
print(sum(bytes(45 << 20)[::4096]))";
    assert_eq!(log_of(&play(Game::Snark, text)), ["0"]);
}
