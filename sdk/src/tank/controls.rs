//! The calls that a tank makes to the harness.

use std::marker::PhantomData;

use super::{Color, Direction, Point, Pose, Rotation};
use crate::host::tank as host;

/// One of the two tanks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seat {
    /// Seat 0.
    Black = 0,
    /// Seat 1.
    Blue = 1,
}

impl Seat {
    /// The other tank.
    #[must_use]
    pub const fn other(self) -> Seat {
        match self {
            Seat::Black => Seat::Blue,
            Seat::Blue => Seat::Black,
        }
    }
}

/// Your tank's controls and instruments.
///
/// Your own actions show at once. You see the enemy as it stood when the tick began.
///
/// ```
/// # use tank_sdk::tank::*;
/// fn back_off(tank: &mut Tank) {
///     if tank.enemy_in_range() {
///         let towards = tank.position().direction_to(tank.enemy_position());
///         tank.drive(towards.opposite());
///     }
/// }
/// ```
#[derive(Debug)]
pub struct Tank {
    /// A practice match belongs to one thread, so this is not `Send`.
    thread: PhantomData<*const ()>,
}

/// # Actions
impl Tank {
    pub(crate) fn new() -> Tank {
        Tank { thread: PhantomData }
    }

    /// Moves 4 pixels, or as far as the wall. A second move in a tick waits for the next.
    #[doc(alias = "move")]
    pub fn drive(&mut self, direction: Direction) {
        host::drive(direction as i32);
    }

    /// Turns the gun by 2 degrees. A second step in a tick waits for the next.
    #[doc(alias = "rotateTurret")]
    pub fn rotate_turret(&mut self, rotation: Rotation) {
        host::rotate_turret(rotation as i32);
    }

    /// Shoots if the enemy is in sight, and otherwise does nothing, so it is always worth trying.
    ///
    /// Now and then the tank reacts too slowly, or the shot glances off. A second shot in a tick
    /// waits for the next.
    pub fn fire(&mut self) {
        host::fire();
    }

    /// Ends this tick, and returns in the next.
    pub fn wait(&mut self) {
        host::wait();
    }
}

/// # Your tank
impl Tank {
    /// The current tick. The first is 1.
    pub fn tick(&self) -> u32 {
        host::tick()
    }

    /// The last tick that the match can have.
    pub fn max_ticks(&self) -> u32 {
        host::max_ticks()
    }

    /// The fuel that is left in this tick. A search can ask this, and stop in time.
    pub fn fuel_left(&self) -> u64 {
        crate::host::fuel_left()
    }

    /// Which tank you are.
    #[doc(alias = "ID", alias = "id")]
    pub fn seat(&self) -> Seat {
        match host::id() {
            0 => Seat::Black,
            _ => Seat::Blue,
        }
    }

    /// Pixels from the left edge: 15 to 485.
    #[doc(alias = "xcord")]
    pub fn x(&self) -> i32 {
        host::xcord()
    }

    /// Pixels from the top edge: 15 to 385.
    #[doc(alias = "ycord")]
    pub fn y(&self) -> i32 {
        host::ycord()
    }

    /// The centre of your turret.
    pub fn position(&self) -> Point {
        Point::new(self.x(), self.y())
    }

    /// Degrees in `0..360`: 0 is down, and 90, where it starts, is right.
    #[doc(alias = "gunposition")]
    pub fn gun_angle(&self) -> i32 {
        host::gunposition()
    }

    /// Your position and gun angle together.
    pub fn pose(&self) -> Pose {
        Pose { position: self.position(), gun_angle: self.gun_angle() }
    }

    /// The end of your gun, to the nearest pixel.
    pub fn gun_tip(&self) -> Point {
        self.pose().gun_tip()
    }

    /// The gun's dy over dx. It is infinite when the gun points straight up or down.
    #[doc(alias = "gunslope")]
    pub fn gun_slope(&self) -> f64 {
        host::gunslope()
    }

    /// Pixels from you to `point`.
    #[doc(alias = "distanceTo")]
    pub fn distance_to(&self, point: Point) -> f64 {
        host::distance_to(point.x, point.y)
    }

    /// The gun angle that would point at `point`. See [`Point::bearing_to`].
    pub fn bearing_to(&self, point: Point) -> f64 {
        self.position().bearing_to(point)
    }
}

/// # The enemy
impl Tank {
    /// Where the enemy stands and points.
    pub fn enemy(&self) -> Pose {
        self.target(self.seat().other())
    }

    /// The centre of the enemy's turret.
    pub fn enemy_position(&self) -> Point {
        position_of(self.seat().other())
    }

    /// Whether the enemy is within 200 pixels. If it is, you are within its range too.
    pub fn enemy_in_range(&self) -> bool {
        self.in_range(self.seat().other())
    }

    /// Whether the enemy is in range and your gun points at it, so that `fire` would shoot.
    #[doc(alias = "target_insight")]
    pub fn enemy_in_sight(&self) -> bool {
        host::target_insight() != 0
    }
}

/// # Either tank, by seat
impl Tank {
    /// Where the tank in `seat` stands and points. One of the two is you.
    #[doc(alias = "Targ", alias = "target_xpos", alias = "target_ypos")]
    #[doc(alias = "target_gunposition")]
    pub fn target(&self, seat: Seat) -> Pose {
        Pose { position: position_of(seat), gun_angle: host::target_gunposition(seat as i32) }
    }

    /// Whether the tank in `seat` is lost. That ends a duel, so a running bot reads `false`.
    #[doc(alias = "destroyed", alias = "target_destroyed")]
    pub fn is_destroyed(&self, seat: Seat) -> bool {
        host::target_destroyed(seat as i32) != 0
    }

    /// Whether the tank in `seat` is within 200 pixels. You always are.
    #[doc(alias = "inrange")]
    pub fn in_range(&self, seat: Seat) -> bool {
        host::inrange(seat as i32) != 0
    }

    /// Whether you could fire at the tank in `seat`. You are never in your own sight.
    #[doc(alias = "insight")]
    pub fn in_sight(&self, seat: Seat) -> bool {
        host::insight(seat as i32) != 0
    }
}

/// # Drawing
///
/// Shapes show in the replay viewer for the tick in which they are drawn. They cost a little
/// fuel, and change nothing else in the match. The first 64 of a tick are kept.
///
/// ```
/// # use tank_sdk::tank::*;
/// # fn maneuver(tank: &mut Tank) {
/// let enemy = tank.enemy_position();
/// tank.draw_line(tank.gun_tip(), enemy, Color::ORANGE);
/// tank.draw_label(enemy, format!("{:.0} px", tank.distance_to(enemy)), Color::GRAY);
/// # }
/// ```
impl Tank {
    /// Draws a straight line.
    pub fn draw_line(&self, from: Point, to: Point, color: Color) {
        host::draw_line(from.x, from.y, to.x, to.y, color.0);
    }

    /// Draws the outline of a circle.
    pub fn draw_circle(&self, center: Point, radius: i32, color: Color) {
        host::draw_circle(center.x, center.y, radius, color.0);
    }

    /// Writes text on the field. Its first 64 bytes are kept.
    pub fn draw_label(&self, at: Point, text: impl AsRef<str>, color: Color) {
        host::draw_label(at.x, at.y, text.as_ref(), color.0);
    }
}

fn position_of(seat: Seat) -> Point {
    Point::new(host::target_xpos(seat as i32), host::target_ypos(seat as i32))
}
