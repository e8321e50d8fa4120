//! The one description of each game. Shared code asks it, and never which game is played.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::snark::{Cell, PerfectPlay, perfect_play};
use crate::{Rules, tank};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Game {
    #[default]
    Tank,
    Snark,
    Atlas,
}

pub struct GameInfo {
    /// In commands and files.
    pub name: &'static str,
    /// In a sentence, as in "a bot for the tank duel".
    pub title: &'static str,
    /// The function that a bot exports to play it.
    pub entry_point: &'static str,

    /// What a bot is, as in "the random tank".
    pub player_noun: &'static str,
    /// What the `tick` of a fault or a log line counts.
    pub tick_noun: &'static str,
    /// One for each bot in a match.
    pub seat_names: &'static [&'static str],
    /// Whether the bots act at once, on fuel that is given a tick at a time. If not, they take
    /// turns, on fuel for the whole match.
    pub is_real_time: bool,
}

const TANK: GameInfo = GameInfo {
    name: "tank",
    title: "the tank duel",
    entry_point: "maneuver",

    player_noun: "tank",
    tick_noun: "tick",
    seat_names: &tank::SEAT_COLOURS,
    is_real_time: true,
};

const SNARK: GameInfo = GameInfo {
    name: "snark",
    title: "the Snark hunt",
    entry_point: "hunt",

    player_noun: "hunter",
    tick_noun: "shot",
    seat_names: &["first"],
    is_real_time: false,
};

const ATLAS: GameInfo = GameInfo {
    name: "atlas",
    title: "Memory Atlas",
    entry_point: "take_turn",

    player_noun: "Atlas player",
    tick_noun: "turn",
    seat_names: &["first", "second"],
    is_real_time: false,
};

/// A game for one is played from every start once, so its scores carry no luck.
#[derive(Clone, Copy, Debug)]
pub struct Solo {
    pub grid_size: u32,
    pub perfect: PerfectPlay,
}

impl Solo {
    pub fn matches(self) -> u32 {
        self.grid_size.pow(2)
    }

    pub fn start(self, number: u32) -> Cell {
        Cell::of_hunt(number, self.grid_size)
    }
}

impl Game {
    pub const ALL: [Game; 3] = [Game::Tank, Game::Snark, Game::Atlas];

    pub const fn info(self) -> &'static GameInfo {
        match self {
            Game::Tank => &TANK,
            Game::Snark => &SNARK,
            Game::Atlas => &ATLAS,
        }
    }

    pub fn name(self) -> &'static str {
        self.info().name
    }

    pub fn entry_point(self) -> &'static str {
        self.info().entry_point
    }

    pub fn tick_noun(self) -> &'static str {
        self.info().tick_noun
    }

    pub fn seats(self) -> usize {
        self.info().seat_names.len()
    }

    pub fn is_solo(self) -> bool {
        self.seats() == 1
    }

    /// `None` for a duel.
    pub fn solo(self, rules: &Rules) -> Option<Solo> {
        match self {
            Game::Snark => {
                Some(Solo { grid_size: rules.snark.grid_size, perfect: perfect_play(&rules.snark) })
            }
            Game::Tank | Game::Atlas => None,
        }
    }

    /// A bot's allowance: for a tick of a real-time game, and otherwise for the match.
    pub fn fuel(self, rules: &Rules) -> u64 {
        match self {
            Game::Tank => rules.tank.fuel,
            Game::Snark => rules.snark.fuel,
            Game::Atlas => rules.atlas.fuel,
        }
    }

    /// These rules, with those of the other games at their defaults.
    pub fn own_rules(self, all: &Rules) -> Rules {
        let Rules { memory_mib, python_fuel_factor, java_fuel_factor, .. } = *all;
        let languages = all.languages.clone();
        let mut rules = Rules {
            memory_mib,
            python_fuel_factor,
            java_fuel_factor,
            languages,
            ..Rules::default()
        };
        match self {
            Game::Tank => rules.tank = all.tank.clone(),
            Game::Snark => rules.snark = all.snark.clone(),
            Game::Atlas => rules.atlas = all.atlas.clone(),
        }
        rules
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
        Game::ALL.into_iter().find(|game| game.name().eq_ignore_ascii_case(text)).ok_or_else(|| {
            let [others @ .., last] = Game::ALL.map(Game::name);
            format!("there is no game {text:?}; choose {} or {last}", others.join(", "))
        })
    }
}
