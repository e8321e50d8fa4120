//! The matches that each finalist plays for one sample of its score.
//!
//! After a full round robin, a sample is one seed against every other bot. After a sampled one, it
//! is one seed against one bot that is drawn at random. Either way all finalists get the same.

use std::ops::Range;

use tank_games::{Rng, Stream};

use super::FIRST_FINALS_MATCH;
use crate::tournament::Run;

/// After a sampled round robin, each bot of a pairing is in turn the opponent, for one seed.
const MATCHES_A_TURN: u32 = 4;

/// Which bot of the pairing is the opponent in this match of a sampled run, if it is of the finals.
pub(in crate::tournament) fn opponent_side(number: u32) -> Option<usize> {
    Some((number.checked_sub(FIRST_FINALS_MATCH)? % MATCHES_A_TURN / 2) as usize)
}

/// The number that a match of a sampled run has in the series of its seed.
pub(in crate::tournament) fn number_in_series(number: u32) -> u32 {
    number.checked_sub(FIRST_FINALS_MATCH).map_or(number, |own| own / MATCHES_A_TURN * 2 + own % 2)
}

/// The opponents of one sample, each with the number of the seed to play against it.
pub(super) type Sample = Vec<(usize, u32)>;

pub(super) struct Sampler {
    bots: usize,
    /// After a sampled round robin: the draw, and how often each bot has come up in it.
    draw: Option<(Rng, Vec<u32>)>,
}

impl Sampler {
    pub(super) fn new(run: &Run) -> Self {
        let (bots, rng) = (run.bots().len(), run.seed().series(u64::MAX - 1).rng(Stream::Setup));
        Sampler { bots, draw: run.roster().matches_each.map(|_| (rng, vec![0; bots])) }
    }

    /// These must be the next in order.
    pub(super) fn take(&mut self, samples: Range<u32>) -> Vec<Sample> {
        let sample = |number| match &mut self.draw {
            None => (0..self.bots).map(|opponent| (opponent, number)).collect(),
            Some((rng, counts)) => {
                let opponent = rng.below(self.bots as u64) as usize;
                counts[opponent] += 1;
                vec![(opponent, counts[opponent] - 1)]
            }
        };
        samples.map(sample).collect()
    }

    /// The two matches of a seed, counted from the first of the finals.
    pub(super) fn matches(&self, finalist: usize, (opponent, seed): (usize, u32)) -> Range<u32> {
        let first = match self.draw {
            None => 2 * seed,
            Some(_) => MATCHES_A_TURN * seed + 2 * u32::from(opponent > finalist),
        };
        first..if finalist == opponent { first } else { first + 2 }
    }
}
