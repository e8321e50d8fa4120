//! The result that a saved duel must have.

use super::duel::result_of;
use super::{Map, Record, ShotResult, Track};
use crate::play::{Judged, require};
use crate::{Outcome, TankRules};

impl Record {
    pub(crate) fn judge(&self, outcome: &Outcome, rules: &TankRules) -> Judged {
        let ticks = outcome.ticks;
        require(ticks <= rules.max_ticks, "it is longer than its rules allow")?;
        let faults_fit = outcome.faults.iter().all(|fault| fault.tick == ticks);
        require(faults_fit, "a fault is not in the last tick")?;
        for (seat, Track { fuel, shots, .. }) in self.tracks.iter().enumerate() {
            let has_fuel = fuel.iter().all(|tick| tick.used <= rules.fuel);
            require(has_fuel, "a tick uses more fuel than its rules allow")?;
            let used: u64 = fuel.iter().map(|tick| tick.used).sum();
            require(used == outcome.fuel[seat], "the ticks add up to other fuel")?;
            let overruns = fuel.iter().filter(|tick| tick.overrun).count();
            require(overruns == outcome.overruns[seat] as usize, "the ticks have other overruns")?;
            let mut hits = shots.iter().filter(|shot| shot.result == ShotResult::Hit);
            let goes_on = hits.any(|hit| hit.tick < ticks);
            require(!(goes_on && rules.hits_kill()), "it goes on after a hit")?;
            let reloads = shots.is_sorted_by(|a, b| b.tick - a.tick > rules.reload_ticks);
            require(reloads, "a tank fires while it reloads")?;
            let shots_fit = shots.iter().all(|shot| can_happen(shot.result, rules));
            require(shots_fit, "its rules allow no such shot")?;
        }
        require(self.map_fits(rules), "its rules allow no such map")?;
        let scores = self.final_scores(rules);
        require(scores == outcome.scores, "the play has other scores")?;
        let has_hit = |seat: usize| self.tracks[seat].shot_at(ticks) == Some(ShotResult::Hit);
        let killed = [1, 0].map(|other| rules.hits_kill() && has_hit(other));
        let faulted = [0, 1].map(|seat| outcome.fault_of(seat).is_some());
        Ok(result_of(killed, faulted, ticks == rules.max_ticks, || scores))
    }

    fn map_fits(&self, rules: &TankRules) -> bool {
        let Map { walls, beacons } = &self.map;
        walls.len() <= rules.walls as usize
            && beacons.len() == rules.beacons as usize
            && beacons.iter().all(|beacon| beacon.value >= rules.beacon_min)
    }

    fn final_scores(&self, rules: &TankRules) -> Option<[i32; 2]> {
        let last = rules.has_scores().then(|| self.each_frame(rules, &[]).last())??;
        Some([last.tanks[0].score?, last.tanks[1].score?])
    }
}

fn can_happen(result: ShotResult, rules: &TankRules) -> bool {
    match result {
        ShotResult::Slow => rules.slow_percent > 0.0,
        ShotResult::Glance => rules.slow_percent < 100.0 && rules.glance_percent > 0.0,
        ShotResult::Hit => rules.slow_percent < 100.0 && rules.glance_percent < 100.0,
    }
}
