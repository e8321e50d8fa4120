//! A map for unit tests.

use super::{Cell, Point, Pose, Practice, TankBot, Walls, BEACON_REACH, CELLS, COLUMNS, ROWS};

/// Walls, beacons and their rules, for [`practice_on`]. Change any field after [`PracticeMap::new`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PracticeMap {
    /// The walls.
    pub walls: Walls,
    /// Each beacon's cell and value.
    pub beacons: Vec<(Cell, i32)>,
    /// How long a beacon that was taken stays away: 300.
    pub beacon_ticks: u32,
    /// What a hit scores: 10.
    pub hit_score: i32,
    /// How long the gun reloads after a shot: 50.
    pub reload_ticks: u32,
}

impl PracticeMap {
    /// A map from a picture of its top left corner, with a word for each row: `#` is a wall, a digit
    /// is a beacon of that value, and `.` is open, as is all that the picture leaves out.
    ///
    /// # Panics
    ///
    /// If the picture has any other sign, or is larger than the grid.
    #[track_caller]
    pub fn new(picture: &str) -> PracticeMap {
        let (mut walls, mut beacons) = (Vec::new(), Vec::new());
        for (row, word) in (0..).zip(picture.split_whitespace()) {
            for (column, sign) in (0..).zip(word.chars()) {
                let cell = Cell::new(column, row);
                assert!(cell.is_on_grid(), "a map has at most {ROWS} rows of {COLUMNS} cells");
                match (sign, sign.to_digit(10)) {
                    (_, Some(value)) => beacons.push((cell, value as i32)),
                    ('#', _) => walls.push(cell),
                    ('.', _) => {}
                    _ => panic!("cell {cell} of the map is {sign:?}; use #, a digit or a dot"),
                }
            }
        }
        let walls = walls.into_iter().collect();
        PracticeMap { walls, beacons, beacon_ticks: 300, hit_score: 10, reload_ticks: 50 }
    }

    pub(crate) fn classic() -> PracticeMap {
        PracticeMap { hit_score: 0, reload_ticks: 0, ..PracticeMap::new("") }
    }
}

/// As [`practice`](super::practice), on a map. Every shot hits.
///
/// ```
/// use tank_sdk::beacons::*;
///
/// struct Eastward;
///
/// impl TankBot for Eastward {
///     fn maneuver(&mut self, tank: &mut Tank) {
///         tank.drive(Direction::East);
///     }
/// }
///
/// let map = PracticeMap::new(".7#9");
/// let (start, enemy) = (Pose::new(25, 25, 90), Pose::new(475, 375, 90));
/// let result = practice_on(&map, &mut Eastward, start, enemy, 100);
/// assert_eq!((result.score, result.pose.position.x), (7, 85));
/// ```
pub fn practice_on(
    map: &PracticeMap,
    bot: &mut impl TankBot,
    start: Pose,
    enemy: Pose,
    ticks: u32,
) -> Practice {
    crate::tank::practice::play(Ground::new(map.clone()), bot, start, enemy, ticks)
}

/// A map in play.
pub(crate) struct Ground {
    pub map: PracticeMap,
    /// The bot's, then the enemy's.
    pub scores: [i32; 2],
    /// By cell, the tick at whose end its beacon is back.
    returns: [u32; CELLS],
}

impl Default for Ground {
    fn default() -> Ground {
        Ground::new(PracticeMap::classic())
    }
}

impl Ground {
    fn new(map: PracticeMap) -> Ground {
        Ground { map, scores: [0; 2], returns: [0; CELLS] }
    }

    /// As it stands once `tick` has ended.
    fn beacon(&self, cell: Cell, tick: u32) -> Option<i32> {
        let (_, value) = self.map.beacons.iter().find(|beacon| beacon.0 == cell)?;
        (cell.is_on_grid() && self.returns[cell.index()] <= tick).then_some(*value)
    }

    pub fn end_tick(&mut self, tick: u32, tanks: [Point; 2], has_hit: bool) {
        self.scores[0] += if has_hit { self.map.hit_score } else { 0 };
        let taken = tanks.map(|tank| {
            let cell = Cell::at(tank);
            let gap = (tank.x - cell.center().x).abs().max((tank.y - cell.center().y).abs());
            Some((cell, self.beacon(cell, tick).filter(|_| gap <= BEACON_REACH)?))
        });
        for (score, taken) in self.scores.iter_mut().zip(taken) {
            if let Some((cell, value)) = taken {
                *score += value;
                self.returns[cell.index()] = tick + self.map.beacon_ticks;
            }
        }
    }
}

/// The imports that the beacons rules add to `tank_v1`.
pub(crate) mod host {
    use super::Cell;
    use crate::tank::practice::call;

    pub fn wall(column: i32, row: i32) -> i32 {
        call(|field| field.ground.map.walls.contains(Cell::new(column, row)).into())
    }

    pub fn beacon(column: i32, row: i32) -> i32 {
        call(|field| field.ground.beacon(Cell::new(column, row), field.tick - 1).unwrap_or(0))
    }

    pub fn beacon_ticks() -> u32 {
        call(|field| field.ground.map.beacon_ticks)
    }

    pub fn score(seat: i32) -> i32 {
        call(|field| field.ground.scores[seat as usize])
    }

    pub fn reloading(seat: i32) -> u32 {
        call(|field| if seat == 0 { field.reloading() } else { 0 })
    }
}
