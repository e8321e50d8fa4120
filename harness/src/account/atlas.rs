//! The account of a match.

use serde_json::{Value, json};
use tank_games::Replay;

impl super::Account for tank_games::atlas::Record {
    fn result(&self, _: &Replay) -> String {
        "not built yet".into()
    }
    fn details(&self, _: &Replay) -> Vec<String> {
        Vec::new()
    }
    fn events(&self, _: &Replay) -> Vec<(u32, String)> {
        Vec::new()
    }
    fn match_keys(&self, _: &Replay) -> Value {
        json!({})
    }
    fn replay_keys(&self, _: &Replay) -> Value {
        json!({})
    }
}
