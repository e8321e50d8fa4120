//! A built-in bot that was once released stays in the harness, so that its replays still verify.

use std::collections::BTreeSet;

use tank_arena::sha256_hex;

use super::files_under;
use crate::support::{Scratch, repo};

/// Each released hash, with the first version that had it.
fn released() -> impl Iterator<Item = (&'static str, &'static str)> {
    include_str!("../../bots/released/hashes.txt").lines().map(|line| {
        let mut words = line.split_whitespace();
        (words.next().unwrap(), words.next().unwrap())
    })
}

#[test]
fn every_current_and_released_bot_is_embedded() {
    let current = tank_bots::BUILTINS.iter().map(|bot| sha256_hex(bot.wasm));
    let expected: BTreeSet<_> = current.chain(released().map(|(hash, _)| hash.into())).collect();
    assert_eq!(BTreeSet::from_iter(tank_bots::all_versions().map(sha256_hex)), expected);
}

/// While a released bot is also a current one, only this notices damage to its kept copy.
#[test]
fn every_kept_file_has_its_listed_hash() {
    for (hash, _) in released() {
        let wasm = std::fs::read(repo(&format!("bots/released/{hash}.bin"))).unwrap();
        assert_eq!(sha256_hex(&wasm), hash);
    }
}

/// Each was made by the release that first had its bots, and is never made again.
#[test]
fn replays_of_the_first_releases_bots_verify_with_no_other_file() {
    let mut played = BTreeSet::new();
    for file in files_under("tests/fixtures/released-0.1.0") {
        let (scratch, json) = (Scratch::new(), std::fs::read_to_string(repo(&file)).unwrap());
        scratch.write("match.json", &json);
        scratch.run("replay match.json --verify").exits(0).says("Verified");
        let bots = tank_games::Replay::from_json(&json).unwrap().bots;
        played.extend(bots.into_iter().map(|bot| bot.sha256));
    }
    let first = released().filter(|&(_, version)| version == "0.1.0");
    assert_eq!(played, first.map(|(hash, _)| hash.to_owned()).collect());
    assert_eq!(played.len(), 21);
}
