//! What the players did, by game.

use serde::{Deserialize, Serialize};

use crate::{Ending, Game, Outcome, Rules, atlas, snark, tank};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(clippy::large_enum_variant, reason = "a match has one, and most are duels")]
pub enum Play {
    Tank(tank::Record),
    Snark(snark::Record),
    Atlas(atlas::Record),
}

impl Play {
    pub fn game(&self) -> Game {
        match self {
            Play::Tank(_) => Game::Tank,
            Play::Snark(_) => Game::Snark,
            Play::Atlas(_) => Game::Atlas,
        }
    }

    /// The start of a solo game, which the seed alone does not tell.
    pub fn solo_start(&self) -> Option<snark::Cell> {
        if let Play::Snark(record) = self { Some(record.snark) } else { None }
    }

    /// By tick, the fuel that a seat used; nothing in a game of turns.
    pub fn fuel_by_tick(&self, seat: usize) -> &[tank::FuelUse] {
        if let Play::Tank(record) = self { &record.tracks[seat].fuel } else { &[] }
    }

    /// Checks a record that came from a file, so that nothing that shows it need doubt it.
    pub(crate) fn validate(&self, ticks: u32) -> Result<(), String> {
        match self {
            Play::Tank(record) => record.validate(ticks),
            Play::Snark(record) => record.validate(ticks),
            Play::Atlas(record) => record.validate(ticks),
        }
    }

    /// Whether the referee, given this valid record and the outcome's faults, comes to that outcome.
    /// An error says what does not fit.
    pub(crate) fn check_outcome(
        &self,
        outcome: &Outcome,
        rules: &Rules,
    ) -> Result<(), &'static str> {
        require(outcome.faults.is_sorted_by(|a, b| a.seat < b.seat), "a seat faults twice")?;
        let result = match self {
            Play::Tank(record) => record.judge(outcome, &rules.tank),
            Play::Snark(record) => record.judge(outcome, &rules.snark),
            Play::Atlas(record) => record.judge(outcome, &rules.atlas),
        };
        let (winner, ending) = result?.ok_or("the play stops before the match is over")?;
        require(winner == outcome.winner, "the play has another winner")?;
        require(ending == outcome.ending, "the play has another ending")
    }

    /// The first tick, shot or turn at which two records part; 0 is the set-up.
    pub(crate) fn first_difference(&self, other: &Play) -> Option<u32> {
        match (self, other) {
            (Play::Tank(ours), Play::Tank(theirs)) => ours.first_difference(theirs),
            (Play::Snark(ours), Play::Snark(theirs)) => ours.first_difference(theirs),
            (Play::Atlas(ours), Play::Atlas(theirs)) => ours.first_difference(theirs),
            _ => Some(0),
        }
    }
}

/// The winner and the ending, or `None` if the match is not over; or else what does not fit.
pub(crate) type Judged = Result<Option<(Option<usize>, Ending)>, &'static str>;

pub(crate) fn require(holds: bool, otherwise: &'static str) -> Result<(), &'static str> {
    if holds { Ok(()) } else { Err(otherwise) }
}

/// Where two lists first differ, the end of the shorter one included.
pub(crate) fn first_mismatch<T: PartialEq>(ours: &[T], theirs: &[T]) -> Option<usize> {
    (0..ours.len().max(theirs.len())).find(|&index| ours.get(index) != theirs.get(index))
}
