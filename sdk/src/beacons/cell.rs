//! The squares of the grid.

use std::fmt;

use super::{Direction, Point, CELLS, CELL_PIXELS, COLUMNS, ROWS};

/// A square of 50 × 50 pixels. `(0, 0)` is at the top left.
///
/// ```
/// # use tank_sdk::beacons::*;
/// let cell = Cell::at(Point::new(130, 60));
/// assert_eq!(cell, Cell::new(2, 1));
/// assert_eq!(cell.center(), Point::new(125, 75));
/// assert_eq!(cell.neighbor(Direction::North), Cell::new(2, 0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// 0 to 9 on the grid. It grows to the right.
    pub column: i32,
    /// 0 to 7 on the grid. It grows downwards.
    pub row: i32,
}

impl Cell {
    /// The cell `(column, row)`, which may be off the grid.
    pub const fn new(column: i32, row: i32) -> Cell {
        Cell { column, row }
    }

    /// The cell that holds `point`.
    #[inline]
    pub const fn at(point: Point) -> Cell {
        Cell::new(point.x.div_euclid(CELL_PIXELS), point.y.div_euclid(CELL_PIXELS))
    }

    /// The 80 cells of the grid, row by row.
    #[inline]
    pub fn all() -> impl Iterator<Item = Cell> + Clone {
        static ALL: [Cell; CELLS] = {
            let (mut all, mut index) = ([Cell::new(0, 0); CELLS], 0);
            while index < CELLS {
                all[index] = Cell::new(index as i32 % COLUMNS, index as i32 / COLUMNS);
                index += 1;
            }
            all
        };
        ALL.iter().copied()
    }

    /// Its middle, where its beacon stands.
    #[inline]
    pub const fn center(self) -> Point {
        let half = CELL_PIXELS / 2;
        Point::new(self.column * CELL_PIXELS + half, self.row * CELL_PIXELS + half)
    }

    /// The next cell in this direction, which may be a wall or off the grid.
    #[must_use]
    #[inline]
    pub const fn neighbor(self, direction: Direction) -> Cell {
        self.neighbors()[direction as usize]
    }

    /// All four, in the order of [`Direction::ALL`].
    #[inline]
    pub const fn neighbors(self) -> [Cell; 4] {
        let Cell { column, row } = self;
        [
            Cell::new(column, row - 1),
            Cell::new(column + 1, row),
            Cell::new(column, row + 1),
            Cell::new(column - 1, row),
        ]
    }

    /// Whether it is one of the 80.
    #[inline]
    pub const fn is_on_grid(self) -> bool {
        (self.column as u32) < COLUMNS as u32 && (self.row as u32) < ROWS as u32
    }

    /// Its place in [`Cell::all`], for a list with an item for each cell.
    ///
    /// # Panics
    ///
    /// If it is off the grid.
    #[track_caller]
    #[inline]
    pub fn index(self) -> usize {
        assert!(self.is_on_grid(), "a cell off the grid has no index; check is_wall first");
        (self.row * COLUMNS + self.column) as usize
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({}, {})", self.column, self.row)
    }
}
