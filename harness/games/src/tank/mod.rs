//! The tank duel. A [`Duel`] hands each seat a [`Turn`] to act on, and judges the two together.

mod duel;
mod judge;
mod packed;
mod record;
mod sight;
mod turn;

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

pub use duel::{Duel, ShotResult};
pub use record::{Drawing, Frame, FuelUse, Record, Shape, Shot, TankFrame, Track};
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
    #[inline]
    fn moved(self, direction: u8) -> Tank {
        static STEPS: [(i32, i32); 4] = [(0, -1), (1, 0), (0, 1), (-1, 0)];
        let (dx, dy) = STEPS[usize::from(direction)];
        Tank {
            x: (self.x + dx * MOVE_PIXELS).clamp(*X_BOUNDS.start(), *X_BOUNDS.end()),
            y: (self.y + dy * MOVE_PIXELS).clamp(*Y_BOUNDS.start(), *Y_BOUNDS.end()),
            gun: self.gun,
        }
    }

    #[inline]
    fn turned(self, rotation: i8) -> Tank {
        let gun = (self.gun + 360 + i32::from(rotation) * TURN_DEGREES) as u32 % 360;
        Tank { gun: gun as i32, ..self }
    }

    fn after(self, step: Step) -> Tank {
        step.direction.map_or(self, |direction| self.moved(direction)).turned(step.rotation)
    }

    fn is_on_field(self) -> bool {
        X_BOUNDS.contains(&self.x) && Y_BOUNDS.contains(&self.y) && (0..360).contains(&self.gun)
    }
}
