//! What the players did, by game.

use serde::{Deserialize, Serialize};

use crate::{Game, tank};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Play {
    Tank(tank::Record),
}

impl Play {
    pub fn game(&self) -> Game {
        match self {
            Play::Tank(_) => Game::Tank,
        }
    }

    /// Checks a record that came from a file, so that nothing that shows it need doubt it.
    pub(crate) fn validate(&self, ticks: u32) -> Result<(), String> {
        match self {
            Play::Tank(record) => record.validate(ticks),
        }
    }

    /// The first tick, shot or turn at which two records part; 0 is the set-up.
    pub(crate) fn first_difference(&self, other: &Play) -> Option<u32> {
        match (self, other) {
            (Play::Tank(ours), Play::Tank(theirs)) => ours.first_difference(theirs),
        }
    }
}

/// Where two lists first differ, the end of the shorter one included.
pub(crate) fn first_mismatch<T: PartialEq>(ours: &[T], theirs: &[T]) -> Option<usize> {
    (0..ours.len().max(theirs.len())).find(|&index| ours.get(index) != theirs.get(index))
}
