//! The account of a hunt.

use serde_json::{Value, json};
use tank_games::snark::{Cell, Hint, Record, Shot};
use tank_games::{Ending, Replay};

use super::{Account, seat_name};
use crate::text::counted;

fn shot_line(shot: Shot) -> String {
    let target = Cell { x: shot.x, y: shot.y };
    if shot.hint == Hint::Hit {
        return format!("{target} hits");
    }
    let cells = counted(shot.possible.cells(), "cell", "cells");
    format!("{target} misses: the snark is {}, which leaves {cells}", shot.hint.in_words())
}

impl Account for Record {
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

    fn replay_keys(&self, _: &Replay) -> Value {
        let Cell { x, y } = self.snark;
        json!({ "grid_size": self.grid_size, "snark": [x, y], "shots": self.shots() })
    }
}
