//! How a match of any game ended: all that tournaments and grading see of it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::TankRules;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// A seat; `None` is a draw, or the snark's win.
    pub winner: Option<usize>,
    pub ending: Ending,
    #[serde(deserialize_with = "crate::bounded::short_list")]
    pub faults: Vec<Fault>,
    /// The length of the match: ticks, shots fired or turns taken.
    pub ticks: u32,
    /// By seat, the ticks that ended because the fuel ran out. Only tanks can overrun.
    pub overruns: [u32; 2],
    /// By seat, the fuel used in play, start-up left out.
    pub fuel: [u64; 2],
    /// By seat, under tank rules that keep scores.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub scores: Option<[i32; 2]>,
    #[serde(skip)]
    pub stalls: Stalls,
}

/// What held the tanks up, by seat.
///
/// It is only for advice. No file holds it, so it is 0 in an outcome that was read from one, and
/// outcomes that differ in nothing else are equal.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub struct Stalls {
    /// The most overruns in a row in which it took no action.
    pub longest: [u32; 2],
    pub repeats: [Repeats; 2],
    /// The first that it made.
    pub idle_calls: [Option<IdleCall>; 2],
}

/// An action that did nothing, since it was given this value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IdleCall {
    Move(i32),
    RotateTurret(i32),
}

/// The ticks that a tank ended by repeating one action before it had used the other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Repeats {
    pub moves: u32,
    pub turns: u32,
}

impl PartialEq for Stalls {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    /// Any game: a fault decided it.
    Fault,
    /// Tanks: one was hit.
    Shot,
    /// Tanks: both were hit in one tick.
    BothShot,
    /// Tanks: both stood after the last tick.
    OutOfTime,
    /// Tanks: both stood after the last tick, under rules that keep scores.
    Points,
    /// Snark: the hunter hit it.
    Kill,
    /// Snark: the last shot missed.
    OutOfShots,
    /// Snark: the hunter gave up or returned early.
    GaveUp,
    /// Atlas: both scores are final.
    BothDeclared,
    /// Atlas: a player passed the score of one who had declared.
    Overtaken,
    /// Atlas: the sequence is as long as it may be.
    PlaceLimit,
}

/// Something that a bot did which loses it the match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    pub seat: usize,
    /// 0 before play.
    pub tick: u32,
    /// May hold the bot's own text.
    pub message: String,
    /// Function names, innermost first; empty where the module has none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[serde(deserialize_with = "crate::bounded::short_list")]
    pub backtrace: Vec<String>,
    /// Only a script has one.
    #[serde(flatten)]
    pub location: Option<Location>,
    /// Those of a script's innermost call, by name. Only a recorded match has them.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub variables: BTreeMap<String, String>,
}

/// A line of a script.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Location {
    pub file: String,
    /// From 1.
    pub line: u32,
}

impl Outcome {
    /// Whether [`TankRules::SUGGESTED_STUCK_TICKS`] makes, or would have made, this seat fault.
    /// Only for a match that has just been played.
    pub fn was_stuck(&self, seat: usize) -> bool {
        self.stalls.longest[seat] >= TankRules::SUGGESTED_STUCK_TICKS
    }

    pub fn fault_of(&self, seat: usize) -> Option<&Fault> {
        self.faults.iter().find(|fault| fault.seat == seat)
    }
}
