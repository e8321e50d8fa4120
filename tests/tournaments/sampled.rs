//! The sampled round robin: it is a run like any other, and its figures are honest.

use serde_json::{Value, json};
use tank_core::tournament::Run;
use tank_games::Rng;

use super::sampled_model::simulate;
use super::simulations::uniform;
use super::{builtin, column, contents, sample};
use crate::support::Scratch;

const PLAY: &str = "tournament class --seed 7 --max-ticks 300 --json";
const KINDS: [&str; 4] = ["hunter", "kiter", "random", "spinner"];

/// Its bots are `hunter0`, `kiter1` and so on.
fn class(bots: usize) -> Scratch {
    let scratch = Scratch::new();
    for (number, kind) in KINDS.iter().cycle().take(bots).enumerate() {
        scratch.write(&format!("class/{kind}{number}.wasm"), builtin("tank", kind));
    }
    scratch
}

fn play(scratch: &Scratch, flags: &str) -> Value {
    scratch.run(&format!("{PLAY} {flags}")).exits(0).json()
}

#[track_caller]
fn assert_same_folders(scratch: &Scratch, a: &str, b: &str) {
    let without_retired = |folder| {
        let mut files = contents(&scratch.path(folder));
        files.retain(|name, _| !name.starts_with("retired/"));
        files
    };
    assert_eq!(without_retired(a), without_retired(b));
}

#[test]
fn work_grows_with_the_class_and_each_bot_plays_as_asked() {
    for bots in [12, 24] {
        let run = play(&class(bots), "--matches-each 10");
        assert!(
            run["matches"].as_u64().unwrap().abs_diff(5 * bots as u64) <= 4,
            "{}",
            run["matches"]
        );
        for row in run["standings"].as_array().unwrap() {
            let played: u64 =
                ["wins", "draws", "losses"].iter().map(|key| row[key].as_u64().unwrap()).sum();
            let bounds = ["score_low", "score", "score_high"].map(|key| row[key].as_f64().unwrap());
            assert!(
                (8..=12).contains(&played) && bounds.is_sorted() && bounds[0] < bounds[2],
                "{row}"
            );
        }
    }
}

#[test]
fn threads_and_shards_change_no_byte() {
    let (scratch, flags) = (class(12), "--matches-each 30 --finals 3 --finals-matches 200");
    let whole = play(&scratch, &format!("{flags} --jobs 1 --out whole"));
    assert!(whole["standings"][0]["finals_matches"].as_u64() > Some(0));
    assert_eq!(play(&scratch, &format!("{flags} --jobs 3 --out threads")), whole);
    assert_same_folders(&scratch, "threads", "whole");
    (1..=2).for_each(|index| {
        drop(play(&scratch, &format!("{flags} --shard {index}/2 --out s{index}")))
    });
    assert_eq!(scratch.run("merge s1 s2 --out merged --json").exits(0).json(), whole);
    assert_same_folders(&scratch, "merged", "whole");
}

#[test]
fn it_resumes_and_extends_to_what_a_new_run_would_be() {
    let scratch = class(12);
    play(&scratch, "--matches-each 10 --out run");
    scratch.run("tournament class --out run").exits(0).says("0 to go");
    scratch.run("tournament class --matches-each 30 --out run").exits(0).says("played already");
    play(&scratch, "--matches-each 30 --out longer");
    assert_same_folders(&scratch, "run", "longer");

    scratch.write("class/late.wasm", builtin("tank", "tracker"));
    scratch.run("tournament class --out run").exits(0).says("played already");
    play(&scratch, "--matches-each 30 --out with-late");
    // The site also keeps the matches that it showed before, until it is made anew.
    std::fs::remove_dir_all(scratch.path("run/site")).unwrap();
    scratch.run("tournament class --out run").exits(0).says("0 to go");
    assert_same_folders(&scratch, "run", "with-late");
}

#[test]
fn a_full_run_and_a_sampled_one_take_no_results_from_each_other() {
    let scratch = class(5);
    for (number, flags) in ["--matches 4", "--matches-each 16", "--matches 4"].iter().enumerate() {
        let fresh = play(&scratch, &format!("{flags} --out fresh{number}"));
        assert_eq!(play(&scratch, &format!("{flags} --out run")), fresh);
    }
    scratch.run("tournament class --matches-each 15").exits(2).says("even number");
}

