//! The committed example bots are fresh, and play as well as docs/students/matches.md says.

mod released;
mod rust_sdk;

use std::collections::BTreeSet;

use rayon::prelude::*;
use tank_arena::{Arena, Bot, MatchSpec, sha256_hex};
use tank_bots::BUILTINS;
use tank_games::atlas::{Action, Status};
use tank_games::snark::{Cell, perfect_play};
use tank_games::{Ending, Game, Outcome, Play, Rules, Seed, SnarkRules, TankRules};

use crate::support::{arena, repo};
use crate::tank::beacons_rules;

const FULL_SERIES: u64 = 4_000;

fn builtin(arena: &Arena, game: Game, name: &str) -> Bot {
    tank_core::bots::load_builtin(arena, game, name).unwrap()
}

/// The paths of the files under `folder`, from the repository's root and with `/` between parts.
fn files_under(folder: &str) -> BTreeSet<String> {
    let entries = walkdir::WalkDir::new(repo(folder)).into_iter().map(Result::unwrap);
    entries
        .filter(|entry| entry.file_type().is_file())
        .map(|entry| entry.path().strip_prefix(repo("")).unwrap().to_str().unwrap().into())
        .map(|path: String| path.replace('\\', "/"))
        .collect()
}

fn current_bot_files() -> BTreeSet<String> {
    &(&files_under("bots") - &files_under("bots/released")) | &files_under("tournaments/beacons")
}

/// Percentages, from the first bot's side.
#[derive(Debug)]
struct Series {
    wins: f64,
    score: f64,
}

/// Each seed is played from both seats. An example must never fault or overrun.
fn series(arena: &Arena, game: Game, names: [&str; 2], matches: u64) -> Series {
    let bots = names.map(|name| builtin(arena, game, name));
    let play = |k: u64| {
        let seat = (k % 2) as usize;
        let seed = &Seed::new("examples").series(k / 2);
        let bots = &[&bots[seat], &bots[1 - seat]];
        let outcome = arena.play(MatchSpec { game, seed, bots, snark_at: None }).unwrap();
        let clean = outcome.faults.is_empty() && outcome.overruns == [0, 0];
        assert!(clean, "{names:?}, match {k} with seed {seed}: {outcome:?}");
        outcome.winner.map(|winner| winner == seat)
    };
    let won: Vec<_> = arena.in_parallel(|| (0..matches).into_par_iter().map(play).collect());
    let percent = |of| won.iter().filter(|&&won| won == of).count() as f64 * 100.0 / matches as f64;
    Series { wins: percent(Some(true)), score: percent(Some(true)) + percent(None) / 2.0 }
}

/// One hunt for each cell.
fn hunts(rules: &SnarkRules, name: &str) -> Vec<Outcome> {
    let arena = arena(Rules { snark: rules.clone(), ..Rules::default() });
    let (seed, bots) = (&Seed::new("examples"), &[&builtin(&arena, Game::Snark, name)]);
    let hunt = |k| {
        let snark_at = Some(Cell::of_hunt(k, rules.grid_size));
        let outcome = arena.play(MatchSpec { game: Game::Snark, seed, bots, snark_at }).unwrap();
        assert_eq!(outcome.faults, [], "{name}, hunt {k}");
        outcome
    };
    (0..rules.grid_size.pow(2)).map(hunt).collect()
}

fn kills_and_shots(rules: &SnarkRules, name: &str) -> (u32, u32) {
    let kills = hunts(rules, name).into_iter().filter(|hunt| hunt.ending == Ending::Kill);
    kills.fold((0, 0), |(kills, shots), hunt| (kills + 1, shots + hunt.ticks))
}

#[test]
fn the_committed_wasm_is_fresh() {
    let is_hashed = |path: &&String| {
        let is_source = path.ends_with(".rs")
            && !path.starts_with("bots/src/")
            && !path.starts_with("sdk/src/source");
        is_source || path.ends_with(".wasm")
    };
    let line = |path: &String| {
        let mut bytes = std::fs::read(repo(path)).unwrap();
        if path.ends_with(".rs") {
            bytes.retain(|&byte| byte != b'\r');
        }
        format!("{}  {path}", sha256_hex(&bytes))
    };
    let files = &current_bot_files() | &files_under("sdk/src");
    let found: BTreeSet<_> = files.iter().filter(is_hashed).map(line).collect();
    let listed = include_str!("../bots/hashes.txt").lines().map(String::from).collect();
    let changed: BTreeSet<_> =
        found.symmetric_difference(&listed).filter_map(|line| line.split("  ").nth(1)).collect();
    assert!(changed.is_empty(), "{changed:?} changed since the bots were built; run bots/build.sh");
}

#[test]
fn every_wasm_file_is_built_in_and_plays_its_game_alone() {
    let arena = arena(Rules::default());
    let mut paths = BTreeSet::new();
    for bot in BUILTINS {
        let game: Game = bot.game.parse().unwrap();
        assert_eq!(builtin(&arena, game, bot.name).games(), [game], "{}", bot.name);
        assert_eq!(
            tank_core::bots::builtins(game).filter(|other| other.name == bot.name).count(),
            1
        );
        let path = format!("{}/{}.wasm", bot.folder, bot.name);
        assert!(std::fs::read(repo(&path)).unwrap() == bot.wasm, "{path} is not the one built in");
        paths.insert(path);
    }
    let on_disk = current_bot_files().into_iter().filter(|path| path.ends_with(".wasm"));
    assert_eq!(paths, on_disk.collect());
}

