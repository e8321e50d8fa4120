//! The tank duel. A [`Duel`] hands each seat a [`Turn`] to act on, and judges the two together.

mod duel;
mod frames;
mod grid;
mod judge;
mod map;
mod packed;
mod record;
mod rules;
mod scoreboard;
mod sight;
mod start;
mod turn;

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

pub use duel::{Duel, ShotResult};
pub use frames::{Frame, TankFrame};
pub use grid::{CELL_PIXELS, CELLS, COLUMNS, Cell, Cells, ROWS};
pub use map::{BEACON_MAX, Beacon, Map};
pub use record::{Drawing, FuelUse, Record, Shape, Shot, Track};
pub use rules::{Preset, StartGuns, TankKeys, TankRules};
pub use scoreboard::{BeaconValues, Scoreboard, Status};
pub use sight::{AIM_TOLERANCE, RANGE, SINE, SINE_UNIT};
pub use turn::{ActionResult, Step, Turn};

pub const FIELD_WIDTH: i32 = 500;
pub const FIELD_HEIGHT: i32 = 400;
pub const GUN_LENGTH: i32 = 25;
pub const MOVE_PIXELS: i32 = 4;
pub const TURN_DEGREES: i32 = 2;
pub const TICK_MILLIS: u64 = 20;
pub const X_BOUNDS: RangeInclusive<i32> = 15..=485;
pub const Y_BOUNDS: RangeInclusive<i32> = 15..=385;
pub const SEAT_COLOURS: [&str; 2] = ["black", "blue"];

/// Where a tank stands and points. `gun` is in `0..360`: 0 is down, 90 right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tank {
    pub x: i32,
    pub y: i32,
    pub gun: i32,
}

impl Tank {
    /// `direction` is 0 north, 1 east, 2 south or 3 west.
    #[inline]
    pub fn moved(self, direction: u8, walls: Cells) -> Tank {
        if walls.is_empty() {
            self.advanced(direction, MOVE_PIXELS)
        } else {
            self.moved_among(walls, direction)
        }
    }

    /// A wall is far thicker than a move is long, so the furthest free place has a free way to it.
    #[inline(never)]
    fn moved_among(self, walls: Cells, direction: u8) -> Tank {
        let mut places = (1..=MOVE_PIXELS).rev().map(|pixels| self.advanced(direction, pixels));
        places.find(|place| !walls.overlap(place.x, place.y)).unwrap_or(self)
    }

    #[inline]
    fn advanced(self, direction: u8, pixels: i32) -> Tank {
        static STEPS: [(i32, i32); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];
        let (dx, dy) = STEPS[usize::from(direction)];
        Tank {
            x: (self.x + dx * pixels).clamp(*X_BOUNDS.start(), *X_BOUNDS.end()),
            y: (self.y + dy * pixels).clamp(*Y_BOUNDS.start(), *Y_BOUNDS.end()),
            gun: self.gun,
        }
    }

    #[inline]
    fn turned(self, rotation: i8) -> Tank {
        let gun = (self.gun + 360 + i32::from(rotation) * TURN_DEGREES) as u32 % 360;
        Tank { gun: gun as i32, ..self }
    }

    fn after(self, step: Step, walls: Cells) -> Tank {
        step.direction.map_or(self, |direction| self.moved(direction, walls)).turned(step.rotation)
    }

    fn is_on_field(self) -> bool {
        X_BOUNDS.contains(&self.x) && Y_BOUNDS.contains(&self.y) && (0..360).contains(&self.gun)
    }
}

/// A bot may give -1 or 4 to `move`, or 0 to `rotateTurret`, because it wants to do nothing. Any
/// other value that does nothing is a slip, and gets advice.
pub const PLAUSIBLE_DIRECTIONS: RangeInclusive<i32> = -1..=4;
pub const PLAUSIBLE_ROTATIONS: RangeInclusive<i32> = -1..=1;