#[test]
fn each_pairing_has_its_own_seeds_and_every_match_plays_again() {
    let scratch = class(8);
    play(&scratch, "--matches-each 6 --finals 2 --finals-matches 8 --out run");
    let (run, mut seeds) = (Run::open(&scratch.path("run")).unwrap(), Vec::new());
    for pairing in run.pairings() {
        let [a, b] = [pairing.a, pairing.b.unwrap()].map(|bot| &run.bots()[bot].name);
        let watch = |number| {
            scratch.run(&format!("replay run {a} {b} --match {number} --json")).exits(0).json()
        };
        let [first, second] = [0, 1].map(watch);
        assert_eq!(first["seed"], second["seed"]);
        assert_eq!(
            [column(&first["bots"], "name"), column(&second["bots"], "name")],
            [json!([a, b]), json!([b, a])]
        );
        assert!(!seeds.contains(&first["seed"]));
        seeds.push(first["seed"].clone());
    }
    let unmet = (1..8).find(|&other| run.pairing(0, Some(other)).matches() == 0).unwrap();
    let (a, b) = (&run.bots()[0].name, &run.bots()[unmet].name);
    scratch.run(&format!("replay run {a} {b}")).says("did not meet");
}

#[test]
fn a_run_of_format_5_opens_with_its_standings_and_plays_again() {
    let scratch = sample("run-5-sampled");
    let saved: Value = serde_json::from_str(&scratch.read("run/standings.json")).unwrap();
    let run = Run::open(&scratch.path("run")).unwrap();
    assert_eq!(serde_json::to_value(run.standings()).unwrap(), saved["standings"]);
    assert!(run.finals().is_some() && run.roster().matches_each.is_some());
    scratch.run("tournament class --out run").exits(0).says("0 to go");
}

/// Each bot has a strength and a style, and styles beat each other in a circle.
fn chance(a: usize, b: usize, bots: usize) -> f64 {
    let strength = |bot: usize| 6.0 * bot as f64 / bots as f64 + f64::from(bot == bots - 1);
    1.0 / (1.0 + (strength(b) - strength(a) + 0.8 * (a as f64 - b as f64).sin()).exp())
}

#[test]
fn its_intervals_cover_the_full_round_robins_scores_and_its_finals_find_the_winner() {
    for (bots, matches_each, least_correlation) in
        [(150, 300, 0.98), (150, 60, 0.94), (20, 300, 0.98)]
    {
        let others = |a: usize| (0..bots).filter(move |&b| b != a).map(move |b| chance(a, b, bots));
        let truth = Vec::from_iter((0..bots).map(|a| others(a).sum::<f64>() / (bots - 1) as f64));
        // On half of the seeds, the map decides both matches.
        let play = |a, b, luck: &mut Rng| {
            let [first, second] = [(); 2].map(|()| f64::from(uniform(luck) < chance(a, b, bots)));
            if luck.below(2) == 0 { first } else { (first + second) / 2.0 }
        };
        // So every class has 3,000 intervals.
        let runs = 3_000 / bots as u32;
        let quality = simulate(&truth, matches_each, runs, play);
        let (correlation, coverage) = (quality.correlation(), quality.coverage());
        println!(
            "{bots} bots, {matches_each} each: {correlation:.3}, {coverage:.3}, {}",
            quality.same_winner
        );
        assert!(correlation >= least_correlation && (0.93..=0.97).contains(&coverage));
        assert!(matches_each < 300 || 20 * quality.same_winner >= 19 * runs);
    }
}

/// The forecast is made from the clock, but no machine plays that many such matches in ten minutes.
#[test]
fn a_long_tournament_says_so_at_once_and_names_the_sampled_one() {
    let scratch = class(3);
    scratch.write("class/endless.wasm", crate::support::tank("(loop (br 0))"));
    let mut command = scratch.command(&["tournament", "class", "--matches", "10000000"]);
    let mut child = command.stderr(std::process::Stdio::piped()).spawn().unwrap();
    let said = std::io::BufRead::lines(std::io::BufReader::new(child.stderr.take().unwrap()));
    let is_first_word = |line: &String| line.contains("will take") || line.contains(" left");
    let forecast = said.map(Result::unwrap).find(is_first_word).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(
        forecast.contains("60,000,000 matches will take")
            && forecast.contains("--matches-each 300"),
        "{forecast}"
    );
}
