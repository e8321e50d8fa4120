//! Scores, lock-outs and whose turn it is: all that follows from the actions alone.

use serde::Serialize;

use super::Action;
use crate::Ending;

/// The numbers are the ABI's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    #[default]
    Playing = 0,
    LockedOut = 1,
    Declared = 2,
}

/// The default is the start of a match.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    pub scores: [u32; 2],
    pub statuses: [Status; 2],
    /// The seat whose turn is next.
    pub to_play: usize,
    /// Places added; the opening is not one of them.
    pub added: u32,
}

impl Standing {
    /// The standing once the seat to play has done this.
    pub(super) fn after(mut self, action: &Action) -> Standing {
        let (seat, other) = (self.to_play, 1 - self.to_play);
        match action {
            Action::Add { points, .. } => {
                self.scores[seat] += points;
                self.added += 1;
            }
            Action::Fail(_) if self.statuses[other] == Status::Playing => {
                self.statuses[seat] = Status::LockedOut;
            }
            Action::Fail(_) | Action::Declare => {
                self.statuses[seat] = Status::Declared;
                if self.statuses[other] == Status::LockedOut {
                    self.statuses[other] = Status::Playing;
                }
            }
        }
        if self.statuses[other] == Status::Playing {
            self.to_play = other;
        }
        self
    }

    /// The seat with the higher score.
    pub fn leader(&self) -> Option<usize> {
        (0..2).find(|&seat| self.scores[seat] > self.scores[1 - seat])
    }

    pub(super) fn ending(&self, max_places: u32) -> Option<Ending> {
        if self.statuses == [Status::Declared; 2] {
            Some(Ending::BothDeclared)
        } else if self.leader().is_some_and(|seat| self.statuses[1 - seat] == Status::Declared) {
            Some(Ending::Overtaken)
        } else {
            (self.added >= max_places).then_some(Ending::PlaceLimit)
        }
    }
}
