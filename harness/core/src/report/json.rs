//! A match as the JSON that scripts read.

use serde::Serialize;
use serde_json::{Map, Value, json};
use tank_games::{LogLine, Replay};

use super::games::{self, ReplayKeys};

pub fn match_json(replay: &Replay) -> Map<String, Value> {
    let shared = json!({
        "game": replay.game(),
        "seed": replay.seed,
        "engine": replay.engine,
        "bots": replay.bots,
        "winner": replay.outcome.winner,
        "ending": replay.outcome.ending,
        "faults": replay.outcome.faults,
    });
    keys_of(shared).chain(keys_of(games::of(replay).match_keys(replay))).collect()
}

/// All of a replay. Serialise it straight to its reader: as values, a long duel takes gigabytes.
#[derive(Serialize)]
pub struct ReplayDocument<'a> {
    #[serde(flatten)]
    of_match: Map<String, Value>,
    log: &'a [LogLine],
    #[serde(flatten)]
    of_game: ReplayKeys,
}

impl<'a> ReplayDocument<'a> {
    pub fn of(replay: &'a Replay) -> Self {
        let of_game = games::of(replay).replay_keys(replay);
        ReplayDocument { of_match: match_json(replay), log: &replay.log, of_game }
    }
}

/// The [`ReplayDocument`] as values, for looking into a short match.
pub fn replay_json(replay: &Replay) -> Map<String, Value> {
    keys_of(json!(ReplayDocument::of(replay))).collect()
}

fn keys_of(object: Value) -> impl Iterator<Item = (String, Value)> {
    let Value::Object(keys) = object else { unreachable!("keys come as an object") };
    keys.into_iter()
}
