//! What walls do to moves and to sight. Nothing here asks the harness.

use super::{Cell, Direction, Point, Pose, CELLS, CELL_PIXELS, WALL_MARGIN};

/// The walls of a match, from [`Tank::walls`](super::Tank::walls), for asking "what if?".
///
/// [`Point::moved`] and [`Pose::sees`] know only the edges of the field. The methods here know the
/// walls too, and agree exactly with the harness for any place where a tank can be.
///
/// ```
/// # use tank_sdk::beacons::*;
/// let walls = Walls::from_iter([Cell::new(2, 0)]);
/// assert_eq!(walls.moved(Point::new(83, 25), Direction::East), Point::new(85, 25));
/// assert!(!walls.sees(Pose::new(25, 25, 90), Point::new(175, 25)));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Walls([bool; CELLS]);

impl Default for Walls {
    /// No walls.
    fn default() -> Walls {
        Walls([false; CELLS])
    }
}

impl FromIterator<Cell> for Walls {
    fn from_iter<T: IntoIterator<Item = Cell>>(cells: T) -> Walls {
        let mut walls = Walls::default();
        for cell in cells.into_iter().filter(|cell| cell.is_on_grid()) {
            walls.0[cell.index()] = true;
        }
        walls
    }
}

impl Walls {
    /// Whether `cell` is a wall, or is off the grid.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        !cell.is_on_grid() || self.0[cell.index()]
    }

    /// Where a tank at `from` would be after one move. It stops 15 pixels short of a wall.
    #[must_use]
    pub fn moved(&self, from: Point, direction: Direction) -> Point {
        let mut to = from.moved(direction);
        while to != from && self.overlap(to) {
            to = Point::new(to.x + (from.x - to.x).signum(), to.y + (from.y - to.y).signum());
        }
        to
    }

    /// Whether a tank in this pose could fire at a tank at `target`, once its gun is loaded.
    pub fn sees(&self, pose: Pose, target: Point) -> bool {
        pose.sees(target) && !self.are_between(pose.position, target)
    }

    /// Whether a wall touches the straight line between two points of the field.
    pub fn are_between(&self, from: Point, to: Point) -> bool {
        let first = Cell::at(Point::new(from.x.min(to.x) - 1, from.y.min(to.y) - 1));
        let last = Cell::at(Point::new(from.x.max(to.x), from.y.max(to.y)));
        let (dx, dy) = (to.x - from.x, to.y - from.y);
        self.any_wall(first, last, |wall| {
            let off_line = dx * (wall.y - from.y) - dy * (wall.x - from.x);
            off_line.abs() <= CELL_PIXELS / 2 * (dx.abs() + dy.abs())
        })
    }

    /// As [`Point::direction_to`], but if a wall is in the way, it closes the gap on the other axis.
    ///
    /// That gets a tank round a corner, to the centre of its own cell or of an open neighbor. It
    /// finds no longer path.
    pub fn direction_to(&self, from: Point, to: Point) -> Direction {
        let direct = from.direction_to(to);
        if self.moved(from, direct) != from {
            return direct;
        }
        match direct {
            Direction::East | Direction::West if to.y < from.y => Direction::North,
            Direction::East | Direction::West => Direction::South,
            _ if to.x < from.x => Direction::West,
            _ => Direction::East,
        }
    }

    fn overlap(&self, tank: Point) -> bool {
        let corner = |offset| Cell::at(Point::new(tank.x + offset, tank.y + offset));
        self.any_wall(corner(-WALL_MARGIN), corner(WALL_MARGIN - 1), |_| true)
    }

    /// Whether the centre of any wall in this rectangle of cells passes the test.
    fn any_wall(&self, first: Cell, last: Cell, test: impl Fn(Point) -> bool) -> bool {
        (first.row..last.row + 1).any(|row| {
            let mut cells = (first.column..last.column + 1).map(|column| Cell::new(column, row));
            cells.any(|cell| cell.is_on_grid() && self.0[cell.index()] && test(cell.center()))
        })
    }
}
