//! The result that a saved duel must have.

use super::duel::result_of;
use super::{Record, ShotResult};
use crate::play::{Judged, require};
use crate::{Outcome, TankRules};

impl Record {
    pub(crate) fn judge(&self, outcome: &Outcome, rules: &TankRules) -> Judged {
        let ticks = outcome.ticks;
        require(ticks <= rules.max_ticks, "it is longer than its rules allow")?;
        require(
            outcome.faults.iter().all(|it| it.tick == ticks),
            "a fault is not in the last tick",
        )?;
        for (seat, track) in self.tracks.iter().enumerate() {
            let (fuel, shots) = (|| track.fuel.iter(), || track.shots.iter());
            require(
                fuel().all(|it| it.used <= rules.fuel),
                "a tick uses more fuel than its rules allow",
            )?;
            let used: u64 = fuel().map(|it| it.used).sum();
            require(used == outcome.fuel[seat], "the ticks add up to other fuel")?;
            let overruns = fuel().filter(|it| it.overrun).count();
            require(overruns == outcome.overruns[seat] as usize, "the ticks have other overruns")?;
            let goes_on = shots().any(|shot| shot.result == ShotResult::Hit && shot.tick < ticks);
            require(!goes_on, "it goes on after a hit")?;
            require(
                shots().all(|shot| can_happen(shot.result, rules)),
                "its rules allow no such shot",
            )?;
        }
        let hit = [1, 0].map(|other| self.tracks[other].shot_at(ticks) == Some(ShotResult::Hit));
        let faulted = [0, 1].map(|seat| outcome.fault_of(seat).is_some());
        Ok(result_of(hit, faulted, ticks == rules.max_ticks))
    }
}

fn can_happen(result: ShotResult, rules: &TankRules) -> bool {
    match result {
        ShotResult::Slow => rules.slow_percent > 0.0,
        ShotResult::Glance => rules.slow_percent < 100.0 && rules.glance_percent > 0.0,
        ShotResult::Hit => rules.slow_percent < 100.0 && rules.glance_percent < 100.0,
    }
}
