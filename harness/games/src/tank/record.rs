//! What the tanks did.

use serde::{Deserialize, Serialize};

use super::{Map, ShotResult, Step, Tank, Turn, packed};
use crate::play::first_mismatch;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    /// By seat.
    pub tracks: [Track; 2],
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub map: Map,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Track {
    pub start: Tank,
    /// One for each tick, from tick 1.
    #[serde(with = "packed::steps")]
    pub steps: Vec<Step>,
    /// One for each tick, from tick 1.
    #[serde(with = "packed::fuel")]
    pub fuel: Vec<FuelUse>,
    #[serde(deserialize_with = "crate::bounded::list")]
    pub shots: Vec<Shot>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[serde(deserialize_with = "crate::bounded::list")]
    pub drawings: Vec<Drawing>,
    /// The first tick in which a drawing was dropped for being past a cap.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub drawings_cut_at: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FuelUse {
    pub used: u64,
    pub overrun: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shot {
    pub tick: u32,
    /// The shooter as it fired: it may move or turn later in the tick.
    pub from: Tank,
    pub result: ShotResult,
}

/// A bot's own mark on the field, shown for one tick.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Drawing {
    pub tick: u32,
    /// `0xRRGGBB`.
    pub color: u32,
    pub shape: Shape,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    /// From x, y to x, y.
    Line(i16, i16, i16, i16),
    /// Centre x, y and radius.
    Circle(i16, i16, i16),
    Label(i16, i16, String),
}

impl Track {
    pub fn new(start: Tank) -> Self {
        let (steps, fuel, shots, drawings) = Default::default();
        Track { start, steps, fuel, shots, drawings, drawings_cut_at: None }
    }

    pub fn push(&mut self, turn: &Turn, shot: Option<ShotResult>, fuel: FuelUse) {
        self.steps.push(turn.step);
        self.fuel.push(fuel);
        if let Some((from, result)) = turn.fired_from.zip(shot) {
            self.shots.push(Shot { tick: self.steps.len() as u32, from, result });
        }
    }

    pub(super) fn shot_at(&self, tick: u32) -> Option<ShotResult> {
        let index = self.shots.binary_search_by_key(&tick, |shot| shot.tick).ok()?;
        Some(self.shots[index].result)
    }

    fn validate(&self, ticks: u32) -> Result<(), String> {
        if self.steps.len() != ticks as usize || self.fuel.len() != ticks as usize {
            return Err(format!("a tank's record does not cover the match's {ticks} ticks"));
        }
        if !self.start.is_on_field() || !self.shots.iter().all(|shot| shot.from.is_on_field()) {
            return Err("a tank is off the field".into());
        }
        let shots_fit = self.shots.is_sorted_by(|a, b| a.tick < b.tick)
            && self.shots.iter().all(|shot| (1..=ticks).contains(&shot.tick));
        let drawings_fit = self.drawings.is_sorted_by_key(|drawing| drawing.tick)
            && self.drawings.iter().all(|mark| mark.tick <= ticks && mark.color <= 0xFF_FFFF);
        if !shots_fit || !drawings_fit {
            return Err("a shot or a drawing is out of place".into());
        }
        Ok(())
    }

    fn first_difference(&self, other: &Track) -> Option<u32> {
        fn earliest<T: PartialEq>(a: &[T], b: &[T], tick: fn(&T) -> u32) -> Option<u32> {
            let index = first_mismatch(a, b)?;
            a.get(index).into_iter().chain(b.get(index)).map(tick).min()
        }
        let cuts = [self.drawings_cut_at, other.drawings_cut_at];
        let differences = [
            (self.start != other.start).then_some(0),
            first_mismatch(&self.steps, &other.steps).map(|index| index as u32 + 1),
            first_mismatch(&self.fuel, &other.fuel).map(|index| index as u32 + 1),
            earliest(&self.shots, &other.shots, |shot| shot.tick),
            earliest(&self.drawings, &other.drawings, |drawing| drawing.tick),
            earliest(cuts[0].as_slice(), cuts[1].as_slice(), |&tick| tick),
        ];
        differences.into_iter().flatten().min()
    }
}

impl Record {
    pub(crate) fn validate(&self, ticks: u32) -> Result<(), String> {
        self.map.validate()?;
        self.tracks.iter().try_for_each(|track| track.validate(ticks))?;
        let walls = self.map.wall_set();
        if self.tracks.iter().any(|track| walls.overlap(track.start.x, track.start.y)) {
            return Err("a tank starts in a wall".into());
        }
        Ok(())
    }

    pub(crate) fn first_difference(&self, other: &Record) -> Option<u32> {
        if self.map != other.map {
            return Some(0);
        }
        (0..2).filter_map(|seat| self.tracks[seat].first_difference(&other.tracks[seat])).min()
    }
}
