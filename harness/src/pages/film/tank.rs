//! The frames of a duel.

use serde_json::{Value, json};
use tank_games::Replay;
use tank_games::tank::{self, Drawing, Frame, Record, Shape, Shot, ShotResult, Tank, Track};

use super::{Audience, Column, Mark, Scene, Texts};

const SHOT_MARKS: [(ShotResult, &str, &str); 3] = [
    (ShotResult::Hit, "hit", "Hits"),
    (ShotResult::Glance, "glance", "Glances off"),
    (ShotResult::Slow, "slow", "Too slow"),
];
/// By how many of these hold: the other tank is in range; it is in sight.
const SIGHT_WORDS: [&str; 3] = ["Out of range", "In range", "In sight"];

pub(super) fn scene(replay: &Replay, record: &Record, audience: Audience) -> Scene {
    let frames = record.frames(&replay.outcome.faults);
    let shot_mark = |(result, kind, label)| {
        Mark::new(replay, kind, label, |seat, tick| frames[tick].tanks[seat].shot == Some(result))
    };
    let overruns =
        Mark::new(replay, "overrun", "Overrun", |seat, tick| frames[tick].tanks[seat].overrun);
    let tanks = [0, 1].map(|seat| {
        let track = &record.tracks[seat];
        let states = || frames.iter().map(|frame| frame.tanks[seat]);
        json!({
            "colour": tank::SEAT_COLOURS[seat],
            "x": Column::of(states().map(|state| state.x)),
            "y": Column::of(states().map(|state| state.y)),
            "gun": Column::of(states().map(|state| state.gun)),
            "fuel": Column::of(states().map(|state| state.fuel as i64)),
            "destroyed": Column::of(states().map(|state| state.destroyed)),
            "sight": Column::of(frames.iter().map(|frame| sight(frame, seat))),
            "shots": shots(&track.shots),
            "drawings": (audience == Audience::Owner).then(|| drawings(track)),
        })
    });
    let board = json!({
        "width": tank::FIELD_WIDTH,
        "height": tank::FIELD_HEIGHT,
        "gunLength": tank::GUN_LENGTH,
        "range": tank::RANGE,
        "aimTolerance": tank::AIM_TOLERANCE,
        "allowance": replay.rules.tank.fuel,
        "sightWords": SIGHT_WORDS,
        "tanks": tanks,
    });
    let marks = SHOT_MARKS.into_iter().map(shot_mark).chain([overruns]).collect();
    Scene { step_millis: tank::TICK_MILLIS, marks, board }
}

fn sight(frame: &Frame, seat: usize) -> u8 {
    let [own, other] = [seat, 1 - seat].map(|seat| frame.tanks[seat]).map(|state| Tank {
        x: state.x,
        y: state.y,
        gun: state.gun,
    });
    u8::from(own.in_range(other)) + u8::from(own.sees(other))
}

/// `mark` is the shot's place among the film's marks.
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
