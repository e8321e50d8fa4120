//! What is said and shown of a duel.

use serde_json::{Value, json};
use tank_games::tank::{
    self, Cells, Drawing, Frame, Record, Shape, Shot, ShotResult, TankFrame, Track,
};
use tank_games::{Ending, Replay};

use super::{GameReport, ReplayKeys, beacons};
use crate::report::packed::{Column, Texts};
use crate::report::text::{fuel_use, seat_name};
use crate::report::viewer_data::{Audience, Mark, Scene};
use crate::text::{counted, grouped};

const SHOT_MARKS: [(ShotResult, &str, &str); 3] = [
    (ShotResult::Hit, "hit", "Hits"),
    (ShotResult::Glance, "glance", "Glances off"),
    (ShotResult::Slow, "slow", "Too slow"),
];
/// By how many of these hold: the other tank is in range; it is in sight.
const SIGHT_WORDS: [&str; 3] = ["Out of range", "In range", "In sight"];

/// How often the story says where the tanks are.
const POSITIONS_EVERY_TICKS: u32 = 100;

fn positions(replay: &Replay, frame: &Frame) -> String {
    let place = |seat: usize| {
        let TankFrame { x, y, gun, .. } = frame.tanks[seat];
        let score = frame.tanks[seat].score.filter(|_| replay.rules.tank.has_scores());
        let score = score.map(|score| format!(", score {score}")).unwrap_or_default();
        format!("{} at ({x}, {y}), gun {gun}{score}", seat_name(replay, seat))
    };
    format!("{}; {}", place(0), place(1))
}

impl GameReport for Record {
    fn result(&self, replay: &Replay) -> String {
        let ticks = grouped(replay.outcome.ticks);
        let scores = replay.outcome.scores.unwrap_or_default();
        let Some(seat) = replay.outcome.winner else {
            return match replay.outcome.ending {
                Ending::Points => {
                    let score = scores[0];
                    format!("A draw: both tanks have a score of {score} after tick {ticks}.")
                }
                Ending::OutOfTime => format!("A draw: both tanks still stand after tick {ticks}."),
                Ending::BothShot => format!("A draw: the tanks hit each other at tick {ticks}."),
                _ => "A draw: both tanks were lost at once.".into(),
            };
        };
        let (winner, loser) = (seat_name(replay, seat), seat_name(replay, 1 - seat));
        match replay.outcome.ending {
            Ending::Points => {
                format!("{winner} wins on points, {} to {}.", scores[seat], scores[1 - seat])
            }
            Ending::Fault => format!("{winner} wins: {loser} faulted."),
            _ => format!("{winner} wins: it hit {loser} at tick {ticks}."),
        }
    }

    fn details(&self, replay: &Replay) -> Vec<String> {
        let overran = |seat: usize| {
            let overruns = replay.outcome.overruns[seat];
            // A tank that was stuck has a fault which tells of them.
            let fault = replay.outcome.fault_of(seat);
            let is_stuck = replay.rules.tank.stuck_ticks > 0
                && fault.is_some_and(|fault| fault.message.starts_with("stuck"));
            (overruns > 0 && !is_stuck).then(|| {
                format!(
                    "In {}, {} used all its {} fuel before it was done. Such an overrun is no fault, but it costs time.",
                    counted(overruns, "tick", "ticks"),
                    seat_name(replay, seat),
                    grouped(replay.rules.tank.fuel)
                )
            })
        };
        beacons::earnings(self, replay).into_iter().chain((0..2).filter_map(overran)).collect()
    }

    fn events(&self, replay: &Replay) -> Vec<(u32, String)> {
        let frames = self.frames(replay);
        let in_range = |frame: &Frame| frame.tanks[0].pose().in_range(frame.tanks[1].pose());
        let contact = frames.iter().position(in_range);
        let mut events = Vec::new();
        for (index, frame) in frames.iter().enumerate() {
            if contact == Some(index) {
                events.push((frame.tick, format!("first in range: {}", positions(replay, frame))));
            } else if frame.tick % POSITIONS_EVERY_TICKS == 0 || index + 1 == frames.len() {
                events.push((frame.tick, positions(replay, frame)));
            }
            for (seat, tank) in frame.tanks.iter().enumerate() {
                let mut add = |action: &str| {
                    events.push((frame.tick, format!("{} {action}", seat_name(replay, seat))))
                };
                if tank.overrun && !frames[index - 1].tanks[seat].overrun {
                    let overruns =
                        frames[index..].iter().take_while(|later| later.tanks[seat].overrun);
                    let ticks = counted(overruns.count(), "tick", "ticks");
                    add(&format!("overruns its fuel for {ticks}"));
                }
                match tank.shot {
                    Some(ShotResult::Hit) => add("fires and hits"),
                    Some(ShotResult::Glance) => add("fires, and the shot glances off"),
                    Some(ShotResult::Slow) => add("has a shot, but reacts too slowly"),
                    None => {}
                }
                if let Some(beacon) = tank.beacon {
                    let (value, [column, row]) = (beacon.value, beacon.cell.column_and_row());
                    add(&format!("takes {value} from the beacon in cell ({column}, {row})"));
                }
            }
        }
        events
    }

