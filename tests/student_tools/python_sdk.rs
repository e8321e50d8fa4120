//! The Python SDK against the ABI, the Rust SDK and the host.

use std::collections::BTreeSet;

use serde_json::json;
use tank_games::Game;
use tank_games::tank::Frame;

use super::beacons_sdks::{assert_agrees_with_the_host, map_of, matches_of};
use super::sdks::{assert_geometry_like_rust, last_words_of_tour, own_imports};
use super::{has_own_python, python};
use crate::python::needs_python;
use crate::support::{Scratch, python_runtime, repo};
use crate::tank::frames;

const SURVEYOR: &str = include_str!("bots/beacons.py");

/// A script that fails unless each game's module has every function of its ABI table.
fn has_every_function() -> String {
    let check = |import: &tank_admission::abi::Import| {
        let (game, name) = (import.game()?, import.name);
        Some(format!("assert callable({game}.{name}) and callable({game}._abi.{name})\n"))
    };
    let checks: String = own_imports().filter_map(check).collect();
    format!(
        "import builtins, tank, snark, atlas\n{checks}\
        for game in tank, snark, atlas:\n    assert not set(game.__all__) & set(dir(builtins))\n\
        from tank import *\nfrom snark import *\nfrom atlas import *\nprint('all there')"
    )
}

#[test]
fn each_module_has_its_whole_abi_table_and_hides_no_builtin() {
    needs_python!();
    let runtime = std::fs::read(python_runtime()).unwrap();
    let imports = tank_admission::admit_runtime(&runtime, 64).unwrap().imports;
    let missing = Vec::from_iter(
        own_imports().filter(|import| import.game().is_some() && !imports.contains(import)),
    );
    assert!(missing.is_empty(), "the runtime lacks {missing:?}");

    let scratch = Scratch::new();
    scratch.write("all.py", has_every_function());
    scratch.run("match all.py --game snark").exits(0).says("all there");
    if has_own_python("the Python SDK outside a match") {
        python(repo("sdk/python"), &["-c", &has_every_function()]).says("all there");
    }
}

#[test]
fn it_behaves_as_the_rust_sdk() {
    needs_python!();
    let last_words = last_words_of_tour([include_bytes!("bots/tour.py"); 3]);
    assert!(last_words.ends_with("Exception: the tour ends in tick 6"), "{last_words}");
    assert_geometry_like_rust(include_bytes!("bots/geometry.py"));
    assert_agrees_with_the_host(SURVEYOR.as_bytes());
}

#[test]
fn practice_agrees_with_the_host() {
    needs_python!();
    if !has_own_python("Python's practice") {
        return;
    }
    let practise = "import json, sys, tank
walls, beacons, beacon_ticks, (enemy, start) = json.loads(sys.argv[1])
ground = tank.PracticeMap('')
ground.walls, ground.beacon_ticks = tank.Walls(map(tuple, walls)), beacon_ticks
ground.beacons = {tuple(cell): value for cell, value in beacons}
exec(sys.argv[2])
print(json.dumps(tank.practice(maneuver, start, enemy, 1000, on=ground), separators=',:'))";
    let mut shots = 0;
    for replay in matches_of(SURVEYOR.as_bytes(), "sitter") {
        let (map, frames) = (map_of(&replay), frames(&replay));
        let poses = |frame: &Frame| frame.tanks.map(|tank| [tank.x, tank.y, tank.gun]);
        let walls = Vec::from_iter(map.walls.iter().map(|cell| cell.column_and_row()));
        let beacons = Vec::from_iter(
            map.beacons.iter().map(|beacon| (beacon.cell.column_and_row(), beacon.value)),
        );
        let given = json!([walls, beacons, replay.rules.tank.beacon_ticks, poses(&frames[0])]);
        let ran = python(repo("sdk/python"), &["-c", practise, &given.to_string(), SURVEYOR]);

        let fired = Vec::from_iter(
            frames.iter().filter(|frame| frame.tanks[1].shot.is_some()).map(|frame| frame.tick),
        );
        let result = json!([poses(&frames[1_000])[1], fired, replay.outcome.scores.unwrap()[1]]);
        let log = replay.log.iter().map(|line| line.text.clone());
        assert_eq!(
            Vec::from_iter(ran.stdout.lines()),
            Vec::from_iter(log.chain([result.to_string()]))
        );
        shots += fired.len();
    }
    assert!(shots >= 10, "only {shots} shots");
}

#[test]
fn the_examples_in_its_documentation_hold() {
    if has_own_python("the Python SDK's documentation") {
        let modules = tank_sdk::PYTHON_FILES.iter().filter(|(_, text)| text.contains(">>> "));
        let modules =
            Vec::from_iter(modules.map(|(path, _)| path.trim_end_matches(".py").replace('/', ".")));
        let code = format!(
            "import doctest, importlib\nfor name in {modules:?}:\n    \
            result = doctest.testmod(importlib.import_module(name))\n    \
            assert result.attempted and not result.failed, name"
        );
        python(repo("sdk/python"), &["-c", &code]);
        assert!(modules.len() >= Game::ALL.len());
    }
}

#[test]
fn a_project_can_get_every_file_of_it() {
    let root = repo("sdk/python");
    let found = Game::ALL.into_iter().flat_map(|game| root.join(game.name()).read_dir().unwrap());
    let found = found.map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    let listed = tank_sdk::PYTHON_FILES.iter().map(|(path, _)| root.join(path));
    assert_eq!(BTreeSet::from_iter(found), listed.collect(), "see sdk/src/source.rs");
}

#[test]
fn the_python_seeker_stands_on_the_same_step_as_the_built_in_one() {
    needs_python!();
    let scratch = Scratch::new();
    scratch.write("seeker.py", std::fs::read(repo("sdk/python/examples/seeker.py")).unwrap());
    let compare =
        |other| scratch.run(&format!("compare seeker.py {other} --preset beacons --seed 1"));
    compare("wanderer").exits(0).says("Better");
    compare("pathfinder").says("Worse");
    scratch.run("check seeker.py --preset beacons").exits(0).says("overruns: 0");
}
