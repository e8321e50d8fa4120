//! Where the walls and the beacons are, and how that is drawn from a seed.

use serde::{Deserialize, Serialize};

use super::{CELLS, Cell, Cells, TankRules};
use crate::Rng;

pub const BEACON_MAX: i32 = 9;

/// Both lists go row by row. The classic game's are empty.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Map {
    #[serde(deserialize_with = "crate::bounded::short_list")]
    pub walls: Vec<Cell>,
    #[serde(deserialize_with = "crate::bounded::short_list")]
    pub beacons: Vec<Beacon>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Beacon {
    pub cell: Cell,
    pub value: i32,
}

impl Map {
    /// It keeps the cells of `starts` free.
    pub(super) fn draw(rules: &TankRules, starts: [Cell; 2], rng: &mut Rng) -> Map {
        let mut walls = Cells::default();
        let is_kept = |&cell: &Cell| {
            let is_kept = !starts.contains(&cell) && walls.with(cell).leaves_the_rest_joined();
            walls = if is_kept { walls.with(cell) } else { walls };
            is_kept
        };
        let mut wall_list: Vec<Cell> =
            shuffled(rng).into_iter().filter(is_kept).take(rules.walls as usize).collect();
        wall_list.sort();

        let is_free = |cell: &Cell| !starts.contains(cell) && !walls.contains(*cell);
        let places = shuffled(rng).into_iter().filter(is_free).take(rules.beacons as usize);
        let mut beacons: Vec<Beacon> = places
            .map(|cell| Beacon { cell, value: rng.between(rules.beacon_min, BEACON_MAX) })
            .collect();
        beacons.sort_by_key(|beacon| beacon.cell);
        Map { walls: wall_list, beacons }
    }

    pub fn is_empty(&self) -> bool {
        self.walls.is_empty() && self.beacons.is_empty()
    }

    pub fn wall_set(&self) -> Cells {
        self.walls.iter().copied().collect()
    }

    pub(super) fn validate(&self) -> Result<(), String> {
        let walls = self.wall_set();
        let is_sound = |beacon: &Beacon| {
            !walls.contains(beacon.cell) && (-BEACON_MAX..=BEACON_MAX).contains(&beacon.value)
        };
        let is_valid = self.walls.is_sorted_by(|a, b| a < b)
            && self.beacons.is_sorted_by(|a, b| a.cell < b.cell)
            && self.beacons.iter().all(is_sound);
        if is_valid { Ok(()) } else { Err("a wall or a beacon is out of place".into()) }
    }
}

fn shuffled(rng: &mut Rng) -> [Cell; CELLS] {
    let mut cells = Cell::all();
    for last in (1..CELLS).rev() {
        cells.swap(last, rng.below(last as u64 + 1) as usize);
    }
    cells
}
