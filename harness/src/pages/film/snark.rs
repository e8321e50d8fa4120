//! The shots of a hunt.

use serde_json::{Value, json};
use tank_games::Replay;
use tank_games::snark::{Hint, Record, Shot};

use super::{Mark, Scene};

const SHOT_MILLIS: u64 = 1_000;

pub(super) fn scene(replay: &Replay, record: &Record) -> Scene {
    let shots = record.shots();
    let hits = |step: usize| Some(shots.get(step.checked_sub(1)?)?.hint == Hint::Hit);
    let marks = vec![
        Mark::new(replay, "hit", "Hit", |_, step| hits(step) == Some(true)),
        Mark::new(replay, "miss", "Miss", |_, step| hits(step) == Some(false)),
    ];
    let board = json!({
        "size": record.grid_size,
        "snark": record.snark,
        "allowed": replay.rules.snark.shots,
        "shots": shots.iter().map(shown).collect::<Vec<_>>(),
    });
    Scene { step_millis: SHOT_MILLIS, marks, board }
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
