//! Points, angles and sight as plain values. Nothing here asks the harness.

use std::fmt;

use super::arctangent::arctangent;
use super::{AIM_TOLERANCE, GUN_LENGTH, MOVE_PIXELS, RANGE, TURN_DEGREES};
use super::{FIELD_HEIGHT, FIELD_WIDTH, WALL_MARGIN};

/// A way to drive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Direction {
    /// Up the screen: y shrinks.
    #[default]
    North = 0,
    /// Right: x grows.
    East = 1,
    /// Down the screen: y grows.
    South = 2,
    /// Left: x shrinks.
    West = 3,
}

impl Direction {
    /// All four, clockwise from north.
    pub const ALL: [Direction; 4] = [Self::North, Self::East, Self::South, Self::West];

    /// The way back.
    #[must_use]
    pub const fn opposite(self) -> Direction {
        Self::ALL[(self as usize + 2) % 4]
    }

    /// A quarter turn clockwise: north becomes east.
    #[must_use]
    pub const fn clockwise(self) -> Direction {
        Self::ALL[(self as usize + 1) % 4]
    }
}

/// A way to turn the turret.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rotation {
    /// Anticlockwise on the screen: the gun angle grows.
    #[default]
    Left = 1,
    /// Clockwise on the screen: the gun angle shrinks.
    Right = -1,
}

impl Rotation {
    /// The other way round.
    #[must_use]
    pub const fn opposite(self) -> Rotation {
        match self {
            Rotation::Left => Rotation::Right,
            Rotation::Right => Rotation::Left,
        }
    }
}

/// A place on the field, in pixels from its top left corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// Grows to the right.
    pub x: i32,
    /// Grows downwards.
    pub y: i32,
}

impl Point {
    /// The middle of the field.
    pub const CENTER: Point = Point::new(FIELD_WIDTH / 2, FIELD_HEIGHT / 2);

    /// The point `(x, y)`.
    pub const fn new(x: i32, y: i32) -> Point {
        Point { x, y }
    }

    /// Pixels from here to `other`, in a straight line.
    pub fn distance_to(self, other: Point) -> f64 {
        let (dx, dy) = self.offset_to(other);
        (dx * dx + dy * dy).sqrt()
    }

    /// The gun angle that points from here at `other`, in degrees from 0 up to 360.
    ///
    /// ```
    /// # use tank_sdk::tank::Point;
    /// let here = Point::new(100, 100);
    /// assert_eq!(here.bearing_to(Point::new(100, 150)), 0.0); // down
    /// assert_eq!(here.bearing_to(Point::new(150, 100)), 90.0); // right
    /// assert_eq!(here.bearing_to(Point::new(50, 100)), 270.0); // left
    /// ```
    pub fn bearing_to(self, other: Point) -> f64 {
        let (dx, dy) = self.offset_to(other);
        let acute = arctangent(dx.abs(), dy.abs());
        match (dx < 0.0, dy < 0.0) {
            (false, false) => acute,
            (false, true) => 180.0 - acute,
            (true, true) => 180.0 + acute,
            (true, false) => 360.0 - acute,
        }
    }

    /// The direction that brings a tank here closest to `other`.
    ///
    /// ```
    /// # use tank_sdk::tank::{Direction, Point};
    /// assert_eq!(Point::new(100, 100).direction_to(Point::new(110, 20)), Direction::North);
    /// ```
    pub fn direction_to(self, other: Point) -> Direction {
        match self.x.abs_diff(other.x) >= self.y.abs_diff(other.y) {
            true if other.x < self.x => Direction::West,
            true => Direction::East,
            false if other.y < self.y => Direction::North,
            false => Direction::South,
        }
    }

    /// Where a tank here would be after one move. The edges of the field stop it.
    ///
    /// ```
    /// # use tank_sdk::tank::{Direction, Point};
    /// assert_eq!(Point::new(100, 17).moved(Direction::East), Point::new(104, 17));
    /// assert_eq!(Point::new(100, 17).moved(Direction::North), Point::new(100, 15));
    /// ```
    #[must_use]
    #[inline]
    pub fn moved(self, direction: Direction) -> Point {
        let Point { x, y } = self;
        match direction {
            Direction::North => Point::new(x, (y - MOVE_PIXELS).max(WALL_MARGIN)),
            Direction::East => Point::new((x + MOVE_PIXELS).min(FIELD_WIDTH - WALL_MARGIN), y),
            Direction::South => Point::new(x, (y + MOVE_PIXELS).min(FIELD_HEIGHT - WALL_MARGIN)),
            Direction::West => Point::new((x - MOVE_PIXELS).max(WALL_MARGIN), y),
        }
    }

    fn offset_to(self, other: Point) -> (f64, f64) {
        (f64::from(other.x) - f64::from(self.x), f64::from(other.y) - f64::from(self.y))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "({}, {})", self.x, self.y)
    }
}

