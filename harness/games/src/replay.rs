//! The saved record of one match.

use serde::{Deserialize, Serialize};

use crate::play::first_mismatch;
use crate::{ENGINE_VERSION, Game, Outcome, Play, Rules, Seed};

pub const REPLAY_VERSION: u32 = 1;
const FORMAT: &str = "tank-harness-replay";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Replay {
    pub engine: u32,
    pub seed: Seed,
    /// By seat.
    pub bots: Vec<BotId>,
    pub rules: Rules,
    pub outcome: Outcome,
    pub play: Play,
    /// In order of tick, then of seat.
    pub log: Vec<LogLine>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BotId {
    pub name: String,
    /// Of the `.wasm` file, in lower-case hex.
    pub sha256: String,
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
        Replay { engine: ENGINE_VERSION, seed, bots, rules, outcome, play, log }
    }

    pub fn game(&self) -> Game {
        self.play.game()
    }

    pub fn to_json(&self) -> String {
        let saved = Saved { format: FORMAT, version: REPLAY_VERSION, replay: self };
        serde_json::to_string(&saved).expect("a replay has only text keys") + "\n"
    }

    pub fn from_json(text: &str) -> Result<Self, ReplayError> {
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
        if let Some(seat) = faulted.chain(logged).chain(self.outcome.winner).find(|&s| s >= seats) {
            return Err(format!("there is no seat {seat}"));
        }
        self.rules.validate().map_err(|error| error.to_string())?;
        self.play.validate(self.outcome.ticks)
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
