//! The `[rubric]` table of a contest file: what earns how many points.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};
use tank_games::Game;

use super::grading::{check_count, check_percent};
use crate::{bots, text};

const MAX_POINTS: f64 = 1_000_000.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Rubric {
    /// For a file that may play.
    pub admitted: Points,
    /// For defeating `random`, or passing Snark.
    pub passed: Points,
    /// By rank in the contest, from the first.
    pub extra_credit: Vec<Points>,
    pub challenges: Vec<Challenge>,
}

/// A further opponent or puzzle. What it leaves out is as in the lab.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Challenge {
    pub points: Points,
    pub game: Option<GameName>,
    pub opponent: Option<Opponent>,
    pub percent: Option<Percent>,
    pub matches: Option<Matches>,
    pub draws: Option<Draws>,
}

// Each value is checked as it is read, so that a mistake is reported with its line.

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct Points(pub f64);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "f64")]
pub struct Percent(pub f64);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "u32")]
pub struct Matches(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct GameName(pub Game);

/// As on the command line, a word without a dot or a slash is a built-in bot.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Opponent {
    Builtin(String),
    File(PathBuf),
}

/// What a draw counts for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", rename_all = "lowercase")]
pub enum Draws {
    Nothing,
    Half,
}

impl TryFrom<String> for Draws {
    type Error = String;

    fn try_from(word: String) -> Result<Self, String> {
        match word.trim().to_lowercase().as_str() {
            "nothing" => Ok(Draws::Nothing),
            "half" => Ok(Draws::Half),
            _ => Err(format!("a draw cannot count for {word:?}; write \"half\" or \"nothing\"")),
        }
    }
}

impl From<Opponent> for String {
    fn from(opponent: Opponent) -> Self {
        match opponent {
            Opponent::Builtin(name) => name,
            Opponent::File(path) => path.to_string_lossy().into(),
        }
    }
}

impl Default for Rubric {
    fn default() -> Self {
        let extra_credit = [10.0, 6.0, 3.0].map(Points).to_vec();
        Rubric { admitted: Points(20.0), passed: Points(80.0), extra_credit, challenges: vec![] }
    }
}

impl Rubric {
    /// The extra credit of a rank, which counts from 1.
    pub fn prize(&self, rank: usize) -> f64 {
        rank.checked_sub(1).and_then(|at| self.extra_credit.get(at)).map_or(0.0, |points| points.0)
    }

    /// Extra credit left out.
    pub fn possible(&self) -> f64 {
        let challenges = self.challenges.iter().map(|challenge| challenge.points.0);
        hundredths(challenges.fold(self.admitted.0 + self.passed.0, |sum, points| sum + points))
    }
}

/// As gradebooks keep points.
pub(crate) fn hundredths(points: f64) -> f64 {
    (points * 100.0).round() / 100.0
}

impl TryFrom<f64> for Points {
    type Error = String;

    fn try_from(points: f64) -> Result<Self, String> {
        if !(0.0..=MAX_POINTS).contains(&points) {
            return Err(format!("{points} is no number of points; give 0 to {MAX_POINTS}"));
        }
        Ok(Points(hundredths(points.abs())))
    }
}

impl TryFrom<f64> for Percent {
    type Error = String;

    fn try_from(percent: f64) -> Result<Self, String> {
        check_percent(percent).map(|()| Percent(percent)).map_err(|why| format!("{percent} {why}"))
    }
}

impl TryFrom<u32> for Matches {
    type Error = String;

    fn try_from(matches: u32) -> Result<Self, String> {
        check_count(matches.into())
            .map(|()| Matches(matches))
            .map_err(|why| format!("{matches} {why}"))
    }
}

impl TryFrom<String> for GameName {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        name.trim().parse().map(GameName)
    }
}

impl TryFrom<String> for Opponent {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        if name.contains(char::is_control) {
            return Err(
                r"a \ between double quotes starts an escape; write paths with / instead".into()
            );
        }
        if name.contains(['.', '/', '\\']) {
            return Ok(Opponent::File(name.trim().replace('\\', "/").into()));
        }
        let duels = Game::ALL.into_iter().filter(|game| !game.is_solo());
        let known = || duels.clone().flat_map(bots::builtins).map(|bot| bot.name);
        if let Some(found) = known().find(|known| known.eq_ignore_ascii_case(name.trim())) {
            return Ok(Opponent::Builtin(found.into()));
        }
        let hint = text::closest(&name, known()).map_or_else(
            || {
                format!(
                    "give a {} file, or choose from {}",
                    bots::Format::endings(),
                    Vec::from_iter(known()).join(", ")
                )
            },
            |meant| format!("did you mean {meant}?"),
        );
        Err(format!("there is no built-in opponent {name:?}; {hint}"))
    }
}
