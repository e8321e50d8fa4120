//! The saved record of one match.

use serde::de::{IgnoredAny, MapAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize};

use crate::play::first_mismatch;
use crate::{ENGINE_VERSION, Game, Language, Outcome, Play, Rules, Seed};

/// Format 2 adds the beacons rules, and format 3 a script's language and the location of its fault.
pub const REPLAY_VERSION: u32 = 3;
const FORMAT: &str = "tank-harness-replay";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    pub engine: u32,
    pub seed: Seed,
    /// By seat.
    #[serde(deserialize_with = "crate::bounded::short_list")]
    pub bots: Vec<BotId>,
    pub rules: Rules,
    pub outcome: Outcome,
    pub play: Play,
    /// In order of tick, then of seat.
    #[serde(deserialize_with = "crate::bounded::list")]
    pub log: Vec<LogLine>,
    /// For each tank that overran, if that was looked into. The largest share comes first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[serde(deserialize_with = "crate::bounded::short_list")]
    pub fuel_use: Vec<FuelShare>,
}

/// How much of a tank's fuel went into one function, in the ticks in which it overran.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FuelShare {
    pub seat: usize,
    /// The bot's own text.
    pub function: String,
    pub percent: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct BotId {
    pub name: String,
    /// Of its file, in lower-case hex.
    pub sha256: String,
    /// Only a script has one.
    #[serde(flatten)]
    pub runtime: Option<RuntimeId>,
}

/// The module that plays a language's scripts. Another build of it uses other amounts of fuel.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct RuntimeId {
    #[serde(rename = "runtime")]
    pub sha256: String,
    #[serde(default)]
    pub language: Language,
}

impl BotId {
    /// `None` for a module.
    pub fn language(&self) -> Option<Language> {
        Some(self.runtime.as_ref()?.language)
    }

    /// Its module counts so many for each unit of fuel that the rules speak of.
    pub fn fuel_factor(&self, rules: &Rules) -> u32 {
        self.language().map_or(1, |language| (language.info().fuel_factor)(rules))
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LogLine {
    pub seat: usize,
    pub tick: u32,
    pub text: String,
}

#[derive(Debug, thiserror::Error)]
pub enum ReplayError {
    #[error("it is not a replay")]
    NotAReplay,
    #[error("it is empty or cut off; copy the file again, or play the match again with its seed")]
    CutOff,
    #[error(
        "it is in replay format {0}, and this harness reads up to format {REPLAY_VERSION}; install a newer harness"
    )]
    Newer(u32),
    #[error("it is damaged ({0}); copy the file again, or play the match again with its seed")]
    Damaged(String),
}

#[derive(Serialize)]
struct Saved<'a> {
    format: &'static str,
    version: u32,
    #[serde(flatten)]
    replay: &'a Replay,
}

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u32,
}

/// Reads no further than the key `format`, and notes whether it is a replay's.
struct FormatKey<'a>(&'a mut bool);

impl<'de> Visitor<'de> for FormatKey<'_> {
    type Value = ();

    fn expecting(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("a replay")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut keys: A) -> Result<(), A::Error> {
        while let Some(key) = keys.next_key::<String>()? {
            if key == "format" {
                *self.0 = keys.next_value::<String>()? == FORMAT;
                break;
            }
            keys.next_value::<IgnoredAny>()?;
        }
        Ok(())
    }
}

impl Replay {
    /// A match that this engine has just played.
    pub fn new(
        seed: Seed,
        bots: Vec<BotId>,
        rules: &Rules,
        outcome: Outcome,
        play: Play,
        mut log: Vec<LogLine>,
    ) -> Self {
        let mut rules = rules.clone();
        if play.game() != Game::Atlas {
            rules.atlas.dictionary = None;
        }
        log.sort_by_key(|line| (line.tick, line.seat));
        let fuel_use = Vec::new();
        Replay { engine: ENGINE_VERSION, seed, bots, rules, outcome, play, log, fuel_use }
    }

    pub fn game(&self) -> Game {
        self.play.game()
    }

    pub fn to_json(&self) -> String {
        let saved = Saved { format: FORMAT, version: REPLAY_VERSION, replay: self };
        serde_json::to_string(&saved).expect("a replay has only text keys") + "\n"
    }

    pub fn from_json(text: &str) -> Result<Self, ReplayError> {
        let replay = Self::from_doubtful_json(text)?;
        replay.check_outcome()?;
        Ok(replay)
    }

    /// Without [`Replay::check_outcome`], for one that is about to be played again.
    pub fn from_doubtful_json(text: &str) -> Result<Self, ReplayError> {
        let header: Header = serde_json::from_str(text).map_err(|error| match error {
            _ if error.is_eof() => ReplayError::CutOff,
            _ if text.contains(FORMAT) => ReplayError::Damaged(error.to_string()),
            _ => ReplayError::NotAReplay,
        })?;
        if header.format != FORMAT {
            return Err(ReplayError::NotAReplay);
        }
        if header.version > REPLAY_VERSION {
            return Err(ReplayError::Newer(header.version));
        }
        let replay: Replay =
            serde_json::from_str(text).map_err(|error| ReplayError::Damaged(error.to_string()))?;
        replay.validate().map_err(ReplayError::Damaged)?;
        Ok(replay)
    }

    fn validate(&self) -> Result<(), String> {
        let seats = self.game().seats();
        if self.bots.len() != seats {
            return Err(format!("it lists {} bots for {seats} seats", self.bots.len()));
        }
        let faulted = self.outcome.faults.iter().map(|fault| fault.seat);
        let logged = self.log.iter().map(|line| line.seat);
        let measured = self.fuel_use.iter().map(|share| share.seat);
        let mut named = faulted.chain(logged).chain(measured).chain(self.outcome.winner);
        if let Some(seat) = named.find(|&seat| seat >= seats) {
            return Err(format!("there is no seat {seat}"));
        }
        self.rules.validate().map_err(|error| error.to_string())?;
        self.play.validate(self.outcome.ticks)
    }

    /// An error if the outcome is not the one that the play has under the replay's own rules.
    pub fn check_outcome(&self) -> Result<(), ReplayError> {
        // A later engine may judge by rules that this one does not know.
        if self.engine > ENGINE_VERSION {
            return Ok(());
        }
        let contradiction = |what| format!("its outcome contradicts its play: {what}");
        let checked = self.play.check_outcome(&self.outcome, &self.rules);
        checked.map_err(|what| ReplayError::Damaged(contradiction(what)))
    }

    /// Whether the file says that it is a replay, of any version, even if the rest is damaged.
    pub fn is_named_by(file: impl std::io::Read) -> bool {
        let mut is_named = false;
        let _ =
            serde_json::Deserializer::from_reader(file).deserialize_map(FormatKey(&mut is_named));
        is_named
    }

    /// The first tick, shot or turn at which two playings of a match part; 0 is the set-up.
    pub fn first_difference(&self, other: &Replay) -> Option<u32> {
        let in_log = first_mismatch(&self.log, &other.log).and_then(|index| {
            [self, other].iter().filter_map(|replay| Some(replay.log.get(index)?.tick)).min()
        });
        let at_end =
            (self.outcome != other.outcome).then(|| self.outcome.ticks.min(other.outcome.ticks));
        [self.play.first_difference(&other.play), in_log, at_end].into_iter().flatten().min()
    }
}
