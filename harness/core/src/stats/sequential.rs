//! A test that may look after every sample, and stops when it knows.
//!
//! It bets against a claim about the mean score, at odds that are fair if the claim is true. By
//! Ville's inequality, the stake then grows forty-fold at most once in forty runs, however long
//! they last and whatever the shape of the scores.

use serde::Serialize;

/// A claim is rejected when betting against it has multiplied the stake by this: 1 in 40 is 2.5%.
const CONVINCING: f64 = 40.0;
/// The shares of their wealth that the bettors risk each time. Bold ones find large gaps soon.
const BOLDNESS: [f64; 6] = [0.9, 0.5, 0.25, 0.125, 0.062_5, 0.031_25];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Finding {
    Better,
    Worse,
    NoDifference,
}

/// Evidence that the mean of scores in 0..=1 is above `claim`.
#[derive(Clone)]
pub(super) struct Evidence {
    claim: f64,
    /// What the stake must be multiplied by.
    convincing: f64,
    wealth: [f64; BOLDNESS.len()],
    pub is_convincing: bool,
}

impl Evidence {
    pub(super) fn above(claim: f64, convincing: f64) -> Self {
        Evidence { claim, convincing, wealth: [1.0; BOLDNESS.len()], is_convincing: false }
    }

    pub(super) fn add(&mut self, score: f64) -> bool {
        if !self.is_convincing {
            for (wealth, boldness) in self.wealth.iter_mut().zip(BOLDNESS) {
                *wealth *= 1.0 + boldness * (score / self.claim - 1.0);
            }
            let mean = self.wealth.iter().sum::<f64>() / BOLDNESS.len() as f64;
            self.is_convincing = mean >= self.convincing;
        }
        self.is_convincing
    }
}

pub struct SequentialTest {
    /// For each side, that it scores over a half.
    ahead: [Evidence; 2],
    /// For each side, that it trails by less than the margin.
    close: [Evidence; 2],
}

impl SequentialTest {
    /// A mean score within `margin` of a half is no difference. The margin is below a half.
    pub fn new(margin: f64) -> Self {
        let both = |claim| [(); 2].map(|()| Evidence::above(claim, CONVINCING));
        SequentialTest { ahead: both(0.5), close: both(0.5 - margin) }
    }

    /// Takes the next sample's score, from 0 to 1. A finding ends the test.
    pub fn add(&mut self, score: f64) -> Option<Finding> {
        let add = |[ours, theirs]: &mut [Evidence; 2]| (ours.add(score), theirs.add(1.0 - score));
        match (add(&mut self.ahead), add(&mut self.close)) {
            ((true, _), _) => Some(Finding::Better),
            ((_, true), _) => Some(Finding::Worse),
            (_, (true, true)) => Some(Finding::NoDifference),
            _ => None,
        }
    }
}
