//! The whole path, new to submit, for every game in every language.

use serde_json::Value;
use tank_core::bots::{BEACONS_STARTER_WASM, starter_wasm};
use tank_games::Game;
use tank_harness::project::Language;

use super::{Student, can_build};
use crate::support::repo;

const REFRESH: &str = "HARNESS_REFRESH_STARTERS";

/// All that happened in a match, less the bots' names and what their compilers cost in fuel.
fn conduct(student: &Student, bot: &str, seed: u32) -> Value {
    student.run(&format!("match {bot} --seed {seed} --out replay.json")).exits(0);
    let mut replay = student.run("replay replay.json --json").exits(0).json();
    let frames = replay.get_mut("frames").and_then(Value::as_array_mut).into_iter().flatten();
    for tank in frames.flat_map(|frame| frame["tanks"].as_array_mut().unwrap()) {
        tank.as_object_mut().unwrap().remove("fuel");
    }
    let keys = ["winner", "faults", "overruns", "frames", "shots", "turns", "log"];
    keys.iter().map(|&key| replay[key].clone()).collect()
}

fn walk_the_path(game: Game, language: Language) {
    if !can_build(language, &format!("the {game} starter in {}", language.title())) {
        return;
    }
    let student = Student::new(game.name(), language);
    let built = student.run("build").exits(0);
    assert!(!built.stderr.to_lowercase().contains("warning"), "{}", built.stderr);
    let (own_file, handed_in) = match language {
        Language::Python => ("bot.py", "../hand in/team-a.py"),
        Language::Java => ("Bot.java", "../hand in/team-a.java"),
        _ => ("my-bot.wasm", "../hand in/team-a.wasm"),
    };
    let wasm = std::fs::read(student.path(own_file)).unwrap();
    if language == Language::C && std::env::var_os(REFRESH).is_some() {
        let committed = format!("harness/core/src/bots/starters/{game}.wasm");
        return std::fs::write(repo(&committed), wasm).unwrap();
    }

    student.write("committed.wasm", starter_wasm(game));
    for seed in 1..=2 {
        assert!(
            conduct(&student, own_file, seed) == conduct(&student, "committed.wasm", seed),
            "the starters differ; if all of them changed, run `{REFRESH}=1 cargo test --workspace starters`"
        );
    }
    let [own, committed] = [own_file, "committed.wasm"]
        .map(|bot| student.run(&format!("grade {bot} --json")).exits(1).json()["grades"][0].take());
    assert!(own["wins"].as_u64().unwrap() > 0, "{own}");
    assert_eq!([&own["wins"], &own["draws"]], [&committed["wins"], &committed["draws"]]);

    std::fs::create_dir(student.path("../hand in")).unwrap();
    let receipt = student.run("submit . --to '../hand in' --name team-a --json").exits(0).json();
    assert_eq!(receipt["games"][0], game.name());
    assert_eq!(std::fs::read(student.path(handed_in)).unwrap(), wasm);
    student.run("grade '../hand in' --matches 2").exits(0).says(" starter: team-a");
}

#[test]
fn in_python() {
    Game::ALL.into_iter().for_each(|game| walk_the_path(game, Language::Python));
}

#[test]
fn in_java() {
    Game::ALL.into_iter().for_each(|game| walk_the_path(game, Language::Java));
}

#[test]
fn in_rust() {
    Game::ALL.into_iter().for_each(|game| walk_the_path(game, Language::Rust));
}

#[test]
fn in_c() {
    Game::ALL.into_iter().for_each(|game| walk_the_path(game, Language::C));
}

#[test]
fn in_cpp() {
    Game::ALL.into_iter().for_each(|game| walk_the_path(game, Language::Cpp));
}

#[test]
fn in_assemblyscript() {
    Game::ALL.into_iter().for_each(|game| walk_the_path(game, Language::Assemblyscript));
}

#[test]
fn the_beacons_starter_plays_alike_in_every_language_and_by_its_own_rules() {
    for language in [
        Language::Python,
        Language::Java,
        Language::Rust,
        Language::C,
        Language::Cpp,
        Language::Assemblyscript,
    ] {
        if !can_build(language, &format!("the beacons starter in {}", language.title())) {
            continue;
        }
        let student = Student::new("tank --preset beacons", language);
        let built = student.run("build").exits(0);
        assert!(!built.stderr.to_lowercase().contains("warning"), "{}", built.stderr);
        if language == Language::C && std::env::var_os(REFRESH).is_some() {
            let committed = repo("harness/core/src/bots/starters/beacons.wasm");
            std::fs::write(committed, student.build()).unwrap();
            continue;
        }
        student.write("committed.wasm", BEACONS_STARTER_WASM);
        for seed in 1..=2 {
            let committed = conduct(&student, "committed.wasm --preset beacons", seed);
            assert!(conduct(&student, ".", seed) == committed, "{language:?}, seed {seed}");
        }
        student.run("grade . --matches 200").exits(1).says("--preset beacons --watch");
        let classic = student.run("match . --preset classic --json").exits(0).json();
        assert_eq!(classic["scores"], Value::Null);
        let extension = language.script().map_or("wasm", |own| own.info().extension);
        student.write(&format!("../class/own.{extension}"), student.build());
        let graded = student.run("grade ../class --preset beacons --matches 2").exits(0);
        graded.says(" starter").says("own");
    }
}

#[test]
fn each_python_starter_passes_its_own_unit_test() {
    if super::has_own_python("the Python starters' tests") {
        for game in ["tank", "snark", "atlas", "tank --preset beacons"] {
            let student = Student::new(game, Language::Python);
            super::python(student.path(""), &["-m", "unittest"]).says("Ran 1 test");
        }
    }
}

#[test]
fn each_rust_starter_passes_its_own_unit_test() {
    for game in Game::ALL {
        Student::new(game.name(), Language::Rust).passes_cargo_test(1);
    }
    Student::new("tank --preset beacons", Language::Rust).passes_cargo_test(1);
}
