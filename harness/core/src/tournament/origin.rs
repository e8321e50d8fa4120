//! Binds stored results to the seed and rules that they were played under.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tank_arena::sha256_hex;
use tank_games::{ENGINE_VERSION, Game, Rules, Seed};

use super::manifest::Manifest;
use crate::error::{Error, Result};
use crate::message::message;

/// All that a match depends on, besides its bots.
///
/// The rules are written out, not hashed: a later release may add one, which then takes its default.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Origin {
    engine: u32,
    game: Game,
    seed: Seed,
    /// Without the dictionary, which may be large.
    rules: Rules,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    dictionary_sha256: Option<String>,
}

impl Origin {
    pub(super) fn of(manifest: &Manifest) -> Self {
        let Manifest { engine, game, seed, mut rules, .. } = manifest.clone();
        let names = rules.atlas.dictionary.take();
        let dictionary_sha256 = names.map(|names| sha256_hex(names.join("\n").as_bytes()));
        Origin { engine, game, seed, rules, dictionary_sha256 }
    }

    /// The first thing that differs, as "seed 7, not 8".
    pub(super) fn difference(&self, wanted: &Origin) -> Option<String> {
        if self.game == wanted.game && self.dictionary_sha256 != wanted.dictionary_sha256 {
            return Some("another dictionary".into());
        }
        let named = |Origin { engine, game, seed, rules, .. }: &Origin| json!({"engine version": engine, "game": game, "seed": seed, "rules": rules});
        first_difference("", &named(self), &named(wanted))
    }
}

fn first_difference(key: &str, ours: &Value, theirs: &Value) -> Option<String> {
    let Some((own, other)) = ours.as_object().zip(theirs.as_object()) else {
        let shown =
            |value: &Value| if value.is_null() { "unset".into() } else { value.to_string() };
        return (ours != theirs).then(|| format!("{key} {}, not {}", shown(ours), shown(theirs)));
    };
    // A rule that has its default may be left out, on either side.
    own.keys().chain(other.keys()).find_map(|inner| {
        let path = if key.is_empty() { inner.clone() } else { format!("{key}.{inner}") };
        first_difference(&path, &ours[inner], &theirs[inner])
    })
}

/// Refuses a file whose origin is not this run's. One without any is for `recheck` to judge.
pub(super) fn check(file: &Path, origin: Option<&Origin>, manifest: &Manifest) -> Result<()> {
    let cause = match origin {
        Some(origin) => {
            let mut wanted = Origin::of(manifest);
            // This harness plays nothing into another engine's run, so it leaves that to the other.
            if manifest.engine != ENGINE_VERSION {
                wanted.engine = origin.engine;
            }
            origin.difference(&wanted).map(|difference| format!("it has {difference}"))
        }
        None if manifest.allows_unbound_results() => None,
        None => Some("it is of run format 1, and this run is not".into()),
    };
    cause.map_or(Ok(()), |cause| Err(foreign(file, &cause)))
}

pub(super) fn foreign(file: &Path, cause: &str) -> Error {
    let shown = file.display();
    Error::conflict(message!(
        "{shown} is from another run: {cause}. If run.json was edited, undo that; otherwise move \
        this file out of the folder, and give the tournament's command again"
    ))
}
