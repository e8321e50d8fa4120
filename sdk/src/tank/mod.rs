//! The tank duel: implement [`TankBot`], steer with [`Tank`], and finish with [`tank_bot!`].
//!
//! The field is 500 × 400 pixels, x to the right and y down. Gun angles are in degrees: 0 is
//! down, 90 right, 180 up and 270 left.
//!
//! In each tick a tank has one move, one turret step and one shot, in any order. An action that
//! has been used waits for the next tick. So a bot can do one tick's work and return:
//!
//! ```
//! use tank_sdk::tank::*;
//!
//! #[derive(Default)]
//! struct Patrol {
//!     direction: Direction,
//! }
//!
//! impl TankBot for Patrol {
//!     fn maneuver(&mut self, tank: &mut Tank) {
//!         if tank.tick() % 30 == 0 {
//!             self.direction = self.direction.clockwise();
//!             log!("heading {:?} from {}", self.direction, tank.position());
//!         }
//!         tank.drive(self.direction);
//!         tank.fire();
//!     }
//! }
//!
//! tank_bot!(Patrol);
//! ```
//!
//! Or it can spell out a plan that takes many ticks:
//!
//! ```
//! # use tank_sdk::tank::*;
//! # fn maneuver(tank: &mut Tank) {
//! while !tank.enemy_in_sight() {
//!     tank.rotate_turret(Rotation::Left);
//! }
//! tank.fire();
//! # }
//! ```

mod arctangent;
mod color;
mod controls;
mod geometry;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod practice;

pub use color::Color;
pub use controls::{Seat, Tank};
pub use geometry::{angle_difference, Direction, Point, Pose, Rotation};
#[cfg(not(target_family = "wasm"))]
pub use practice::{practice, Practice};

#[doc(no_inline)]
pub use crate::{log, random, tank_bot};

/// The field's width in pixels.
pub const FIELD_WIDTH: i32 = 500;
/// The field's height in pixels.
pub const FIELD_HEIGHT: i32 = 400;
/// How close a tank's centre can come to a wall, in pixels.
pub const WALL_MARGIN: i32 = 15;
/// The length of one move in pixels.
pub const MOVE_PIXELS: i32 = 4;
/// The size of one turret step in degrees.
pub const TURN_DEGREES: i32 = 2;
/// How far a gun reaches, in pixels.
pub const RANGE: i32 = 200;
/// How far from the line of fire a target's centre may be and still be in sight, in pixels.
pub const AIM_TOLERANCE: i32 = 10;
/// Pixels from the centre of the turret to the tip of the gun.
pub const GUN_LENGTH: i32 = 25;

/// A tank's brain. The fields of your struct last for the whole match.
pub trait TankBot {
    /// Drives the tank. When it returns, it is called again in the next tick.
    #[doc(alias = "manuver", alias = "manoeuvre")]
    fn maneuver(&mut self, tank: &mut Tank);
}

/// Enters a type as this project's tank. Write it once, outside any function.
///
/// The type implements [`TankBot`] and `Default`. Each match makes a new one, in its first tick.
#[macro_export]
macro_rules! tank_bot {
    ($bot:ty $(,)?) => {
        $crate::__export!("maneuver", {
            ::std::thread_local! {
                static __BOT: ::std::cell::RefCell<$bot> = $crate::__private::start();
            }
            __BOT.with($crate::__private::maneuver)
        });
    };
}
