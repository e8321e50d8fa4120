//! What an Atlas player does that loses it matches.

use tank_games::Play;
use tank_games::atlas::Turn;

use super::Watched;
use crate::text::{counted, printable};

pub(super) fn advice(watched: &[Watched]) -> Option<String> {
    let (mut own, mut theirs, mut matches) = (Vec::new(), Vec::new(), 0);
    for Watched { replay, seat } in watched {
        let outcome = &replay.outcome;
        if let Play::Atlas(record) = &replay.play
            && outcome.winner != Some(*seat)
            && outcome.faults.is_empty()
        {
            matches += 1;
            for turn in record.turns() {
                if turn.seat == *seat { own.push(turn) } else { theirs.push(turn) }
            }
        }
    }
    if matches == 0 {
        return None;
    }
    let matches = counted(matches, "match", "matches");
    let failures = Vec::from_iter(own.iter().filter_map(|turn| turn.reason.as_deref()));
    if let Some(first) = failures.first() {
        return Some(format!(
            "It failed {} in the {matches} looked at that it did not win, and a failure locks it out. The first: {}.",
            counted(failures.len(), "turn", "turns"),
            printable(first)
        ));
    }
    let ([own_places, own_points], [their_places, their_points]) = (added(&own), added(&theirs));
    let mean = |points: u64, places: u64| points as f64 / places.max(1) as f64;
    let hint = if 10 * own_places < 8 * their_places {
        format!(
            "it added {} to its opponent's {their_places}. Declare only when no place is left to add",
            counted(own_places, "place", "places")
        )
    } else {
        format!(
            "its places scored {:.1} on average, and its opponent's {:.1}. Of all the places that fit, add the one that scores most",
            mean(own_points, own_places),
            mean(their_points, their_places)
        )
    };
    Some(format!(
        "It failed no turn in the {matches} looked at that it did not win, so its memory is sound. It falls short on points: {hint}."
    ))
}

/// The places, and their points.
fn added(turns: &[Turn<'_>]) -> [u64; 2] {
    let places = turns.iter().filter(|turn| turn.place.is_some()).count();
    [places as u64, turns.iter().map(|turn| u64::from(turn.points)).sum()]
}
