//! Damaged modules and replays, made by seeded mutation: a small stand-in for the targets in `fuzz/`.

use tank_core::report;
use tank_games::{Replay, Rng, Seed, Stream};

use crate::support::{Scratch, repo};

fn mutated(original: &[u8], alphabet: &[u8], draws: &mut Rng) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for _ in 0..=draws.below(2) {
        let at = draws.below(bytes.len() as u64) as usize;
        bytes[at] = alphabet[draws.below(alphabet.len() as u64) as usize];
    }
    bytes
}

#[test]
fn a_damaged_module_is_refused_in_plain_text_or_admitted() {
    let original = std::fs::read(repo("tests/fixtures/tank/chaser.wasm")).unwrap();
    let (mut draws, alphabet) = (Seed::new("modules").rng(Stream::Setup), Vec::from_iter(0..=255));
    let results =
        (0..3_000).map(|_| tank_admission::admit(&mutated(&original, &alphabet, &mut draws), 64));
    let refusals: Vec<String> =
        results.filter_map(|result| Some(result.err()?.to_string())).collect();
    assert!((1_000..2_990).contains(&refusals.len()), "{} were refused", refusals.len());
    assert_eq!(refusals.iter().find(|refusal| refusal.contains(char::is_control)), None);
}

#[test]
fn a_damaged_replay_is_turned_away_or_can_be_shown() {
    let scratch = Scratch::new();
    let mut draws = Seed::new("replays").rng(Stream::Setup);
    for bots in ["hunter random", "halver", "forgetful greedy"] {
        scratch.run(&format!("match {bots} --seed 7 --out m.json")).exits(0);
        let original = scratch.read("m.json").into_bytes();
        let damaged = (0..1_000).map(|_| {
            String::from_utf8_lossy(&mutated(&original, b"0129-aoB/", &mut draws)).into_owned()
        });
        let opened: Vec<Replay> =
            damaged.filter_map(|text| Replay::from_json(&text).ok()).collect();
        assert!((10..990).contains(&opened.len()), "{} of {bots} opened", opened.len());
        for replay in &opened {
            assert!(report::story(replay).contains(&report::result(replay)));
            assert_eq!(report::replay_json(replay)["game"], replay.game().name());
            assert!(report::viewer(replay).is_ok());
        }
    }
}
