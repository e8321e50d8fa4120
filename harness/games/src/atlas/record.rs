//! What the players did, and the turns rebuilt from it. None of it needs the dictionary.

use serde::{Deserialize, Serialize};

use super::dictionary::MAX_LETTER_SCORE;
use super::failure::is_folded;
use super::{Failure, MAX_NAME_BYTES, MAX_NAMES, Place, Standing, Status};
use crate::play::first_mismatch;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Record {
    pub opening: Place,
    /// From turn 1. A turn that ended in a fault has none.
    #[serde(deserialize_with = "crate::bounded::list")]
    pub actions: Vec<Action>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Action {
    Add { place: Place, points: u32 },
    Declare,
    Fail(Failure),
}

/// A turn as it is shown.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Turn<'a> {
    pub seat: usize,
    /// "add", "declare" or "fail".
    pub action: &'static str,
    /// The key of the place added.
    pub place: Option<&'a str>,
    /// That place as the dictionary spells it.
    pub name: Option<&'a str>,
    pub points: u32,
    /// Why the turn failed.
    pub reason: Option<String>,
    /// By seat, after the turn.
    pub scores: [u32; 2],
    /// By seat, after the turn.
    pub statuses: [Status; 2],
}

impl Record {
    pub fn turns(&self) -> Vec<Turn<'_>> {
        let mut standing = Standing::default();
        let mut turns = Vec::with_capacity(self.actions.len());
        for done in &self.actions {
            let seat = standing.to_play;
            standing = standing.after(done);
            let (action, added, points, reason) = match done {
                Action::Add { place, points } => ("add", Some(place), *points, None),
                Action::Declare => ("declare", None, 0, None),
                Action::Fail(failure) => ("fail", None, 0, Some(failure.to_string())),
            };
            let (place, name) = added.map(|place| (&*place.key, &*place.name)).unzip();
            let Standing { scores, statuses, .. } = standing;
            turns.push(Turn { seat, action, place, name, points, reason, scores, statuses });
        }
        turns
    }

    /// The standing after the last turn.
    pub fn standing(&self) -> Standing {
        self.actions.iter().fold(Standing::default(), Standing::after)
    }

    pub(crate) fn validate(&self, turns: u32) -> Result<(), String> {
        if self.actions.len() != turns as usize {
            return Err(format!("the record does not cover the match's {turns} turns"));
        }
        if !is_well_formed(&self.opening) {
            return Err("the opening place is not a place".into());
        }
        let mut standing = Standing::default();
        for (turn, action) in (1..).zip(&self.actions) {
            // With the bound on points, this keeps the scores far from overflow.
            if standing.ending(MAX_NAMES as u32).is_some() {
                return Err(format!("turn {turn} comes after the end of the match"));
            }
            let fits = match action {
                Action::Add { place, points } => {
                    is_well_formed(place) && *points <= place.key.len() as u32 * MAX_LETTER_SCORE
                }
                Action::Declare => true,
                Action::Fail(failure) => failure.is_well_formed(),
            };
            if !fits {
                return Err(format!("turn {turn} has an impossible place or score"));
            }
            standing = standing.after(action);
        }
        Ok(())
    }

    pub(crate) fn first_difference(&self, other: &Record) -> Option<u32> {
        if self.opening != other.opening {
            return Some(0);
        }
        first_mismatch(&self.actions, &other.actions).map(|index| index as u32 + 1)
    }
}

/// Does not fold the name again: a stored replay must outlive any change to the folding tables.
fn is_well_formed(Place { key, name }: &Place) -> bool {
    !key.is_empty()
        && is_folded(key)
        && name.len() <= MAX_NAME_BYTES
        && !name.chars().any(char::is_control)
}
