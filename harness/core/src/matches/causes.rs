//! Why matches were not won, and what a student can do about each cause.

use serde::Serialize;
use tank_games::{Ending, Fault, Outcome};

use super::MatchSetup;
use super::series::Played;

/// Match numbers kept for each cause.
const MAX_EXAMPLES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Cause {
    Fault,
    Shot,
    BothShot,
    OutOfTime,
    OutOfShots,
    GaveUp,
    Outscored,
    EqualScores,
}

/// The matches that were lost or drawn in one way.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct CauseCount {
    pub cause: Cause,
    pub count: u32,
    /// The numbers of the first few.
    pub examples: Vec<u32>,
    /// How to play each of those alone.
    #[serde(skip)]
    pub setups: Vec<MatchSetup>,
    /// The first one. Its message is the bot's own text.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fault: Option<Fault>,
}

pub(super) fn add(counts: &mut Vec<CauseCount>, Played { number, setup, outcome }: Played) {
    let cause = Cause::of(setup.seat, &outcome);
    let at = counts.iter().position(|count| count.cause == cause).unwrap_or_else(|| {
        let fault = outcome.fault_of(setup.seat).cloned();
        counts.push(CauseCount { cause, count: 0, examples: vec![], setups: vec![], fault });
        counts.len() - 1
    });
    let same = &mut counts[at];
    same.count += 1;
    if same.examples.len() < MAX_EXAMPLES {
        same.examples.push(number);
        same.setups.push(setup);
    }
}

impl Cause {
    fn of(seat: usize, outcome: &Outcome) -> Self {
        match outcome.ending {
            _ if outcome.fault_of(seat).is_some() => Cause::Fault,
            // The other tank's fault is no win only if this one was hit in the same tick.
            Ending::Shot | Ending::Fault => Cause::Shot,
            Ending::BothShot => Cause::BothShot,
            Ending::OutOfTime => Cause::OutOfTime,
            Ending::OutOfShots | Ending::Kill => Cause::OutOfShots,
            Ending::GaveUp => Cause::GaveUp,
            Ending::BothDeclared | Ending::Overtaken | Ending::PlaceLimit => {
                if outcome.winner.is_some() { Cause::Outscored } else { Cause::EqualScores }
            }
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Cause::Fault => "ended by a fault",
            Cause::Shot => "lost, shot",
            Cause::BothShot => "drawn, both shot",
            Cause::OutOfTime => "drawn, out of time",
            Cause::OutOfShots => "lost, out of shots",
            Cause::GaveUp => "lost, gave up",
            Cause::Outscored => "lost on points",
            Cause::EqualScores => "drawn on points",
        }
    }

    pub fn advice(self) -> &'static str {
        match self {
            Cause::Fault => "The bot crashed or broke a rule. Fix this first.",
            Cause::Shot => {
                "The other gun found you first. Is yours turning towards it, the short way round?"
            }
            Cause::BothShot => {
                "Both fired in one tick. Have your aim ready before you are in range."
            }
            Cause::OutOfTime => {
                "Nobody was hit, and a draw is not a win. Do you get in range, aim and fire?"
            }
            Cause::OutOfShots => "Does each shot rule out as many cells as it can, on both axes?",
            Cause::GaveUp => "Returning with shots left is giving up. Keep shooting until you hit.",
            Cause::Outscored => {
                "Look for failed turns: a wrong recital or place locks you out. Then at what you score."
            }
            Cause::EqualScores => {
                "A draw is not a win. Do you declare while you could still add a place?"
            }
        }
    }
}
