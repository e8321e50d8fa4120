//! The best that any hunter can do over the whole grid.

use serde::Serialize;

use crate::SnarkRules;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct PerfectPlay {
    pub kills: u32,
    /// Spent on those kills.
    pub shots: u32,
}

/// The most kills, then the fewest shots on them, with the snark in every cell once.
///
/// A hint is one three-way comparison on each axis, so `d` shots reach at most `2^d - 1` columns
/// and as many rows. Halving both axes meets that bound for every `d` at once.
pub fn perfect_play(rules: &SnarkRules) -> PerfectPlay {
    let mut best = PerfectPlay { kills: 0, shots: 0 };
    let mut reach = 0;
    for shot in 1..=rules.shots {
        reach = rules.grid_size.min(2 * reach + 1);
        best.shots += shot * (reach * reach - best.kills);
        best.kills = reach * reach;
    }
    best
}
