//! What each game says and shows of its own record.

mod atlas;
mod beacons;
mod snark;
mod tank;

use serde::Serialize;
use serde_json::Value;
use tank_games::tank::{Frame, Map};
use tank_games::{Play, Replay};

use super::viewer_data::{Audience, Scene};

#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum ReplayKeys {
    /// An object.
    Few(Value),
    /// Too many to be made into values.
    Frames {
        /// `None` under the classic rules.
        #[serde(skip_serializing_if = "Option::is_none")]
        map: Option<Map>,
        frames: Vec<Frame>,
    },
}

/// All text from it is safe to print.
pub(super) trait GameReport {
    /// Who won and how, in a sentence.
    fn result(&self, replay: &Replay) -> String;

    /// More lines for the summary, such as fuel used.
    fn details(&self, replay: &Replay) -> Vec<String>;

    /// What happened, each with its tick, shot or turn, in order.
    fn events(&self, replay: &Replay) -> Vec<(u32, String)>;

    /// The game's own keys for a match's JSON, as an object.
    fn match_keys(&self, replay: &Replay) -> Value;

    /// The keys that a replay's JSON adds to those.
    fn replay_keys(&self, replay: &Replay) -> ReplayKeys;

    /// The game's own part of what the viewer draws.
    fn scene(&self, replay: &Replay, audience: Audience) -> Scene;
}

pub(super) fn of(replay: &Replay) -> &dyn GameReport {
    match &replay.play {
        Play::Tank(record) => record,
        Play::Snark(record) => record,
        Play::Atlas(record) => record,
    }
}