#[test]
fn a_bot_imports_only_what_it_uses() {
    let spinner = builtin(&arena(Rules::default()), Game::Tank, "spinner");
    let imports: BTreeSet<_> = spinner.imports().iter().map(|import| import.name).collect();
    assert_eq!(imports, ["fire", "panic", "rotateTurret"].into());
}

#[test]
fn win_rates_against_the_random_tank_are_the_known_ones() {
    let arena = arena(Rules::default());
    for (name, known) in [("random", 48.0), ("spinner", 61.0), ("tracker", 94.0), ("sitter", 0.0)] {
        let Series { wins, .. } = series(&arena, Game::Tank, [name, "random"], FULL_SERIES);
        assert!((wins - known).abs() <= 3.0, "{name} wins {wins}%, not about {known}%");
    }
}

#[test]
fn the_champion_beats_every_other_tank() {
    let arena = arena(Rules::default());
    let classic = BUILTINS.iter().filter(|bot| bot.game == "tank" && !bot.is_for_beacons());
    for other in classic.filter(|bot| bot.name != "champion") {
        let Series { score, .. } =
            series(&arena, Game::Tank, ["champion", other.name], FULL_SERIES);
        let enough = if other.name == "kiter" { score >= 55.0 } else { score > 50.0 };
        assert!(enough, "the champion scores {score}% against {}", other.name);
    }
}

/// A quick look. `cargo bench --bench ladder` holds the steps to their figures.
#[test]
fn each_step_of_the_beacons_ladder_beats_the_one_below() {
    let (arena, mut below) = (arena(beacons_rules(1_000)), "random");
    for bot in BUILTINS.iter().filter(|bot| bot.is_for_beacons()) {
        let Series { score, .. } = series(&arena, Game::Tank, [bot.name, below], 80);
        assert!(score >= 55.0, "{} scores {score}% against {below}", bot.name);
        below = bot.name;
    }
    assert_eq!(below, "planner");
}

#[test]
fn every_example_tank_plays_legally_under_odd_settings() {
    let preset = beacons_rules(400).tank;
    let settings = [
        TankRules { max_ticks: 400, ..TankRules::default() },
        TankRules { walls: 0, beacons: 50, beacon_min: -9, beacon_ticks: 1_000, ..preset.clone() },
        TankRules { walls: 30, beacons: 48, beacon_ticks: 50, reload_ticks: 200, ..preset.clone() },
        TankRules { walls: 30, beacons: 0, hit_score: 0, reload_ticks: 0, ..preset.clone() },
        TankRules { beacons: 1, beacon_min: -9, reload_ticks: 0, ..preset },
    ];
    for tank in settings {
        let arena = arena(Rules { tank, ..Rules::default() });
        for bot in tank_core::bots::builtins(Game::Tank) {
            series(&arena, Game::Tank, [bot.name, "wanderer"], 4);
        }
    }
}

#[test]
fn the_halver_is_perfect() {
    let rules = |grid_size, shots| SnarkRules { grid_size, shots, ..SnarkRules::default() };
    assert_eq!(kills_and_shots(&SnarkRules::default(), "halver"), (100, 341));
    assert_eq!(kills_and_shots(&rules(40, 5), "halver").0, 961);
    for rules in [rules(1, 1), rules(16, 4), rules(21, 9)] {
        let perfect = perfect_play(&rules);
        assert_eq!(kills_and_shots(&rules, "halver"), (perfect.kills, perfect.shots), "{rules:?}");
    }
}

#[test]
fn the_simple_hunters_fall_short() {
    // Four steps from (5, 5) reach all but the first row and the first column.
    assert_eq!(kills_and_shots(&SnarkRules::default(), "stepper").0, 81);
    assert!((1..=5).contains(&kills_and_shots(&SnarkRules::default(), "guesser").0));
}

#[test]
fn the_strategist_beats_greedy_which_beats_random() {
    let arena = arena(Rules::default());
    for (names, least) in [(["strategist", "greedy"], 65.0), (["greedy", "random"], 75.0)] {
        let Series { score, .. } = series(&arena, Game::Atlas, names, 200);
        assert!(score >= least, "{names:?}: {score}%");
    }
}

#[test]
fn only_the_forgetful_bot_is_locked_out() {
    let arena = arena(Rules::default());
    let forgetful = builtin(&arena, Game::Atlas, "forgetful");
    for name in ["random", "greedy", "strategist"] {
        let bots = &[&builtin(&arena, Game::Atlas, name), &forgetful];
        let seed = &Seed::new("examples");
        let fixture = MatchSpec { game: Game::Atlas, seed, bots, snark_at: None };
        let Play::Atlas(record) = arena.record(fixture).unwrap().play else { unreachable!() };
        let turns = record.turns();
        let failed = record.actions.iter().map(|action| matches!(action, Action::Fail(_)));
        let failures: Vec<_> = turns.iter().zip(failed).filter(|(_, failed)| *failed).collect();
        assert!(failures.iter().all(|(turn, _)| turn.seat == 1), "{name} failed a turn");
        assert_eq!(failures[0].0.statuses, [Status::Playing, Status::LockedOut], "against {name}");
    }
}
