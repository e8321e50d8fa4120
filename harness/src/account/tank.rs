//! The account of a duel.

use serde_json::{Value, json};
use tank_games::tank::{Frame, Record, ShotResult, Tank, TankFrame};
use tank_games::{Ending, Replay};

use super::{Account, seat_name};
use crate::text::{counted, grouped};

/// How often the account says where the tanks are.
const POSITIONS_EVERY_TICKS: u32 = 100;

fn tank_of(frame: TankFrame) -> Tank {
    Tank { x: frame.x, y: frame.y, gun: frame.gun }
}

fn positions(replay: &Replay, frame: &Frame) -> String {
    let place = |seat: usize| {
        let TankFrame { x, y, gun, .. } = frame.tanks[seat];
        format!("{} at ({x}, {y}), gun {gun}", seat_name(replay, seat))
    };
    format!("{}; {}", place(0), place(1))
}

impl Account for Record {
    fn result(&self, replay: &Replay) -> String {
        let ticks = grouped(replay.outcome.ticks);
        match (replay.outcome.winner, replay.outcome.ending) {
            (Some(seat), Ending::Fault) => {
                format!(
                    "{} wins: {} faulted.",
                    seat_name(replay, seat),
                    seat_name(replay, 1 - seat)
                )
            }
            (Some(seat), _) => {
                format!(
                    "{} wins: it hit {} at tick {ticks}.",
                    seat_name(replay, seat),
                    seat_name(replay, 1 - seat)
                )
            }
            (None, Ending::OutOfTime) => {
                format!("A draw: both tanks still stand after tick {ticks}.")
            }
            (None, Ending::BothShot) => {
                format!("A draw: the tanks hit each other at tick {ticks}.")
            }
            (None, _) => "A draw: both tanks were lost at once.".into(),
        }
    }

    fn details(&self, replay: &Replay) -> Vec<String> {
        let overran = |seat: usize| {
            let overruns = replay.outcome.overruns[seat];
            (overruns > 0).then(|| {
                format!(
                    "{} used all its {} fuel before it was done in {}; an overrun is no fault, but it costs time.",
                    seat_name(replay, seat),
                    grouped(replay.rules.tank.fuel),
                    counted(overruns, "tick", "ticks")
                )
            })
        };
        (0..2).filter_map(overran).collect()
    }

    fn events(&self, replay: &Replay) -> Vec<(u32, String)> {
        let frames = self.frames(&replay.outcome.faults);
        let in_range = |frame: &Frame| tank_of(frame.tanks[0]).in_range(tank_of(frame.tanks[1]));
        let contact = frames.iter().position(in_range);
        let mut events = Vec::new();
        for (index, frame) in frames.iter().enumerate() {
            let mut tell = |text: String| events.push((frame.tick, text));
            if contact == Some(index) {
                tell(format!("first in range: {}", positions(replay, frame)));
            } else if frame.tick % POSITIONS_EVERY_TICKS == 0 || index + 1 == frames.len() {
                tell(positions(replay, frame));
            }
            for (seat, tank) in frame.tanks.iter().enumerate() {
                let name = || seat_name(replay, seat);
                if tank.overrun && !frames[index - 1].tanks[seat].overrun {
                    let ticks = frames[index..]
                        .iter()
                        .take_while(|later| later.tanks[seat].overrun)
                        .count();
                    tell(format!(
                        "{} overruns its fuel for {}",
                        name(),
                        counted(ticks, "tick", "ticks")
                    ));
                }
                match tank.shot {
                    Some(ShotResult::Hit) => tell(format!("{} fires and hits", name())),
                    Some(ShotResult::Glance) => {
                        tell(format!("{} fires, and the shot glances off", name()))
                    }
                    Some(ShotResult::Slow) => {
                        tell(format!("{} has a shot, but reacts too slowly", name()))
                    }
                    None => {}
                }
            }
        }
        events
    }

    fn match_keys(&self, replay: &Replay) -> Value {
        let outcome = &replay.outcome;
        json!({ "ticks": outcome.ticks, "overruns": outcome.overruns, "fuel": outcome.fuel })
    }

    fn replay_keys(&self, replay: &Replay) -> Value {
        json!({ "frames": self.frames(&replay.outcome.faults) })
    }
}
