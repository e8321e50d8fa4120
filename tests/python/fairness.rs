//! Python under the beacons rules: its examples, its fuel factor, and where its fuel goes.

use serde_json::Value;

use super::needs_python;
use crate::support::{Scratch, repo};

fn with_examples() -> Scratch {
    let scratch = Scratch::new();
    for (path, text) in tank_sdk::PYTHON_EXAMPLES {
        scratch.write(path, text);
    }
    scratch
}

fn replay_of(scratch: &Scratch, bot: &str, flags: &str) -> Value {
    scratch.run(&format!("match {bot} seeker --seed 1 {flags} --out m.json")).exits(0);
    serde_json::from_str(&scratch.read("m.json")).unwrap()
}

#[test]
fn each_direct_port_plays_the_very_match_of_its_original() {
    needs_python!();
    let scratch = with_examples();
    scratch.write("timekeeper_port.py", include_str!("bots/timekeeper_port.py"));
    for port in ["pathfinder", "appraiser", "timekeeper", "timekeeper_port"] {
        let [own, original] = [&format!("{port}.py"), port.trim_end_matches("_port")].map(|bot| {
            let outcome = replay_of(&scratch, bot, "--preset beacons")["outcome"].take();
            (outcome["scores"].clone(), outcome["overruns"][0].clone())
        });
        assert!(own == original && own.0.is_array() && own.1 == 0, "{port}: {own:?} {original:?}");
    }
}

#[test]
fn the_planner_fits_its_fuel_and_beats_the_step_below() {
    needs_python!();
    let scratch = with_examples();
    scratch.run("check planner.py --preset beacons").exits(0).says("overruns: 0");
    scratch.run("compare planner.py appraiser --preset beacons --seed 1").exits(0).says("Better");
}

#[test]
fn an_unchanged_example_earns_nothing_until_the_instructor_decides() {
    needs_python!();
    let scratch = Scratch::new();
    let listed = tank_sdk::PYTHON_EXAMPLES.len();
    assert_eq!(repo("sdk/python/examples").read_dir().unwrap().count(), listed);
    for (path, text) in tank_sdk::PYTHON_EXAMPLES {
        if ["appraiser.py", "gun.py", "paths.py"].contains(path) {
            scratch.write(&format!("class/S_1_assignsubmission_file/{path}"), text);
        }
    }
    let graded = scratch.run("grade class --preset beacons --matches 2 --seed s --json").json();
    assert_eq!(graded["grades"][0]["status"], "undecided");
}

#[test]
fn the_preset_gives_the_factor_unless_a_file_does() {
    let scratch = Scratch::new();
    scratch.write("preset.toml", "[rules.tank]\npreset = 'beacons'");
    scratch.write("own.toml", "[rules]\npython_fuel_factor = 10\n[rules.tank]\npreset = 'beacons'");
    for (flags, factor) in [
        ("--preset beacons", Some(40)),
        ("--contest preset.toml", Some(40)),
        ("--contest preset.toml --preset classic", None),
        ("--contest own.toml --preset beacons", None),
    ] {
        let rules = &replay_of(&scratch, "sitter", flags)["rules"];
        assert_eq!(rules["python_fuel_factor"].as_u64(), factor, "{flags}");
    }
}

#[test]
fn a_run_goes_on_with_the_factor_that_it_began_with() {
    let scratch = Scratch::new();
    let entries = repo("tournaments/beacons");
    let play = |flags: &str| {
        scratch.run(&format!("tournament {entries:?} --seed s --out run --max-ticks 20 {flags}"))
    };
    scratch.write("preset.toml", "[rules.tank]\npreset = 'beacons'");
    scratch.write("old.toml", "[rules]\npython_fuel_factor = 10\n[rules.tank]\npreset = 'beacons'");
    play("--contest old.toml --matches 2").exits(0);
    play("--contest preset.toml --matches 4").exits(0).says("played already");
    play("--preset beacons --matches 6").exits(0).says("played already");
}

#[test]
fn check_shows_fuel_by_line_in_every_game_without_an_overrun() {
    needs_python!();
    let scratch = Scratch::new();
    scratch.write("work.py", "def heavy():\n    return sum(range(900))\n");
    for (game, entry) in [("tank", "maneuver"), ("snark", "hunt"), ("atlas", "take_turn")] {
        // It works only if it believes that it has the fuel, as a search does.
        let work = format!(
            "if {game}.fuel_left() > 90_000:\n        sum(range(300))\n        work.heavy()"
        );
        scratch.write("bot.py", format!("import {game}, work\ndef {entry}():\n    {work}\n"));
        let ran = scratch.run("check bot.py --profile --max-ticks 40 --json").exits(0).json();
        let places = &ran["checks"][0]["profiles"][0];
        assert_eq!(places[0]["place"], "line 2 of work.py (heavy)", "{game}: {places}");
        assert_eq!(places[1]["place"], format!("line 4 ({entry})"));
        assert!((65..=85).contains(&places[0]["percent"].as_u64().unwrap()), "{game}: {places}");
    }
    scratch.run("check bot.py --profile").says("%  line 2 of work.py (heavy)");
}
