//! Which game is played.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Game {
    Tank,
    Snark,
    Atlas,
}

impl Game {
    pub const ALL: [Game; 3] = [Game::Tank, Game::Snark, Game::Atlas];

    pub fn name(self) -> &'static str {
        match self {
            Game::Tank => "tank",
            Game::Snark => "snark",
            Game::Atlas => "atlas",
        }
    }

    /// The function that a bot exports to play this game.
    pub fn entry_point(self) -> &'static str {
        match self {
            Game::Tank => "maneuver",
            Game::Snark => "hunt",
            Game::Atlas => "take_turn",
        }
    }

    /// How many bots play one match.
    pub fn seats(self) -> usize {
        match self {
            Game::Snark => 1,
            Game::Tank | Game::Atlas => 2,
        }
    }

    /// What the `tick` of a fault or a log line counts.
    pub fn tick_noun(self) -> &'static str {
        match self {
            Game::Tank => "tick",
            Game::Snark => "shot",
            Game::Atlas => "turn",
        }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Game {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Game::ALL
            .into_iter()
            .find(|game| game.name().eq_ignore_ascii_case(text))
            .ok_or_else(|| format!("there is no game {text:?}; choose tank, snark or atlas"))
    }
}
