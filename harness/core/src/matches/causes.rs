//! Why matches were not won, and what a student can do about each cause.

use serde::{Deserialize, Serialize};
use tank_games::{Ending, Fault, Outcome, TankRules};

use super::MatchSetup;
use super::series::Played;

/// Match numbers kept for each cause.
const MAX_EXAMPLES: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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
    /// What a student can do about it, under the rules in force.
    #[serde(skip)]
    pub advice: &'static str,
    /// The bot's scores and then its opponent's, summed, where those decided a tank duel.
    #[serde(skip)]
    pub score_sums: Option<[i64; 2]>,
}

/// Counts a match unless it was won. The commonest cause stays first.
pub(crate) fn add(counts: &mut Vec<CauseCount>, played: Played, rules: &TankRules) {
    let Played { number, setup, outcome } = played;
    if outcome.winner == Some(setup.seat) {
        return;
    }
    let cause = Cause::of(setup.seat, &outcome);
    let at = counts.iter().position(|count| count.cause == cause).unwrap_or_else(|| {
        let fault = outcome.fault_of(setup.seat).cloned();
        let advice = cause.advice_under(rules, outcome.ending == Ending::Points);
        let (examples, setups, score_sums) = Default::default();
        counts.push(CauseCount { cause, count: 0, examples, setups, fault, advice, score_sums });
        counts.len() - 1
    });
    let same = &mut counts[at];
    same.count += 1;
    if let (Ending::Points, Some(scores)) = (outcome.ending, outcome.scores) {
        let [own, other] = same.score_sums.get_or_insert_default();
        *own += i64::from(scores[setup.seat]);
        *other += i64::from(scores[1 - setup.seat]);
    }
    if same.examples.len() < MAX_EXAMPLES {
        same.examples.push(number);
        same.setups.push(setup);
    }
    counts.sort_by_key(|same| (std::cmp::Reverse(same.count), same.cause));
}

const ADVICE_AMONG_WALLS: &str = "Nobody was hit, and a draw is not a win. Walls stop moves and shots: do you find a way round them?";

fn advice_on_points(rules: &TankRules) -> &'static str {
    match (rules.beacons > 0, rules.walls > 0) {
        (false, _) => {
            "Hits score, and do not kill. Keep your gun on the enemy, and fire whenever it is loaded."
        }
        (true, _) if rules.beacon_min < 0 => {
            "Beacons score, but some cost points. Do you reach the good ones, by a path that misses the bad?"
        }
        (true, true) => {
            "Beacons score. Do you drive to them, and find a way round the walls, or does the tank get stuck?"
        }
        (true, false) => {
            "Beacons score. Do you drive to the nearest, and on to the next as soon as it is taken?"
        }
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
            Ending::Points | Ending::BothDeclared | Ending::Overtaken | Ending::PlaceLimit => {
                outcome.winner.map_or(Cause::EqualScores, |_| Cause::Outscored)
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

    pub(super) fn advice_under(self, rules: &TankRules, is_by_points: bool) -> &'static str {
        match self {
            _ if is_by_points => advice_on_points(rules),
            Cause::OutOfTime if rules.walls > 0 => ADVICE_AMONG_WALLS,
            _ => self.advice(),
        }
    }

    fn advice(self) -> &'static str {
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
