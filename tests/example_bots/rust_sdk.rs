//! The Rust SDK against the real host, and as a copy in a student's project.

use std::collections::BTreeSet;
use std::fs;
use std::process::Command;

use tank_arena::{Arena, Bot, MatchSpec};
use tank_games::snark::Cell;
use tank_games::tank::{self, Shape};
use tank_games::{Game, Play, Replay, Rules, Seed, SnarkRules};
use tank_sdk::tank::{self as sdk, Point, Pose};

use super::{builtin, files_under};
use crate::support::{arena, has, has_rust_target};

#[path = "../fixtures/sdk/tour.rs"]
mod tour;

const TOUR: &str = include_str!("../fixtures/sdk/tour.rs");

fn tour_arena() -> Arena {
    let mut rules =
        Rules { snark: SnarkRules { shots: 9, ..Default::default() }, ..Rules::default() };
    // A debug build formats its log lines slowly, and an overrun would shift the ticks.
    rules.tank.fuel = 10_000_000;
    arena(rules)
}

fn record(arena: &Arena, game: Game, bots: &[&Bot]) -> Replay {
    let snark_at = (game == Game::Snark).then_some(Cell { x: 5, y: 5 });
    arena.record(MatchSpec { game, seed: &Seed::new("tour"), bots, snark_at }).unwrap()
}

fn log_of(replay: &Replay, seat: usize) -> Vec<&str> {
    replay.log.iter().filter(|line| line.seat == seat).map(|line| line.text.as_str()).collect()
}

#[track_caller]
fn assert_panicked(replay: &Replay, tick: u32, code: &str, message: &str) {
    let line = TOUR.lines().position(|line| line.contains(code)).unwrap() + 1;
    let [fault] = &replay.outcome.faults[..] else { panic!("{:?}", replay.outcome) };
    let text = fault.message.replace('\\', "/");
    assert!(text.contains(&format!("src/lib.rs:{line}:")) && text.ends_with(message), "{text}");
    assert_eq!(fault.tick, tick);
}

fn check_tank(arena: &Arena, tour: &Bot) {
    let replay = record(arena, Game::Tank, &[&builtin(arena, Game::Tank, "sitter"), tour]);
    assert_panicked(&replay, 6, "panic!(", "the tour ends in tick 6");

    let Play::Tank(record) = &replay.play else { unreachable!() };
    let [enemy, own] = record.tracks.each_ref().map(|track| track.start);
    let own_line = format!("Blue ({}, {}) 90", own.x, own.y);
    let enemy_line = format!("({}, {}) 90 false", enemy.x, enemy.y);
    let rest = ["true false 0", "false false", "5", "1"];
    assert_eq!(log_of(&replay, 1), [&[&*own_line, &*enemy_line][..], &rest].concat());

    let drawn = record.tracks[1].drawings.iter().map(|mark| (mark.shape.clone(), mark.color));
    let label = Shape::Label(8, 9, "héllo".into());
    let shapes = [
        (Shape::Line(1, 2, 3, 4), 0x010203),
        (Shape::Circle(5, 6, 7), 0xe5484d),
        (label, 0x339af0),
    ];
    assert_eq!(drawn.collect::<Vec<_>>(), shapes);

    let [start, enemy] = [own, enemy].map(|tank| Pose::new(tank.x, tank.y, tank.gun));
    for frame in &record.frames(&replay)[..=5] {
        let practised = sdk::practice(&mut tour::Tour::default(), start, enemy, frame.tick);
        let real = frame.tanks[1];
        assert_eq!(practised.pose, Pose::new(real.x, real.y, real.gun), "tick {}", frame.tick);
    }
}

fn check_snark(arena: &Arena, tour: &Bot) {
    let replay = record(arena, Game::Snark, &[tour]);
    let hints =
        "9 North, 8 NorthEast, 7 East, 6 SouthEast, 5 South, 4 SouthWest, 3 West, 2 NorthWest";
    assert_eq!(log_of(&replay, 0).join(", "), hints);
    let message = "the shot at (10, 0) is off the grid: x and y go from 0 to 9";
    assert_panicked(&replay, 9, "swamp.grid_size()", message);
}

