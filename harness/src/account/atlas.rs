//! The account of a Memory Atlas match.

use serde_json::{Value, json};
use tank_games::atlas::{Record, Status, Turn};
use tank_games::{Ending, Replay};

use super::{Account, seat_name};
use crate::text::{counted, grouped, printable};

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

impl Account for Record {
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

    fn replay_keys(&self, _: &Replay) -> Value {
        let opening = &self.opening;
        json!({ "opening": opening.key, "opening_name": opening.name, "turns": self.turns() })
    }
}
