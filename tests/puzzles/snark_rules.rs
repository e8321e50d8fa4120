//! The rules of Snark, without a sandbox.

use std::collections::{HashMap, HashSet};

use tank_games::snark::{Cell, Hint, Hunt, PerfectPlay, Region, ShotError, perfect_play};
use tank_games::{Ending, Seed, SnarkRules};

fn hunt_for(x: u32, y: u32) -> Hunt {
    Hunt::new(&SnarkRules::default(), Cell { x, y })
}

fn rules(grid_size: u32, shots: u32) -> SnarkRules {
    SnarkRules { grid_size, shots, ..SnarkRules::default() }
}

#[test]
fn each_compass_hint_has_its_direction_number_and_name() {
    // Off the exact diagonals, since any cell in the quadrant counts.
    let compass = [
        ((4, 4), 0, "hit"),
        ((4, 9), 1, "N"),
        ((5, 9), 2, "NE"),
        ((5, 4), 3, "E"),
        ((9, 3), 4, "SE"),
        ((4, 3), 5, "S"),
        ((0, 3), 6, "SW"),
        ((0, 4), 7, "W"),
        ((3, 7), 8, "NW"),
    ];
    for ((x, y), number, name) in compass {
        let hint = hunt_for(x, y).shoot(4, 4).unwrap().unwrap();
        assert_eq!((hint as i32, serde_json::json!(hint)), (number, name.into()), "at {x}, {y}");
    }
}

#[test]
fn the_last_shot_kills_or_loses() {
    for (last, result) in [(7, (Some(0), Ending::Kill)), (8, (None, Ending::OutOfShots))] {
        let mut hunt = hunt_for(3, 7);
        for _ in 0..4 {
            hunt.shoot(0, 0).unwrap();
        }
        assert_eq!((hunt.result(), hunt.shots_left()), (None, 1));
        hunt.shoot(3, last).unwrap();
        assert_eq!(hunt.result(), Some(result));
    }
}

#[test]
fn minus_one_gives_up_whatever_the_other_number() {
    for (x, y) in [(-1, 3), (3, -1), (-1, -1), (-1, 99), (-5, -1)] {
        let mut hunt = hunt_for(3, 7);
        assert_eq!(hunt.shoot(x, y), Ok(None));
        assert_eq!((hunt.result(), hunt.shots_fired()), (Some((None, Ending::GaveUp)), 0));
    }
}

#[test]
fn a_shot_off_the_grid_changes_nothing() {
    let mut hunt = hunt_for(3, 7);
    for (x, y) in [(10, 0), (0, 10), (-2, 0), (0, i64::MIN), (3 + (1 << 32), 7)] {
        assert_eq!(hunt.shoot(x, y), Err(ShotError::OffGrid { x, y, last: 9 }));
    }
    assert_eq!((hunt.result(), hunt.shots_left()), (None, 5));
}

#[test]
fn nothing_after_the_end_changes_the_result() {
    let mut hunt = hunt_for(3, 7);
    hunt.shoot(3, 7).unwrap();
    assert_eq!(hunt.shoot(-1, -1), Err(ShotError::Over));
    hunt.give_up();
    hunt.fault();
    assert_eq!((hunt.result(), hunt.shots_fired()), (Some((Some(0), Ending::Kill)), 1));
}

#[test]
fn a_series_goes_along_the_rows_and_seeds_reach_every_cell() {
    assert_eq!(Cell::of_hunt(73, 10), Cell { x: 3, y: 7 });
    let cells: HashSet<Cell> =
        (0..1_000).map(|k| Cell::of_seed(&Seed::new(k.to_string()), 7)).collect();
    assert_eq!(cells, (0..49).map(|k| Cell::of_hunt(k, 7)).collect());
}

#[test]
fn the_possible_region_is_the_cells_that_fit_every_hint() {
    let grid = || (0..100).map(|k| Cell::of_hunt(k, 10));
    for snark in grid() {
        let mut hunt = hunt_for(snark.x, snark.y);
        for (x, y) in [(4, 4), (7, 1), (0, 9), (9, 0), (2, 6)] {
            hunt.shoot(x, y).ok();
        }
        let mut fitting: Vec<Cell> = grid().collect();
        for shot in hunt.record().shots() {
            fitting.retain(|&cell| Hint::of(Cell { x: shot.x, y: shot.y }, cell) == shot.hint);
            let (low, high) = (fitting[0], fitting[fitting.len() - 1]);
            assert_eq!(shot.possible, Region { x: [low.x, high.x], y: [low.y, high.y] });
            assert_eq!(shot.possible.cells() as usize, fitting.len());
        }
    }
}

#[test]
fn perfect_play_has_the_published_figures() {
    assert_eq!(perfect_play(&SnarkRules::default()), PerfectPlay { kills: 100, shots: 341 });
    assert_eq!(perfect_play(&rules(40, 5)).kills, 961);
    assert_eq!(perfect_play(&rules(100, 10_000)), perfect_play(&rules(100, 7)));
}

/// Kills, and shots negated so that larger is better, by trying every shot in a rectangle.
fn search(size: [u32; 3], known: &mut HashMap<[u32; 3], (i64, i64)>) -> (i64, i64) {
    let [width, height, shots] = size;
    if size.contains(&0) {
        return (0, 0);
    }
    if let Some(&best) = known.get(&size) {
        return best;
    }
    let mut best = (0, 0);
    for (x, y) in (0..width * height).map(|k| (k % width, k / width)) {
        let (columns, rows) = ([x, 1, width - x - 1], [y, 1, height - y - 1]);
        let mut total = (1, -1);
        for part in (0..9).filter(|&part| part != 4) {
            let (kills, spent) = search([columns[part % 3], rows[part / 3], shots - 1], known);
            total = (total.0 + kills, total.1 + spent - kills);
        }
        best = best.max(total);
    }
    *known.entry(size).or_insert(best)
}

#[test]
fn no_strategy_beats_perfect_play_and_one_equals_it() {
    let mut known = HashMap::new();
    for size in 1..=11 {
        for shots in 1..=5 {
            let best = perfect_play(&rules(size, shots));
            let found = search([size, size, shots], &mut known);
            assert_eq!(found, (best.kills.into(), -i64::from(best.shots)), "{size}, {shots}");
        }
    }
}
