//! What is said and shown of a Memory Atlas match.

use serde_json::{Value, json};
use tank_games::atlas::{Action, Failure, Record, Status, Turn};
use tank_games::{Ending, Replay};

use super::{GameReport, ReplayKeys};
use crate::report::text::seat_name;
use crate::report::viewer_data::{Audience, Mark, Scene};
use crate::text::{counted, grouped, printable};

const TURN_MILLIS: u64 = 400;

fn turn_line(replay: &Replay, turn: &Turn) -> String {
    let name = seat_name(replay, turn.seat);
    match (turn.name, &turn.reason) {
        (Some(place), _) => {
            let [first, second] = turn.scores.map(grouped);
            format!("{name} adds {} for {} ({first} to {second})", printable(place), turn.points)
        }
        (None, Some(reason)) if turn.statuses[turn.seat] == Status::LockedOut => {
            format!("{name} fails, and is locked out: {reason}")
        }
        (None, Some(reason)) => format!("{name} fails, which declares: {reason}"),
        (None, None) => format!("{name} declares with {}", grouped(turn.scores[turn.seat])),
    }
}

impl GameReport for Record {
    fn result(&self, replay: &Replay) -> String {
        let standing = self.standing();
        let seat = replay.outcome.winner.unwrap_or(0);
        let (winner, loser) = (seat_name(replay, seat), seat_name(replay, 1 - seat));
        let why = match (replay.outcome.ending, replay.outcome.winner) {
            (Ending::Fault, Some(_)) => return format!("{winner} wins: {loser} faulted."),
            (Ending::Fault, None) => return "A draw: both bots faulted before play.".into(),
            (Ending::Overtaken, _) => format!("{loser}'s score was final"),
            (Ending::PlaceLimit, _) => "no more are allowed".into(),
            _ => "both scores were final".into(),
        };
        let verdict = replay.outcome.winner.map_or("A draw".into(), |_| format!("{winner} wins"));
        let [most, least] = [seat, 1 - seat].map(|seat| grouped(standing.scores[seat]));
        let places = counted(standing.added, "place", "places");
        format!("{verdict}, {most} to {least}, after {places}: {why}.")
    }

    /// A failed turn is most often a bug, so it shows without the replay.
    fn details(&self, replay: &Replay) -> Vec<String> {
        let turns = self.turns();
        let failures = (1..).zip(&turns).filter_map(|(number, turn)| {
            let name = seat_name(replay, turn.seat);
            Some(format!("{name} failed turn {number}: {}.", turn.reason.as_ref()?))
        });
        failures.collect()
    }

    fn events(&self, replay: &Replay) -> Vec<(u32, String)> {
        let start = format!("the sequence opens with {}", printable(&self.opening.name));
        let turns = self.turns();
        let lines = turns.iter().map(|turn| turn_line(replay, turn));
        (0..).zip([start].into_iter().chain(lines)).collect()
    }

    fn match_keys(&self, replay: &Replay) -> Value {
        let standing = self.standing();
        json!({ "scores": standing.scores, "places": standing.added, "fuel": replay.outcome.fuel })
    }

    fn replay_keys(&self, _: &Replay) -> ReplayKeys {
        let opening = &self.opening;
        ReplayKeys::Few(
            json!({ "opening": opening.key, "opening_name": opening.name, "turns": self.turns() }),
        )
    }

    fn scene(&self, replay: &Replay, audience: Audience) -> Scene {
        let turns = self.turns();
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
            "opening": self.opening.name,
            "firstStatus": status_words(Status::default()),
            "turns": turns.iter().zip(&self.actions).map(shown).collect::<Vec<Value>>(),
        });
        Scene { step_millis: TURN_MILLIS, marks, board }
    }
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
