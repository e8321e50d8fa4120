//! The result that a saved hunt must have.

use super::{Hunt, Record};
use crate::play::{Judged, require};
use crate::{Outcome, SnarkRules};

impl Record {
    pub(crate) fn judge(&self, outcome: &Outcome, rules: &SnarkRules) -> Judged {
        require(self.grid_size == rules.grid_size, "its rules have another grid")?;
        require(outcome.overruns == [0; 2], "only tanks can overrun")?;
        let [own, other] = outcome.fuel;
        require(own <= rules.fuel && other == 0, "it uses more fuel than its rules allow")?;
        let mut hunt = Hunt::new(rules, self.snark);
        for target in &self.targets {
            let shot = hunt.shoot(target.x.into(), target.y.into());
            require(shot.is_ok(), "it has more shots than its rules allow")?;
        }
        if let Some(fault) = outcome.faults.first() {
            let is_at_start = fault.tick == 0 && outcome.ticks == 0;
            let is_at_next_shot = fault.tick == outcome.ticks + 1 && hunt.result().is_none();
            require(is_at_start || is_at_next_shot, "a fault is not where the hunt stops")?;
            hunt.fault();
        }
        hunt.give_up();
        Ok(hunt.result())
    }
}
