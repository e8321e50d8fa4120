//! Each SDK's calls for the beacons rules, and its own copy of them, against the host.

use tank_arena::MatchSpec;
use tank_core::bots::load_builtin;
use tank_games::tank::{Cell, Frame, Map, Tank};
use tank_games::{Game, Play, Replay, Seed};
use tank_harness::project::Language;
use tank_sdk::beacons::{self as sdk, Point, Pose, PracticeMap, Walls};

use super::can_build;
use super::sdks::build;
use crate::support::arena;
use crate::tank::{beacons_rules, frames};

#[path = "bots/beacons.rs"]
mod surveyor;

/// The bot is in seat 1.
pub(super) fn matches_of(wasm: &[u8], opponent: &str) -> Vec<Replay> {
    let mut rules = beacons_rules(1_000);
    (rules.tank.beacon_min, rules.tank.beacon_ticks, rules.tank.fuel) = (-9, 70, 10_000_000);
    let arena = arena(rules);
    let bots = [
        load_builtin(&arena, Game::Tank, opponent).unwrap(),
        super::load(&arena, Game::Tank, wasm),
    ];
    let play = |number| {
        let (seed, bots) = (&Seed::new("sdks").series(number), &[&bots[0], &bots[1]]);
        arena.record(MatchSpec { game: Game::Tank, seed, bots, snark_at: None }).unwrap()
    };
    (0..8).map(play).collect()
}

pub(super) fn map_of(replay: &Replay) -> &Map {
    let Play::Tank(record) = &replay.play else { panic!("not a duel") };
    &record.map
}

fn sdk_cell(cell: Cell) -> sdk::Cell {
    let [column, row] = cell.column_and_row();
    sdk::Cell::new(column, row)
}

fn sdk_walls(map: &Map) -> Walls {
    map.walls.iter().copied().map(sdk_cell).collect()
}

/// What the bot must log in the tick after `frame`.
fn expected(map: &Map, frame: &Frame) -> [i32; 13] {
    let (now, walls, [enemy, own]) = (frame.tick as i32 + 1, map.wall_set(), frame.tanks);
    let asked = Cell::new(now % 12 - 1, now / 12 % 10 - 1);
    let beacon = map
        .beacons
        .iter()
        .find(|beacon| Some(beacon.cell) == asked && frame.beacons.contains(beacon.cell));
    let moved = own.pose().moved(now as u8 % 4, walls);
    let (dx, dy) = [(0, -50), (50, 0), (0, 50), (-50, 0)][now as usize % 4];
    let point = |tank: Tank| Point::new(tank.x, tank.y);
    [
        own.score.unwrap(),
        enemy.score.unwrap(),
        own.reloading.unwrap() as i32,
        enemy.reloading.unwrap() as i32,
        asked.is_none_or(|cell| walls.contains(cell)).into(),
        beacon.map_or(0, |beacon| beacon.value),
        moved.x,
        moved.y,
        own.x / 50 * 50 + 25 + dx,
        own.y / 50 * 50 + 25 + dy,
        walls.hide(own.pose(), enemy.pose()).into(),
        own.pose().sees_past(walls, enemy.pose()).into(),
        sdk_walls(map).direction_to(point(own.pose()), point(enemy.pose())) as i32,
    ]
}

pub(super) fn assert_agrees_with_the_host(wasm: &[u8]) {
    let mut varies = [false; 13];
    for replay in matches_of(wasm, "seeker") {
        assert_eq!((replay.log.len(), &replay.outcome.faults), (1_000, &vec![]));
        let frames = frames(&replay);
        let first = expected(map_of(&replay), &frames[0]);
        for (line, frame) in replay.log.iter().zip(&frames) {
            let expected = expected(map_of(&replay), frame);
            assert_eq!(
                line.text,
                expected.map(|value| value.to_string()).join(" "),
                "tick {}",
                line.tick
            );
            (0..13).for_each(|at| varies[at] |= expected[at] != first[at]);
        }
    }
    assert_eq!(varies, [true; 13]);
}

#[test]
fn the_rust_sdk_and_its_practice_agree_with_the_host() {
    if !can_build(Language::Rust, "the Rust SDK for beacons") {
        return;
    }
    let wasm = build(Language::Rust, include_str!("bots/beacons.rs"));
    assert_agrees_with_the_host(&wasm);

    let mut shots = 0;
    for replay in matches_of(&wasm, "sitter") {
        let (map, frames, mut practice) = (map_of(&replay), frames(&replay), PracticeMap::new(""));
        (practice.walls, practice.beacon_ticks) = (sdk_walls(map), replay.rules.tank.beacon_ticks);
        practice.beacons =
            map.beacons.iter().map(|beacon| (sdk_cell(beacon.cell), beacon.value)).collect();
        let poses = |frame: &Frame| frame.tanks.map(|tank| Pose::new(tank.x, tank.y, tank.gun));
        let [enemy, start] = poses(&frames[0]);
        let result = sdk::practice_on(&practice, &mut surveyor::Surveyor, start, enemy, 1_000);
        let fired =
            frames.iter().filter(|frame| frame.tanks[1].shot.is_some()).map(|frame| frame.tick);
        assert_eq!(result.shots, Vec::from_iter(fired));
        assert_eq!(
            (result.pose, result.score),
            (poses(&frames[1_000])[1], replay.outcome.scores.unwrap()[1])
        );
        shots += result.shots.len();
    }
    assert!(shots >= 10, "only {shots} shots");
}
