//! The grid of cells, and what its walls do to moves and to sight.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{FIELD_HEIGHT, FIELD_WIDTH, Tank};

pub const CELL_PIXELS: i32 = 50;
pub const COLUMNS: i32 = FIELD_WIDTH / CELL_PIXELS;
pub const ROWS: i32 = FIELD_HEIGHT / CELL_PIXELS;
pub const CELLS: usize = (COLUMNS * ROWS) as usize;
/// How far from a cell's centre, on each axis, a tank takes the beacon there.
const BEACON_REACH: i32 = 15;
/// A tank's centre keeps this far from a wall's centre, on at least one axis.
const WALL_CLEARANCE: i32 = 40;
const HALF_CELL: i32 = CELL_PIXELS / 2;

/// A cell that is on the grid. In a file it is `[column, row]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "[i32; 2]", into = "[i32; 2]")]
pub struct Cell(u8);

impl Cell {
    #[inline]
    pub fn new(column: i32, row: i32) -> Option<Cell> {
        ((0..COLUMNS).contains(&column) && (0..ROWS).contains(&row))
            .then(|| Cell((row * COLUMNS + column) as u8))
    }

    /// Row by row.
    pub fn all() -> [Cell; CELLS] {
        std::array::from_fn(|index| Cell(index as u8))
    }

    /// The cell whose beacon a tank here would take.
    pub(super) fn reached_by(tank: Tank) -> Option<Cell> {
        let is_near = |pixel: i32| (pixel % CELL_PIXELS - HALF_CELL).abs() <= BEACON_REACH;
        Cell::new(tank.x / CELL_PIXELS, tank.y / CELL_PIXELS)
            .filter(|_| is_near(tank.x) && is_near(tank.y))
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn column_and_row(self) -> [i32; 2] {
        [i32::from(self.0) % COLUMNS, i32::from(self.0) / COLUMNS]
    }

    pub fn centre(self) -> [i32; 2] {
        self.column_and_row().map(|line| line * CELL_PIXELS + HALF_CELL)
    }
}

impl From<Cell> for [i32; 2] {
    fn from(cell: Cell) -> Self {
        cell.column_and_row()
    }
}

impl TryFrom<[i32; 2]> for Cell {
    type Error = String;

    fn try_from([column, row]: [i32; 2]) -> Result<Self, String> {
        Cell::new(column, row).ok_or_else(|| format!("the cell ({column}, {row}) is off the grid"))
    }
}

/// A set of cells, a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cells(u128);

impl Cells {
    const ALL: u128 = (1 << CELLS) - 1;
    const FIRST_COLUMN: u128 = Self::ALL / ((1 << COLUMNS) - 1);
    const LAST_COLUMN: u128 = Self::FIRST_COLUMN << (COLUMNS - 1);

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub fn contains(self, cell: Cell) -> bool {
        self.0 >> cell.0 & 1 == 1
    }

    pub(super) fn with(self, cell: Cell) -> Cells {
        Cells(self.0 | 1 << cell.0)
    }

    pub(super) fn without(self, cell: Cell) -> Cells {
        Cells(self.0 & !(1 << cell.0))
    }

    /// Row by row.
    pub fn iter(self) -> impl Iterator<Item = Cell> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let first = (left != 0).then(|| Cell(left.trailing_zeros() as u8))?;
            left &= left - 1;
            Some(first)
        })
    }

    /// Whether all the other cells can be reached from one another, by steps in four directions.
    pub(super) fn leaves_the_rest_joined(self) -> bool {
        let open = Self::ALL & !self.0;
        let mut reached = open & open.wrapping_neg();
        loop {
            let sideways =
                (reached & !Self::LAST_COLUMN) << 1 | (reached & !Self::FIRST_COLUMN) >> 1;
            let wider = open & (reached | sideways | reached << COLUMNS | reached >> COLUMNS);
            if wider == reached {
                return reached == open;
            }
            reached = wider;
        }
    }

    /// Whether a tank on the field at this place would be in one of these walls.
    pub(super) fn overlap(self, x: i32, y: i32) -> bool {
        let margin = WALL_CLEARANCE - HALF_CELL;
        let near = |pixel: i32| (pixel - margin) / CELL_PIXELS..=(pixel + margin - 1) / CELL_PIXELS;
        !self.within(near(x), near(y)).is_empty()
    }

    /// Whether one of these walls touches the line between two tanks on the field.
    #[inline(never)]
    pub fn hide(self, from: Tank, to: Tank) -> bool {
        let touched = |a: i32, b: i32| (a.min(b) - 1) / CELL_PIXELS..=a.max(b) / CELL_PIXELS;
        let (dx, dy) = (to.x - from.x, to.y - from.y);
        self.within(touched(from.x, to.x), touched(from.y, to.y)).iter().any(|wall| {
            let [x, y] = wall.centre();
            (dx * (y - from.y) - dy * (x - from.x)).abs() <= HALF_CELL * (dx.abs() + dy.abs())
        })
    }

    fn within(self, columns: RangeInclusive<i32>, rows: RangeInclusive<i32>) -> Cells {
        let bits = |from: i32, until: i32| (1u128 << until) - (1 << from);
        let columns = Self::FIRST_COLUMN * bits(*columns.start(), columns.end() + 1);
        Cells(self.0 & columns & bits(rows.start() * COLUMNS, (rows.end() + 1) * COLUMNS))
    }
}

impl FromIterator<Cell> for Cells {
    fn from_iter<T: IntoIterator<Item = Cell>>(cells: T) -> Self {
        cells.into_iter().fold(Cells::default(), Cells::with)
    }
}
