//! The referee of one hunt.

use super::{Cell, Hint, Record};
use crate::{Ending, SnarkRules};

#[derive(Clone, Debug)]
pub struct Hunt {
    record: Record,
    shots_left: u32,
    ending: Option<Ending>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ShotError {
    #[error("({x}, {y}) is off the grid: x and y go from 0 to {last}")]
    OffGrid { x: i64, y: i64, last: u32 },
    #[error("the hunt is over")]
    Over,
}

impl Hunt {
    /// # Panics
    /// If `snark` is off the grid.
    pub fn new(rules: &SnarkRules, snark: Cell) -> Self {
        assert!(snark.is_on_grid(rules.grid_size), "the snark at {snark} is off the grid");
        let record = Record { grid_size: rules.grid_size, snark, targets: Vec::new() };
        Hunt { record, shots_left: rules.shots, ending: None }
    }

    pub fn shots_left(&self) -> u32 {
        self.shots_left
    }

    pub fn shots_fired(&self) -> u32 {
        self.record.targets.len() as u32
    }

    /// Fires at a cell. With -1 for `x` or `y` it gives up instead, and there is no hint.
    /// An error changes nothing.
    pub fn shoot(&mut self, x: i64, y: i64) -> Result<Option<Hint>, ShotError> {
        if self.ending.is_some() {
            return Err(ShotError::Over);
        }
        if x == -1 || y == -1 {
            self.give_up();
            return Ok(None);
        }
        let side = 0..i64::from(self.record.grid_size);
        if !side.contains(&x) || !side.contains(&y) {
            return Err(ShotError::OffGrid { x, y, last: self.record.grid_size - 1 });
        }
        let target = Cell { x: x as u32, y: y as u32 };
        let hint = Hint::of(target, self.record.snark);
        self.record.targets.push(target);
        self.shots_left -= 1;
        if hint == Hint::Hit {
            self.ending = Some(Ending::Kill);
        } else if self.shots_left == 0 {
            self.ending = Some(Ending::OutOfShots);
        }
        Ok(Some(hint))
    }

    /// Changes nothing once the hunt is over.
    pub fn give_up(&mut self) {
        self.ending.get_or_insert(Ending::GaveUp);
    }

    /// Changes nothing once the hunt is over.
    pub fn fault(&mut self) {
        self.ending.get_or_insert(Ending::Fault);
    }

    /// Once the hunt is over: the winner (`None` is the snark), and why.
    pub fn result(&self) -> Option<(Option<usize>, Ending)> {
        self.ending.map(|ending| ((ending == Ending::Kill).then_some(0), ending))
    }

    pub fn record(&self) -> &Record {
        &self.record
    }
}
