//! What is said and shown of a hunt.

use serde_json::{Value, json};
use tank_games::snark::{Cell, Hint, Record, Shot};
use tank_games::{Ending, Replay};

use super::{GameReport, ReplayKeys};
use crate::report::text::seat_name;
use crate::report::viewer_data::{Audience, Mark, Scene};
use crate::text::counted;

const SHOT_MILLIS: u64 = 1_000;

fn shot_line(shot: Shot) -> String {
    let target = Cell { x: shot.x, y: shot.y };
    if shot.hint == Hint::Hit {
        return format!("{target} hits");
    }
    let cells = counted(shot.possible.cells(), "cell", "cells");
    format!("{target} misses: the snark is {}, which leaves {cells}", shot.hint.in_words())
}

impl GameReport for Record {
    fn result(&self, replay: &Replay) -> String {
        let (name, snark) = (seat_name(replay, 0), self.snark);
        let shots = counted(self.targets.len(), "shot", "shots");
        let loss = match replay.outcome.ending {
            Ending::Kill => return format!("{name} wins: it hit the snark at {snark} in {shots}."),
            Ending::Fault => "faulted".to_owned(),
            Ending::OutOfShots => format!("had {shots}, and missed"),
            _ => format!("gave up after {shots}"),
        };
        format!("The snark at {snark} wins: {name} {loss}.")
    }

    fn details(&self, _: &Replay) -> Vec<String> {
        const MOST_LISTED: usize = 10;
        let shots = self.shots();
        let listed = shots.iter().map(|&Shot { x, y, hint, .. }| match hint {
            Hint::Hit => format!("{} hit", Cell { x, y }),
            _ => format!("{} {hint:?}", Cell { x, y }),
        });
        let fits = (1..=MOST_LISTED).contains(&shots.len());
        Vec::from_iter(fits.then(|| format!("Shots: {}.", Vec::from_iter(listed).join(", "))))
    }

    fn events(&self, _: &Replay) -> Vec<(u32, String)> {
        let size = self.grid_size;
        let start = format!("the snark hides at {} on a {size} by {size} grid", self.snark);
        (0..).zip([start].into_iter().chain(self.shots().into_iter().map(shot_line))).collect()
    }

    fn match_keys(&self, replay: &Replay) -> Value {
        json!({ "shots_fired": replay.outcome.ticks, "fuel": [replay.outcome.fuel[0]] })
    }

    fn replay_keys(&self, _: &Replay) -> ReplayKeys {
        let Cell { x, y } = self.snark;
        ReplayKeys::Few(
            json!({ "grid_size": self.grid_size, "snark": [x, y], "shots": self.shots() }),
        )
    }

    fn scene(&self, replay: &Replay, _: Audience) -> Scene {
        let shots = self.shots();
        let hits = |step: usize| Some(shots.get(step.checked_sub(1)?)?.hint == Hint::Hit);
        let marks = vec![
            Mark::new(replay, "hit", "Hit", |_, step| hits(step) == Some(true)),
            Mark::new(replay, "miss", "Miss", |_, step| hits(step) == Some(false)),
        ];
        let board = json!({
            "size": self.grid_size,
            "snark": self.snark,
            "allowed": replay.rules.snark.shots,
            "shots": shots.iter().map(shown).collect::<Vec<_>>(),
        });
        Scene { step_millis: SHOT_MILLIS, marks, board }
    }
}

fn shown(shot: &Shot) -> Value {
    // Hints are numbered clockwise from north, which is 1.
    let bearing = (shot.hint as u32).checked_sub(1).map(|eighths| 45 * eighths);
    json!({
        "x": shot.x,
        "y": shot.y,
        "hint": shot.hint.in_words(),
        "bearing": bearing,
        "region": shot.possible,
        "cells": shot.possible.cells(),
    })
}
