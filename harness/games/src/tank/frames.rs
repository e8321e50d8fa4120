//! A match tick by tick, rebuilt from its record.

use serde::Serialize;

use super::{Beacon, Cells, FuelUse, Record, Scoreboard, ShotResult, Tank, TankRules};
use crate::{Fault, Replay};

/// Frame 0 is the start, and frame `t` the end of tick `t`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Frame {
    pub tick: u32,
    pub tanks: [TankFrame; 2],
    /// The beacons that are there.
    #[serde(skip)]
    pub beacons: Cells,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct TankFrame {
    pub x: i32,
    pub y: i32,
    pub gun: i32,
    pub shot: Option<ShotResult>,
    /// Killed by a hit, or lost to a fault.
    pub destroyed: bool,
    pub fuel: u64,
    pub overrun: bool,
    /// `None` under the classic rules, as is `reloading`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<i32>,
    /// In how many of the coming ticks it cannot fire.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reloading: Option<u32>,
    /// The one that it took in this tick.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub beacon: Option<Beacon>,
}

impl TankFrame {
    pub fn pose(&self) -> Tank {
        Tank { x: self.x, y: self.y, gun: self.gun }
    }
}

impl Record {
    /// `replay` is the one that holds this record.
    pub fn frames(&self, replay: &Replay) -> Vec<Frame> {
        self.each_frame(&replay.rules.tank, &replay.outcome.faults).collect()
    }

    pub(super) fn each_frame(
        &self,
        rules: &TankRules,
        faults: &[Fault],
    ) -> impl Iterator<Item = Frame> {
        let (walls, is_classic) = (self.map.wall_set(), rules.is_classic());
        let mut tanks = self.tracks.each_ref().map(|track| track.start);
        let mut scoreboard = Scoreboard::new(rules, &self.map);
        (0..=self.tracks[0].steps.len() as u32).map(move |tick| {
            let shots = self.tracks.each_ref().map(|track| track.shot_at(tick));
            let (mut fuel, mut taken) = ([FuelUse::default(); 2], [None; 2]);
            if let Some(index) = (tick as usize).checked_sub(1) {
                tanks = [0, 1].map(|seat| tanks[seat].after(self.tracks[seat].steps[index], walls));
                fuel = self.tracks.each_ref().map(|track| track.fuel[index]);
                taken = scoreboard.end_tick(tick, tanks, shots);
            }
            let status = scoreboard.status();
            let tanks = [0, 1].map(|seat| TankFrame {
                x: tanks[seat].x,
                y: tanks[seat].y,
                gun: tanks[seat].gun,
                shot: shots[seat],
                destroyed: (rules.hits_kill() && shots[1 - seat] == Some(ShotResult::Hit))
                    || faults.iter().any(|fault| fault.seat == seat && fault.tick == tick),
                fuel: fuel[seat].used,
                overrun: fuel[seat].overrun,
                score: (!is_classic).then_some(status.scores[seat]),
                reloading: (!is_classic).then_some(status.reloading[seat]),
                beacon: taken[seat]
                    .map(|cell| Beacon { cell, value: scoreboard.values().at(cell) }),
            });
            Frame { tick, tanks, beacons: status.beacons }
        })
    }
}
