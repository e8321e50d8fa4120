//! Any text is turned away, or is a replay that can be shown and saved again.

#![no_main]

use tank_games::{Play, Replay};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Ok(replay) = Replay::from_json(&String::from_utf8_lossy(data)) else { return };
    match &replay.play {
        Play::Tank(record) => {
            assert_eq!(record.frames(&replay).len(), replay.outcome.ticks as usize + 1)
        }
        Play::Snark(record) => assert!(record.shots().iter().all(|shot| shot.possible.cells() > 0)),
        Play::Atlas(record) => assert_eq!(record.turns().len(), replay.outcome.ticks as usize),
    }
    let again = Replay::from_json(&replay.to_json()).unwrap();
    assert_eq!(replay.first_difference(&again), None);
});