    fn match_keys(&self, replay: &Replay) -> Value {
        let outcome = &replay.outcome;
        let mut keys =
            json!({ "ticks": outcome.ticks, "overruns": outcome.overruns, "fuel": outcome.fuel });
        if let Some(scores) = outcome.scores {
            keys["scores"] = json!(scores);
        }
        keys
    }

    fn replay_keys(&self, replay: &Replay) -> ReplayKeys {
        let map = (!replay.rules.tank.is_classic()).then(|| self.map.clone());
        ReplayKeys::Frames { map, frames: self.frames(replay) }
    }

    fn scene(&self, replay: &Replay, audience: Audience) -> Scene {
        let (frames, rules) = (self.frames(replay), &replay.rules.tank);
        let mark = |kind, label, happens: &dyn Fn(&TankFrame) -> bool| {
            Mark::new(replay, kind, label, |seat, tick| happens(&frames[tick].tanks[seat]))
        };
        let walls = self.map.wall_set();
        let tanks = [0, 1].map(|seat| {
            let track = &self.tracks[seat];
            let states = || frames.iter().map(|frame| frame.tanks[seat]);
            let shares = replay.fuel_use.iter().filter(|share| share.seat == seat);
            json!({
                "colour": tank::SEAT_COLOURS[seat],
                "x": Column::of(states().map(|state| state.x)),
                "y": Column::of(states().map(|state| state.y)),
                "gun": Column::of(states().map(|state| state.gun)),
                "fuel": Column::of(states().map(|state| state.fuel as i64)),
                "destroyed": Column::of(states().map(|state| state.destroyed)),
                "sight": Column::of(frames.iter().map(|frame| sight(frame, seat, walls))),
                "shots": shots(&track.shots),
                "drawings": (audience == Audience::Owner).then(|| drawings(track)),
                "fuelUse": fuel_use(shares).filter(|_| audience == Audience::Owner),
            })
        });
        let mut board = json!({
            "width": tank::FIELD_WIDTH,
            "height": tank::FIELD_HEIGHT,
            "gunLength": tank::GUN_LENGTH,
            "range": tank::RANGE,
            "aimTolerance": tank::AIM_TOLERANCE,
            "allowance": rules.fuel,
            "sightWords": SIGHT_WORDS,
            "tanks": tanks,
        });
        beacons::add_to_board(&mut board, self, rules, &frames);
        let always_hits = rules.has_scores() && rules.slow_percent + rules.glance_percent == 0.0;
        let mut marks = Vec::new();
        for &(result, kind, label) in if always_hits { &SHOT_MARKS[..1] } else { &SHOT_MARKS } {
            marks.push(mark(kind, label, &|tank| tank.shot == Some(result)));
        }
        if rules.beacons > 0 {
            marks.push(mark("add", "Beacon", &|tank| tank.beacon.is_some()));
        }
        marks.push(mark("overrun", "Overrun", &|tank| tank.overrun));
        Scene { step_millis: tank::TICK_MILLIS, marks, board }
    }
}

fn sight(frame: &Frame, seat: usize, walls: Cells) -> u8 {
    let [own, other] = [seat, 1 - seat].map(|seat| frame.tanks[seat].pose());
    u8::from(own.in_range(other)) + u8::from(own.sees_past(walls, other))
}

/// `mark` is the shot's place among the viewer's marks.
fn shots(shots: &[Shot]) -> Value {
    let mark = |shot: &Shot| SHOT_MARKS.iter().take_while(|mark| mark.0 != shot.result).count();
    json!({
        "ticks": Column::of(shots.iter().map(|shot| shot.tick)),
        "x": Column::of(shots.iter().map(|shot| shot.from.x)),
        "y": Column::of(shots.iter().map(|shot| shot.from.y)),
        "gun": Column::of(shots.iter().map(|shot| shot.from.gun)),
        "mark": Column::of(shots.iter().map(|shot| mark(shot) as i64)),
    })
}

/// A shape's kind (0 line, 1 circle, 2 label), its numbers and its text.
fn parts(drawing: &Drawing) -> (u8, [i16; 4], &str) {
    match drawing.shape {
        Shape::Line(x1, y1, x2, y2) => (0, [x1, y1, x2, y2], ""),
        Shape::Circle(x, y, radius) => (1, [x, y, radius, 0], ""),
        Shape::Label(x, y, ref text) => (2, [x, y, 0, 0], text),
    }
}

fn drawings(track: &Track) -> Value {
    let all = || track.drawings.iter();
    let numbers = [0, 1, 2, 3].map(|at| Column::of(all().map(|drawing| parts(drawing).1[at])));
    json!({
        "ticks": Column::of(all().map(|drawing| drawing.tick)),
        "colours": Column::of(all().map(|drawing| drawing.color)),
        "kinds": Column::of(all().map(|drawing| parts(drawing).0)),
        "numbers": numbers,
        "texts": Texts::of(all().map(|drawing| parts(drawing).2)),
        "cutAt": track.drawings_cut_at,
    })
}
