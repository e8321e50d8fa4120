//! The result that a saved Atlas match must have.

use super::{Record, Standing};
use crate::play::{Judged, require};
use crate::{AtlasRules, Ending, Fault, Outcome};

impl Record {
    pub(crate) fn judge(&self, outcome: &Outcome, rules: &AtlasRules) -> Judged {
        require(outcome.overruns == [0; 2], "only tanks can overrun")?;
        let has_fuel = outcome.fuel.iter().all(|&used| used <= rules.fuel);
        require(has_fuel, "it uses more fuel than its rules allow")?;
        let mut standing = Standing::default();
        for action in &self.actions {
            let goes_on = standing.ending(rules.max_places).is_none();
            require(goes_on, "it is longer than its rules allow")?;
            standing = standing.after(action);
        }
        let ending = standing.ending(rules.max_places);
        if outcome.faults.is_empty() {
            return Ok(ending.map(|ending| (standing.leader(), ending)));
        }
        let is_at_start = outcome.ticks == 0 && outcome.faults.iter().all(|fault| fault.tick == 0);
        let next_turn = (standing.to_play, outcome.ticks + 1);
        let is_next = |fault: &Fault| (fault.seat, fault.tick) == next_turn;
        let is_at_next_turn = ending.is_none() && outcome.faults.iter().all(is_next);
        require(is_at_start || is_at_next_turn, "a fault is not where the play stops")?;
        Ok(Some(((0..2).find(|&seat| outcome.fault_of(seat).is_none()), Ending::Fault)))
    }
}
