//! The parts of the SDK that the runtime has in C.

use std::process::Command;

use tank_games::tank::Preset;
use tank_games::{Game, Rules};

use super::{load, log_of, needs_python, play, record};
use crate::support::{Ran, arena, has, native_python, repo};

#[test]
fn they_answer_as_the_pure_python_copy_does() {
    needs_python!();
    if !has(native_python().is_file(), "the native Python 3.13", "the SDK's twins") {
        return;
    }
    let mut native = Command::new(native_python());
    native.arg("-B").arg(repo("tests/python/sdk_cases.py")).env("PYTHONPATH", repo("sdk/python"));
    let expected = Ran::of(&mut native).exits(0).stdout;

    let mut rules = Rules::default();
    rules.snark.fuel = 10_000_000_000;
    let arena = arena(rules);
    let bot = load(&arena, Game::Snark, include_str!("sdk_cases.py")).unwrap();
    let replay = record(&arena, Game::Snark, &bot, "1");
    assert_eq!(replay.outcome.faults, []);
    assert_eq!(log_of(&replay), Vec::from_iter(expected.lines()));
}

#[test]
fn none_takes_a_hundredth_of_a_classic_tick() {
    needs_python!();
    let text = "from tank import *
grid, here, own = Walls([(1, 1)]), position(), pose()
def maneuver():
    for call in [beacons, walls, cell, lambda: own.sees(here), lambda: grid.moved(here, 1),
            lambda: grid.direction_to(here, CENTER), lambda: grid.are_between(here, CENTER)]:
        call()
        wait()
        before = fuel_left()
        call()
        print(before - fuel_left())";
    let replay = play(Game::Tank, text);
    let costs = Vec::from_iter(log_of(&replay).iter().map(|cost| cost.parse::<u32>().unwrap()));
    assert!(costs.len() > 7 && costs.iter().all(|cost| (1..1_000).contains(cost)), "{costs:?}");
}

#[test]
fn beacons_are_those_of_the_host_in_each_tick_and_walls_those_of_each_match() {
    needs_python!();
    let text = "import tank
walls = tank.walls()
def maneuver():
    assert list(tank.walls()) == sorted(cell for cell in tank.CELLS if tank.wall(*cell))
    found = tank.beacons()
    assert list(found.items()) == list(tank.beacons.__wrapped__().items())
    print(len(found))
    goal = min(found, key=lambda cell: tank.distance_to(cell.center()))
    tank.move(walls.direction_to(tank.position(), goal.center()))
    found.clear()";
    let mut rules = Rules { tank: Preset::Beacons.rules(), ..Rules::default() };
    (rules.tank.max_ticks, rules.tank.beacon_ticks, rules.tank.beacon_min) = (150, 50, -9);
    let arena = arena(rules);
    let bot = load(&arena, Game::Tank, text).unwrap();
    let counts = ["1", "2", "3"].map(|seed| {
        let replay = arena.in_parallel(|| record(&arena, Game::Tank, &bot, seed));
        assert_eq!(replay.outcome.faults, []);
        std::collections::BTreeSet::from_iter(log_of(&replay)).len()
    });
    assert!(counts.iter().any(|&count| count > 1), "no beacon was taken");
}