fn check_atlas(arena: &Arena, tour: &Bot) {
    let replay = record(arena, Game::Atlas, &[&builtin(arena, Game::Atlas, "greedy"), tour]);
    let Play::Atlas(record) = &replay.play else { unreachable!() };
    let turns = record.turns();
    let actions: Vec<_> = turns.iter().map(|turn| turn.action).collect();
    assert_eq!(actions, ["add", "add", "add", "declare"]);
    let expected = [
        format!("1 0 {} Playing", turns[0].points),
        format!("{} {}", turns[1].place.unwrap(), turns[1].points),
        format!("1 {} {} Playing", turns[1].points, turns[2].scores[0]),
    ];
    assert_eq!(log_of(&replay, 1), expected);
}

fn check_tour(wasm: Vec<u8>) {
    let arena = tour_arena();
    let tour = arena.load("tour", wasm).unwrap();
    check_tank(&arena, &tour);
    check_snark(&arena, &tour);
    check_atlas(&arena, &tour);
}

#[test]
fn a_bot_of_the_first_sdk_plays_and_its_panics_have_file_line_and_tick() {
    check_tour(include_bytes!("../fixtures/sdk/tour-0.1.wasm").to_vec());
}

/// Builds the tour in a new project, from nothing but `FILES`.
fn build_tour(edition: &str, target: &str, profile: &str) -> Vec<u8> {
    let project = tempfile::tempdir().unwrap();
    let manifest = format!(
        "[package]\nname = 'tour'\nedition = '{edition}'\n[lib]\ncrate-type = ['cdylib']\n\
         [dependencies]\ntank-sdk.path = 'sdk'\n[workspace]\n"
    );
    let sdk = tank_sdk::FILES.iter().map(|&(path, text)| (format!("sdk/{path}"), text));
    for (path, text) in sdk.chain([("Cargo.toml".into(), &*manifest), ("src/lib.rs".into(), TOUR)])
    {
        let path = project.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let output = Command::new(env!("CARGO"))
        .args(["build", "--quiet", "--offline", "--target-dir", "target"])
        .args(["--target", target, "--profile", profile])
        .current_dir(&project)
        .output()
        .unwrap();
    let complaints = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && !complaints.contains("warning"), "{complaints}");
    let folder = if profile == "dev" { "debug" } else { profile };
    fs::read(project.path().join(format!("target/{target}/{folder}/tour.wasm"))).unwrap()
}

#[test]
fn a_copy_of_the_sdk_works_for_both_targets_profiles_and_editions() {
    for (target, editions) in
        [("wasm32-unknown-unknown", ["2021", "2024"]), ("wasm32-wasip1", ["2024", "2021"])]
    {
        if has(has_rust_target(target), target, "building a bot with the Rust SDK") {
            check_tour(build_tour(editions[0], target, "dev"));
            check_tour(build_tour(editions[1], target, "release"));
        }
    }
}

#[test]
fn the_copy_has_every_source_file() {
    let copied = tank_sdk::FILES.iter().map(|(path, _)| format!("sdk/{path}"));
    let sources: BTreeSet<_> = copied.filter(|path| path.starts_with("sdk/src/")).collect();
    assert_eq!(sources, files_under("sdk/src"));
}

#[test]
fn sight_agrees_with_the_rules() {
    // The lines along which sight begins or ends are where the two could differ.
    for gun in 0..360 {
        let (real, pose) = (tank::Tank { x: 250, y: 200, gun }, Pose::new(250, 200, gun));
        let (sine, cosine) = pose.gun_vector();
        assert_eq!(cosine / sine, real.gun_slope(), "at {gun} degrees");
        for reach in (-2..=202).map(f64::from) {
            for side in [-10.5, -10.0, -9.5, 0.0, 9.5, 10.0, 10.5] {
                let x = 250 + (reach * sine + side * cosine).round() as i32;
                let y = 200 + (reach * cosine - side * sine).round() as i32;
                let seen = real.sees(tank::Tank { x, y, gun: 0 });
                assert_eq!(pose.sees(Point::new(x, y)), seen, "({x}, {y}) at {gun} degrees");
            }
        }
    }
}

#[test]
fn sizes_agree_with_the_rules() {
    let margin = sdk::WALL_MARGIN;
    assert_eq!(margin..=sdk::FIELD_WIDTH - margin, tank::X_BOUNDS);
    assert_eq!(margin..=sdk::FIELD_HEIGHT - margin, tank::Y_BOUNDS);
    assert_eq!(
        [sdk::MOVE_PIXELS, sdk::TURN_DEGREES, sdk::GUN_LENGTH],
        [tank::MOVE_PIXELS, tank::TURN_DEGREES, tank::GUN_LENGTH]
    );
}
