//! A match as the JSON that scripts read.

use serde_json::{Map, Value, json};
use tank_games::Replay;

use super::games;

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

pub fn replay_json(replay: &Replay) -> Map<String, Value> {
    let mut keys = match_json(replay);
    keys.insert("log".into(), json!(replay.log));
    keys.extend(keys_of(games::of(replay).replay_keys(replay)));
    keys
}

fn keys_of(object: Value) -> impl Iterator<Item = (String, Value)> {
    let Value::Object(keys) = object else { unreachable!("keys come as an object") };
    keys.into_iter()
}
