//! The tank duel under the beacons rules. This module has all of [`tank`](crate::tank) as well.
//!
//! The field is a grid of 10 × 8 [`Cell`]s. Some are [`Walls`], which stop moves and shots. Some
//! hold a beacon: the tank that drives over it scores its value, and it comes back later. A hit
//! scores too, and then the gun must reload. The higher score wins.
//!
//! ```
//! use tank_sdk::beacons::*;
//!
//! #[derive(Default)]
//! struct Nibbler;
//!
//! impl TankBot for Nibbler {
//!     fn maneuver(&mut self, tank: &mut Tank) {
//!         let neighbors = tank.cell().neighbors();
//!         if let Some(cell) = neighbors.into_iter().find(|&cell| tank.beacon(cell) > 0) {
//!             tank.drive(tank.walls().direction_to(tank.position(), cell.center()));
//!         }
//!         tank.fire();
//!     }
//! }
//!
//! tank_bot!(Nibbler);
//! ```
//!
//! Under the classic rules all of this works too: there are no walls and no beacons.

mod cell;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod practice;
mod walls;

pub use cell::Cell;
#[cfg(not(target_family = "wasm"))]
pub use practice::{practice_on, PracticeMap};
pub use walls::Walls;

use crate::host::beacons as host;
#[doc(no_inline)]
pub use crate::tank::*;

/// The cells in a row of the grid.
pub const COLUMNS: i32 = 10;
/// The cells in a column of the grid.
pub const ROWS: i32 = 8;
/// All the cells: the length of a list that [`Cell::index`] indexes.
pub const CELLS: usize = (COLUMNS * ROWS) as usize;
/// The side of a cell in pixels.
pub const CELL_PIXELS: i32 = 50;
/// A tank takes a beacon when it ends a tick this close to the cell's centre, on both axes.
pub const BEACON_REACH: i32 = 15;

/// # The beacons rules
///
/// Beacons and scores are as they stood when the tick began.
impl Tank {
    /// The cell that you are in.
    pub fn cell(&self) -> Cell {
        Cell::at(self.position())
    }

    /// Whether `cell` is a wall, or is off the grid.
    #[doc(alias = "wall")]
    pub fn is_wall(&self, cell: Cell) -> bool {
        host::wall(cell.column, cell.row) != 0
    }

    /// All the walls. They never change in a match, and this asks about each cell, so keep it.
    pub fn walls(&self) -> Walls {
        Cell::all().filter(|&cell| self.is_wall(cell)).collect()
    }

    /// The value of the beacon that is in `cell` now, or 0. Some contests have negative ones.
    pub fn beacon(&self, cell: Cell) -> i32 {
        host::beacon(cell.column, cell.row)
    }

    /// How many ticks a beacon stays away after a tank has taken it.
    pub fn beacon_ticks(&self) -> u32 {
        host::beacon_ticks()
    }

    /// Your score.
    pub fn score(&self) -> i32 {
        host::score(self.seat() as i32)
    }

    /// The enemy's score.
    pub fn enemy_score(&self) -> i32 {
        host::score(self.seat().other() as i32)
    }

    /// The ticks in which you still cannot fire, this one included. 0 is a loaded gun.
    pub fn reloading(&self) -> u32 {
        host::reloading(self.seat() as i32)
    }

    /// The same for the enemy.
    pub fn enemy_reloading(&self) -> u32 {
        host::reloading(self.seat().other() as i32)
    }
}