/// The shorter turn from one angle to another, in degrees: above -180 and up to 180.
///
/// Positive means [`Rotation::Left`], and negative [`Rotation::Right`]. Each angle may be an
/// integer or a float.
///
/// ```
/// # use tank_sdk::tank::angle_difference;
/// assert_eq!(angle_difference(350, 10), 20.0);
/// assert_eq!(angle_difference(90, 44.5), -45.5);
/// assert_eq!(angle_difference(180, 0), 180.0);
/// ```
pub fn angle_difference(from: impl Into<f64>, to: impl Into<f64>) -> f64 {
    let turn = to.into() - from.into();
    if turn.abs() < 180.0 {
        return turn;
    }
    turn + 360.0 * ((180.0 - turn) / 360.0).floor()
}

/// Where a tank stands and where its gun points, at one moment.
///
/// It is a copy, so it can be kept to compare with later, or moved about to ask "what if?":
///
/// ```
/// # use tank_sdk::tank::{Direction, Point, Pose};
/// let enemy = Pose::new(100, 100, 90);
/// let me = Point::new(200, 108);
/// assert!(enemy.sees(me));
/// assert!(!enemy.sees(me.moved(Direction::South)));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pose {
    /// The centre of the turret.
    #[doc(alias = "xpos", alias = "ypos")]
    pub position: Point,
    /// Degrees: 0 is down, 90 right, 180 up and 270 left.
    #[doc(alias = "gunposition")]
    pub gun_angle: i32,
}

impl Pose {
    /// A tank at `(x, y)`. The angle is brought into `0..360`.
    pub const fn new(x: i32, y: i32, gun_angle: i32) -> Pose {
        Pose { position: Point::new(x, y), gun_angle: gun_angle.rem_euclid(360) }
    }

    /// The pose after one move.
    #[must_use]
    #[inline]
    pub fn moved(self, direction: Direction) -> Pose {
        Pose { position: self.position.moved(direction), ..self }
    }

    /// The pose after one turret step.
    #[must_use]
    #[inline]
    pub fn rotated(self, rotation: Rotation) -> Pose {
        Pose::new(self.position.x, self.position.y, self.gun_angle + rotation as i32 * TURN_DEGREES)
    }

    /// The end of the gun, to the nearest pixel.
    ///
    /// ```
    /// # use tank_sdk::tank::{Point, Pose};
    /// assert_eq!(Pose::new(100, 100, 90).gun_tip(), Point::new(125, 100));
    /// ```
    pub fn gun_tip(self) -> Point {
        let (sine, cosine) = self.gun_vector();
        let reach = |part: f64| (part * f64::from(GUN_LENGTH)).round() as i32;
        Point::new(self.position.x + reach(sine), self.position.y + reach(cosine))
    }

    /// Whether `target` is within [`RANGE`].
    pub fn in_range(self, target: Point) -> bool {
        let (dx, dy) = self.position.offset_to(target);
        dx * dx + dy * dy <= f64::from(RANGE * RANGE)
    }

    /// Whether this tank could fire at a tank at `target`. With no walls, it is exact.
    #[inline]
    pub fn sees(self, target: Point) -> bool {
        // Whole numbers and 65,536ths of this size are exact in a float.
        let (dx, dy) = self.position.offset_to(target);
        let (sine, cosine) = self.gun_vector();
        self.in_range(target)
            && dx * sine + dy * cosine >= 0.0
            && (dx * cosine - dy * sine).abs() <= f64::from(AIM_TOLERANCE)
    }

    /// One pixel along the gun, as `(dx, dy)`: the sine and cosine of its angle.
    ///
    /// They are rounded to 65,536ths, as in the rules, and cost far less fuel than `sin` and `cos`.
    ///
    /// ```
    /// # use tank_sdk::tank::Pose;
    /// assert_eq!(Pose::new(100, 100, 180).gun_vector(), (0.0, -1.0));
    /// ```
    #[inline]
    pub fn gun_vector(self) -> (f64, f64) {
        let angle = self.gun_angle.rem_euclid(360) as usize;
        (f64::from(SINE[angle]) / UNIT, f64::from(SINE[(angle + 90) % 360]) / UNIT)
    }
}

const UNIT: f64 = 65_536.0;

/// `round(65536 sin g)` for whole degrees, by Taylor's series, since `sin` is not `const`.
static SINE: [i32; 360] = {
    let mut table = [0; 360];
    let mut degrees = 0;
    while degrees < 180 {
        let x = degrees as f64 * std::f64::consts::PI / 180.0;
        let (mut sum, mut term, mut power) = (0.0, x, 1.0);
        while power < 40.0 {
            sum += term;
            term *= -x * x / ((power + 1.0) * (power + 2.0));
            power += 2.0;
        }
        table[degrees] = (sum * UNIT + 0.5) as i32;
        table[degrees + 180] = -table[degrees];
        degrees += 1;
    }
    table
};
