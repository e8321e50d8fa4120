//! Snark: hunt a hidden cell by compass hints. A [`Hunt`] referees bots and people alike.

mod hunt;
mod judge;
mod perfect;
mod record;

use std::cmp::Ordering::{Equal, Greater, Less};
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Seed, Stream};

pub use hunt::{Hunt, ShotError};
pub use perfect::{PerfectPlay, perfect_play};
pub use record::{Record, Region, Shot};

pub const MAX_GRID_SIZE: u32 = 100;

/// (0, 0) is the bottom left, and north is towards larger `y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Cell {
    pub x: u32,
    pub y: u32,
}

impl Cell {
    /// Where hunt `k` of a series over the whole grid hides the snark.
    pub fn of_hunt(k: u32, grid_size: u32) -> Cell {
        Cell { x: k % grid_size, y: k / grid_size }
    }

    /// Where a seed hides the snark.
    pub fn of_seed(seed: &Seed, grid_size: u32) -> Cell {
        let cells = u64::from(grid_size).pow(2);
        Cell::of_hunt(seed.rng(Stream::Setup).below(cells) as u32, grid_size)
    }

    pub fn is_on_grid(self, grid_size: u32) -> bool {
        self.x < grid_size && self.y < grid_size
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("({}, {})", self.x, self.y))
    }
}

/// Where the snark lies from a shot. The numbers are the ABI's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Hint {
    #[serde(rename = "hit")]
    Hit = 0,
    N = 1,
    NE = 2,
    E = 3,
    SE = 4,
    S = 5,
    SW = 6,
    W = 7,
    NW = 8,
}

impl Hint {
    pub fn of(shot: Cell, snark: Cell) -> Hint {
        match (snark.x.cmp(&shot.x), snark.y.cmp(&shot.y)) {
            (Equal, Equal) => Hint::Hit,
            (Equal, Greater) => Hint::N,
            (Greater, Greater) => Hint::NE,
            (Greater, Equal) => Hint::E,
            (Greater, Less) => Hint::SE,
            (Equal, Less) => Hint::S,
            (Less, Less) => Hint::SW,
            (Less, Equal) => Hint::W,
            (Less, Greater) => Hint::NW,
        }
    }

    pub fn in_words(self) -> &'static str {
        match self {
            Hint::Hit => "hit",
            Hint::N => "north",
            Hint::NE => "north-east",
            Hint::E => "east",
            Hint::SE => "south-east",
            Hint::S => "south",
            Hint::SW => "south-west",
            Hint::W => "west",
            Hint::NW => "north-west",
        }
    }
}
