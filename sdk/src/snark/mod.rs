//! The Snark hunt: write a function that takes a [`Swamp`], and finish with [`snark_bot!`].
//!
//! The snark hides in one cell of a square grid. `(0, 0)` is the bottom left, and north is towards
//! larger y. Every miss tells you which way it lies.
//!
//! ```
//! use tank_sdk::snark::*;
//!
//! fn hunt(swamp: &mut Swamp) {
//!     let (mut x, mut y) = (0, 0);
//!     while swamp.shots_left() > 0 {
//!         let hint = swamp.shoot(x, y);
//!         if hint == Hint::Hit {
//!             return;
//!         }
//!         log!("from ({x}, {y}) it lies {hint:?}");
//!         x += hint.dx();
//!         y += hint.dy();
//!     }
//! }
//!
//! snark_bot!(hunt);
//! ```

#[cfg(not(target_family = "wasm"))]
pub(crate) mod practice;

use std::marker::PhantomData;

#[cfg(not(target_family = "wasm"))]
pub use practice::{practice, Practice};

use crate::host::snark as host;
#[doc(no_inline)]
pub use crate::{log, random, snark_bot};

/// Where the snark lies, seen from your shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Hint {
    /// Right there. You have won.
    Hit = 0,
    /// The same x, and a larger y.
    North,
    /// A larger x and a larger y, not always on the diagonal.
    NorthEast,
    /// A larger x, and the same y.
    East,
    /// A larger x and a smaller y.
    SouthEast,
    /// The same x, and a smaller y.
    South,
    /// A smaller x and a smaller y.
    SouthWest,
    /// A smaller x, and the same y.
    West,
    /// A smaller x and a larger y.
    NorthWest,
}

impl Hint {
    /// In the order of the ABI's numbers.
    const ALL: [Hint; 9] = {
        use Hint::*;
        [Hit, North, NorthEast, East, SouthEast, South, SouthWest, West, NorthWest]
    };

    /// 1 if the snark's x is larger than the shot's, -1 if it is smaller, and 0 if they are equal.
    pub const fn dx(self) -> i32 {
        match self {
            Hint::NorthEast | Hint::East | Hint::SouthEast => 1,
            Hint::North | Hint::Hit | Hint::South => 0,
            Hint::NorthWest | Hint::West | Hint::SouthWest => -1,
        }
    }

    /// 1 if the snark's y is larger than the shot's, -1 if it is smaller, and 0 if they are equal.
    pub const fn dy(self) -> i32 {
        match self {
            Hint::NorthWest | Hint::North | Hint::NorthEast => 1,
            Hint::West | Hint::Hit | Hint::East => 0,
            Hint::SouthWest | Hint::South | Hint::SouthEast => -1,
        }
    }
}

/// The grid in which the snark hides, and your gun.
#[derive(Debug)]
pub struct Swamp {
    /// A practice hunt belongs to one thread, so this is not `Send`.
    thread: PhantomData<*const ()>,
}

impl Swamp {
    pub(crate) fn new() -> Swamp {
        Swamp { thread: PhantomData }
    }

    /// The grid's side, 10 unless the contest changes it. Both x and y are in `0..grid_size()`.
    pub fn grid_size(&self) -> i32 {
        host::grid_size()
    }

    /// The fuel that is left for this hunt.
    pub fn fuel_left(&self) -> u64 {
        crate::host::fuel_left()
    }

    /// The shots that remain. A hunt has 5 unless the contest changes it.
    pub fn shots_left(&self) -> u32 {
        host::shots_left()
    }

    /// Shoots at a cell.
    ///
    /// A hit or the last miss ends the hunt. A shot after that stops your bot and changes nothing.
    ///
    /// # Panics
    ///
    /// If the cell is off the grid.
    #[track_caller]
    pub fn shoot(&mut self, x: i32, y: i32) -> Hint {
        // The host would take -1 for giving up, and could not name the line.
        let last = self.grid_size() - 1;
        assert!(
            (0..=last).contains(&x) && (0..=last).contains(&y),
            "the shot at ({x}, {y}) is off the grid: x and y go from 0 to {last}"
        );
        Hint::ALL[host::shoot(x, y) as usize]
    }

    /// Ends the hunt, and the snark wins. Returning without a hit does the same.
    pub fn give_up(&mut self) {
        host::shoot(-1, -1);
    }
}

/// Enters a `fn(&mut Swamp)` as this project's hunter. Write it once, outside any function.
///
/// The function is called once for each hunt, and remembers nothing from the others.
#[macro_export]
macro_rules! snark_bot {
    ($hunt:expr $(,)?) => {
        $crate::__export!("hunt", { $crate::__private::hunt($hunt) });
    };
}
