//! Where the hunter shot, and the hints rebuilt from it.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::{Cell, Hint, MAX_GRID_SIZE};
use crate::play::first_mismatch;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub grid_size: u32,
    pub snark: Cell,
    /// The cells shot at, from shot 1.
    #[serde(deserialize_with = "crate::bounded::list")]
    pub targets: Vec<Cell>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Shot {
    pub x: u32,
    pub y: u32,
    pub hint: Hint,
    /// Where the snark can still be, given this hint and all before it.
    pub possible: Region,
}

/// A rectangle of cells, as the lowest and highest of each coordinate, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Region {
    pub x: [u32; 2],
    pub y: [u32; 2],
}

impl Region {
    pub fn cells(self) -> u32 {
        (self.x[1] - self.x[0] + 1) * (self.y[1] - self.y[0] + 1)
    }
}

fn narrowed([low, high]: [u32; 2], shot: u32, snark: u32) -> [u32; 2] {
    match snark.cmp(&shot) {
        Ordering::Less => [low, high.min(shot - 1)],
        Ordering::Equal => [shot, shot],
        Ordering::Greater => [low.max(shot + 1), high],
    }
}

impl Record {
    pub fn shots(&self) -> Vec<Shot> {
        let side = [0, self.grid_size - 1];
        let mut possible = Region { x: side, y: side };
        let shot_at = |&target: &Cell| {
            possible.x = narrowed(possible.x, target.x, self.snark.x);
            possible.y = narrowed(possible.y, target.y, self.snark.y);
            Shot { x: target.x, y: target.y, hint: Hint::of(target, self.snark), possible }
        };
        self.targets.iter().map(shot_at).collect()
    }

    pub(crate) fn validate(&self, shots: u32) -> Result<(), String> {
        if !(1..=MAX_GRID_SIZE).contains(&self.grid_size) {
            return Err(format!("a grid cannot be {} cells wide", self.grid_size));
        }
        if self.targets.len() != shots as usize {
            return Err(format!("the record does not cover the hunt's {shots} shots"));
        }
        if !self.targets.iter().chain([&self.snark]).all(|cell| cell.is_on_grid(self.grid_size)) {
            return Err("a shot or the snark is off the grid".into());
        }
        if self.targets.iter().rev().skip(1).any(|&target| target == self.snark) {
            return Err("the hunt goes on after a hit".into());
        }
        Ok(())
    }

    pub(crate) fn first_difference(&self, other: &Record) -> Option<u32> {
        if (self.grid_size, self.snark) != (other.grid_size, other.snark) {
            return Some(0);
        }
        first_mismatch(&self.targets, &other.targets).map(|index| index as u32 + 1)
    }
}
