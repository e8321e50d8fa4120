//! The turns of a game of Memory Atlas.

use serde_json::{Value, json};
use tank_games::Replay;
use tank_games::atlas::{Action, Failure, Record, Status, Turn};

use super::{Audience, Mark, Scene};

const TURN_MILLIS: u64 = 400;

pub(super) fn scene(replay: &Replay, record: &Record, audience: Audience) -> Scene {
    let turns = record.turns();
    let mark = |action, label| {
        Mark::new(replay, action, label, |seat, step| {
            let turn = step.checked_sub(1).and_then(|index| turns.get(index));
            turn.is_some_and(|turn| turn.seat == seat && turn.action == action)
        })
    };
    let marks =
        vec![mark("add", "Adds a place"), mark("fail", "Fails"), mark("declare", "Declares")];
    let shown = |(turn, action): (&Turn, &Action)| {
        json!({
            "seat": turn.seat,
            "action": turn.action,
            "text": words(turn, action, audience),
            "points": turn.points,
            "scores": turn.scores,
            "statuses": turn.statuses.map(status_words),
        })
    };
    let board = json!({
        "opening": record.opening.name,
        "firstStatus": status_words(Status::default()),
        "turns": turns.iter().zip(&record.actions).map(shown).collect::<Vec<Value>>(),
    });
    Scene { step_millis: TURN_MILLIS, marks, board }
}

fn status_words(status: Status) -> &'static str {
    match status {
        Status::Playing => "Playing",
        Status::LockedOut => "Locked out",
        Status::Declared => "Declared",
    }
}

fn words(turn: &Turn, action: &Action, audience: Audience) -> String {
    let failure = match action {
        Action::Add { place, .. } => return place.name.to_string(),
        Action::Declare => return format!("Declares on {}", turn.scores[turn.seat]),
        Action::Fail(failure) if audience == Audience::Owner => failure.to_string(),
        Action::Fail(failure) => public_reason(failure).into(),
    };
    format!("{}: {failure}", status_words(turn.statuses[turn.seat]))
}

/// The full reason quotes what the bot said.
fn public_reason(failure: &Failure) -> &'static str {
    match failure {
        Failure::WrongRecital { .. } => "recited a wrong place",
        Failure::ShortRecital { .. } => "stopped reciting too soon",
        Failure::LongRecital { .. } => "recited too many places",
        Failure::NoPlace => "added no place",
        Failure::Unknown { .. } => "its place is not in the dictionary",
        Failure::Used { .. } => "its place is already in the sequence",
        Failure::WrongLetter { .. } => "its place starts with the wrong letter",
    }
}
