//! What changes in a match besides the tanks: the scores, the beacons and the guns' reloading.
//! The referee keeps one, and so does whoever rebuilds a match from its record.

use super::{CELLS, Cell, Cells, Map, ShotResult, Tank, TankRules};

#[derive(Clone, Debug)]
pub struct Scoreboard {
    now: Status,
    hit_score: i32,
    reload_ticks: u32,
    beacon_ticks: u32,
    values: BeaconValues,
    /// Each beacon that is away, with the tick in which it returns; the soonest first.
    away: Vec<(Cell, u32)>,
}

/// By cell: 0 where there is never a beacon.
#[derive(Clone, Copy, Debug)]
pub struct BeaconValues([i8; CELLS]);

impl BeaconValues {
    #[inline]
    pub fn at(&self, cell: Cell) -> i32 {
        self.0[cell.index()].into()
    }
}

/// How things stand between two ticks. Pairs are by seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Status {
    pub scores: [i32; 2],
    /// In how many of the coming ticks the gun cannot fire.
    pub reloading: [u32; 2],
    /// The beacons that are there.
    pub beacons: Cells,
}

impl Scoreboard {
    pub(super) fn new(rules: &TankRules, map: &Map) -> Self {
        let mut values = [0; CELLS];
        map.beacons.iter().for_each(|beacon| values[beacon.cell.index()] = beacon.value as i8);
        let beacons = map.beacons.iter().map(|beacon| beacon.cell).collect();
        Scoreboard {
            now: Status { beacons, ..Status::default() },
            hit_score: rules.hit_score as i32,
            reload_ticks: rules.reload_ticks,
            beacon_ticks: rules.beacon_ticks,
            values: BeaconValues(values),
            away: Vec::new(),
        }
    }

    #[inline]
    pub fn status(&self) -> &Status {
        &self.now
    }

    pub fn values(&self) -> BeaconValues {
        self.values
    }

    /// Whether time alone would change nothing.
    pub(super) fn is_at_rest(&self) -> bool {
        self.away.is_empty() && self.now.reloading == [0; 2]
    }

    /// Takes the tanks as they end the tick, and says which beacon each took.
    pub(super) fn end_tick(
        &mut self,
        tick: u32,
        tanks: [Tank; 2],
        shots: [Option<ShotResult>; 2],
    ) -> [Option<Cell>; 2] {
        let now = &mut self.now;
        while self.away.first().is_some_and(|&(_, returns)| returns == tick) {
            now.beacons = now.beacons.with(self.away.remove(0).0);
        }
        let taken =
            tanks.map(|tank| Cell::reached_by(tank).filter(|&cell| now.beacons.contains(cell)));
        for seat in 0..2 {
            now.reloading[seat] = match shots[seat] {
                Some(_) => self.reload_ticks,
                None => now.reloading[seat].saturating_sub(1),
            };
            if shots[seat] == Some(ShotResult::Hit) {
                now.scores[seat] += self.hit_score;
            }
            let Some(cell) = taken[seat] else { continue };
            now.scores[seat] += self.values.at(cell);
            if now.beacons.contains(cell) {
                now.beacons = now.beacons.without(cell);
                self.away.push((cell, tick + self.beacon_ticks));
            }
        }
        taken
    }
}
