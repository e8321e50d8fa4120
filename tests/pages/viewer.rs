use tank_core::report;
use tank_games::{Play, Replay, Rules, Seed};

use super::data;
use super::entrants::{MARKUP, filler, talkative};
use crate::support::{Scratch, arena};

/// A tank against itself.
pub fn mirror_match(name: &str, seed: &str, wasm: Vec<u8>) -> Replay {
    let arena = arena(Rules::default());
    let bot = arena.load(name, wasm).unwrap();
    let (game, seed) = (tank_games::Game::Tank, &Seed::new(seed));
    arena.record(tank_arena::MatchSpec { game, seed, bots: &[&bot, &bot], snark_at: None }).unwrap()
}

#[test]
fn the_longest_match_with_full_logs_and_drawings_is_under_5_mb() {
    for (byte, length) in [(b'<', 100), (b'<', 1), (1, 100), (0xff, 100), (b' ', 0)] {
        let replay = mirror_match("filler", "7", filler(byte, length));
        let Play::Tank(record) = &replay.play else { unreachable!() };
        assert_eq!(replay.outcome.ticks, 2_000);
        assert!(record.tracks.iter().all(|track| track.drawings_cut_at.is_some()));
        assert_eq!(replay.log.iter().filter(|line| line.text.contains("log cut")).count(), 2);
        let page = report::viewer(&replay).unwrap();
        let bytes = page.len();
        // For the benchmark in browser/scrub.js.
        let kept = format!("{}/longest-{byte}-{length}.html", env!("CARGO_TARGET_TMPDIR"));
        std::fs::write(kept, page).unwrap();
        println!("lines of {length} × {byte:#04x}: {bytes} bytes");
        assert!(bytes < 5_000_000, "lines of {length} × {byte:#04x} make {bytes} bytes");
    }
}

#[test]
fn no_text_of_a_user_or_a_bot_is_markup_in_the_file() {
    let page = report::viewer(&mirror_match(MARKUP, MARKUP, talkative(MARKUP))).unwrap();
    assert!(!page.contains("<img"));
    assert_eq!(page.matches("</script>").count(), 2);
    assert_eq!(data(&page, "replay")["names"][0], MARKUP);
}

#[test]
fn a_page_needs_only_the_replay_and_is_the_same_each_time() {
    let scratch = Scratch::new();
    let result = scratch.run("match kiter spinner --seed 7 --out m.json --json").exits(0).json();
    scratch.run("replay m.json --html one.html").exits(0);
    scratch.run("replay m.json --html two.html").exits(0);
    assert!(scratch.read("one.html") == scratch.read("two.html"));
    assert_eq!(data(&scratch.read("one.html"), "replay")["lastStep"], result["ticks"]);
}
