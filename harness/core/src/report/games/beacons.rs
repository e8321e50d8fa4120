//! What the beacons rules add to the words and the viewer of a duel.

use serde_json::{Value, json};
use tank_games::tank::{Beacon, CELL_PIXELS, Frame, Record, ShotResult};
use tank_games::{Replay, TankRules};

use crate::report::packed::Column;
use crate::report::text::seat_name;
use crate::text::counted;

/// For each tank, where its score came from.
pub(super) fn earnings(record: &Record, replay: &Replay) -> Vec<String> {
    let rules = &replay.rules.tank;
    if !rules.has_scores() {
        return Vec::new();
    }
    let frames = record.frames(replay);
    let of_seat = |seat: usize| {
        let states = || frames.iter().map(|frame| frame.tanks[seat]);
        let values = Vec::from_iter(states().filter_map(|state| Some(state.beacon?.value)));
        let hits = states().filter(|state| state.shot == Some(ShotResult::Hit)).count();
        let from_beacons = (rules.beacons > 0).then(|| {
            let sum: i32 = values.iter().sum();
            format!("{sum} from {}", counted(values.len(), "beacon", "beacons"))
        });
        let from_hits = (!rules.hits_kill()).then(|| {
            format!("{} from {}", hits * rules.hit_score as usize, counted(hits, "hit", "hits"))
        });
        let sources = Vec::from_iter(from_beacons.into_iter().chain(from_hits));
        format!("{} scored {}.", seat_name(replay, seat), sources.join(" and "))
    };
    (0..2).map(of_seat).collect()
}

/// Adds a key for each part of these rules that is in force, so a classic board has none.
pub(super) fn add_to_board(
    board: &mut Value,
    record: &Record,
    rules: &TankRules,
    frames: &[Frame],
) {
    if rules.has_map() {
        board["map"] = map(record, rules, frames);
    }
    if rules.reload_ticks > 0 {
        let left = |seat: usize| {
            Column::of(frames.iter().map(|frame| frame.tanks[seat].reloading.unwrap_or(0)))
        };
        board["reload"] = json!({ "ticks": rules.reload_ticks, "left": [left(0), left(1)] });
    }
    if rules.has_scores() {
        board["scoring"] = json!({
            "hitScore": rules.hit_score,
            "hasBeacons": rules.beacons > 0,
            "tanks": [scores(frames, 0), scores(frames, 1)],
        });
    }
}

fn map(record: &Record, rules: &TankRules, frames: &[Frame]) -> Value {
    let beacon = |beacon: &Beacon| {
        let taken = [0, 1].map(|seat| {
            let takes = frames.iter().filter(|frame| frame.tanks[seat].beacon == Some(*beacon));
            Column::of(takes.map(|frame| frame.tick))
        });
        json!({ "centre": beacon.cell.centre(), "value": beacon.value, "taken": taken })
    };
    json!({
        "cellPixels": CELL_PIXELS,
        "walls": Vec::from_iter(record.map.walls.iter().map(|wall| wall.centre())),
        "beacons": Vec::from_iter(record.map.beacons.iter().map(beacon)),
        "beaconTicks": rules.beacon_ticks,
    })
}

fn scores(frames: &[Frame], seat: usize) -> Value {
    let states = || frames.iter().map(|frame| frame.tanks[seat]);
    let from_beacons = states().scan(0, |sum, state| {
        *sum += state.beacon.map_or(0, |beacon| beacon.value);
        Some(*sum)
    });
    json!({
        "score": Column::of(states().map(|state| state.score.unwrap_or(0))),
        "fromBeacons": Column::of(from_beacons),
    })
}
