//! `harness spar`, and the list of a pairing's matches.

use serde_json::Value;
use tank_core::bots::builtin_wasm;
use tank_games::Game;

use crate::support::{Ran, Scratch};

fn with_bots(files: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::new();
    for (file, name) in files {
        scratch.write(file, builtin_wasm(Game::Tank, name).unwrap());
    }
    scratch
}

fn each<'a>(list: &'a Value, key: &str) -> Vec<&'a Value> {
    list.as_array().unwrap().iter().map(|item| &item[key]).collect()
}

#[test]
fn its_counts_are_a_tournaments_on_the_same_seed() {
    let scratch =
        with_bots(&[("c/mine.wasm", "hunter"), ("c/a.wasm", "kiter"), ("c/z/bot.wasm", "random")]);
    scratch.write("c/broken.wasm", "no bot");
    scratch.run("tournament c --seed 7 --matches 60 --out run").exits(0);
    let sparred = scratch
        .run("spar c/mine.wasm c --seed 7 --matches 60 --json")
        .exits(0)
        .says("Skipped: broken.wasm");
    let bouts = sparred.json()["opponents"].take();
    assert_eq!(each(&bouts, "name"), ["a", "z/bot"]);
    for bout in bouts.as_array().unwrap() {
        let listed =
            scratch.run(&format!("replay run mine {} --json", bout["name"])).exits(0).json();
        for key in ["wins", "draws", "losses"] {
            assert_eq!(bout[key], listed[key]);
        }
        let score = ["score_low", "score", "score_high"].map(|key| bout[key].as_f64().unwrap());
        assert!(score.is_sorted_by(|a, b| a < b), "{bout}");
        for cause in bout["setbacks"].as_array().unwrap() {
            let result =
                &listed["matches"][cause["examples"][0].as_u64().unwrap() as usize]["result"];
            assert_eq!(result, if cause["cause"] == "shot" { "lost" } else { "drawn" });
        }
    }
    let one_job = scratch.run("spar c/mine.wasm c --seed 7 --matches 60 --json --jobs 1");
    assert_eq!(one_job.stdout, sparred.stdout);
}

#[test]
fn by_default_it_plays_the_examples_that_suit_the_rules() {
    let names = |args: &str| {
        let report = Scratch::new().run(&format!("spar {args} --matches 2 --json")).exits(0).json();
        Vec::from_iter(
            each(&report["opponents"], "name").iter().map(|name| name.as_str().unwrap().to_owned()),
        )
    };
    let has =
        |names: Vec<String>, wanted: [&str; 3]| wanted.map(|name| names.contains(&name.into()));
    assert_eq!(has(names("hunter"), ["champion", "hunter", "pathfinder"]), [true, false, false]);
    assert_eq!(
        has(names("hunter --preset beacons"), ["champion", "random", "pathfinder"]),
        [false, true, true]
    );
    assert_eq!(has(names("greedy"), ["champion", "random", "strategist"]), [false, true, true]);
    Scratch::new().run("spar halver").exits(2).says("has no opponents");
    Scratch::new().run("spar hunter --matches 200000").exits(2).says("100,000");
    Scratch::new().run("spar hunter nowhere/").exits(2).says("no folder nowhere/");
}

#[test]
fn since_lists_the_matches_that_a_change_won_and_lost() {
    // The two names fall on either side of the opponent's, which must not swap their seats.
    let scratch = with_bots(&[("a-new.wasm", "hunter"), ("z-old.wasm", "tracker")]);
    let command = "spar a-new.wasm kiter --since z-old.wasm --matches 40";
    let bout = scratch.run(&format!("{command} --json")).exits(0).json()["opponents"][0].take();
    let mut gain = 0.0;
    for list in ["won", "lost"] {
        let changed = bout["since"][list].as_array().unwrap();
        let points = |change: &Value| {
            [&change["now"], &change["before"]].map(|points| points.as_f64().unwrap())
        };
        gain += changed.iter().map(points).map(|[now, before]| now - before).sum::<f64>();
        let (first, seat) = (&changed[0], changed[0]["seat"].as_u64().unwrap());
        let played = ["a-new.wasm", "z-old.wasm"].map(|bot| {
            let bots = if seat == 0 { format!("{bot} kiter") } else { format!("kiter {bot}") };
            let winner = scratch
                .run(&format!("match {bots} --seed {} --json", first["seed"]))
                .json()["winner"]
                .as_u64();
            winner.map_or(0.5, |winner| f64::from(winner == seat))
        });
        assert_eq!(played, points(first));
        assert_eq!(played[0] > played[1], list == "won");
    }
    let scores = [&bout["score"], &bout["since"]["score"]].map(|score| score.as_f64().unwrap());
    assert!((scores[0] - scores[1] - gain / 40.0).abs() < 1e-9);
    scratch.run(command).exits(0).says("The change does worse in").says("Score before");
}

#[test]
fn a_printed_command_shows_a_loss() {
    let scratch = with_bots(&[("my bot.wasm", "random"), ("friends/their bot.wasm", "tracker")]);
    let said = scratch.run("spar 'my bot.wasm' friends --matches 20").exits(0).stdout;
    let command = said.lines().find_map(|line| line.split_once("lost, shot: harness ")).unwrap().1;
    scratch.run(command.trim_end_matches(" --watch")).exits(0).says("their bot wins");
}

#[test]
fn watch_opens_one_page_with_the_losses_of_each_opponent() {
    let scratch = Scratch::new();
    let watch = |args: &[&str]| {
        let mut command =
            scratch.command(&[&["spar", "--matches", "20", "--watch"], args].concat());
        Ran::of(command.env("BROWSER", "true").env("TMPDIR", scratch.path(""))).exits(0)
    };
    let ran = watch(&["random", "tracker", "hunter"]);
    let page = std::fs::read_to_string(ran.stderr.trim().rsplit_once("open ").unwrap().1).unwrap();
    assert!(
        ["The losses of random", "tracker: ", "hunter: ", "Match "]
            .iter()
            .all(|text| page.contains(text))
    );
    watch(&["hunter", "sitter"]).says("nothing to watch");
}

#[test]
fn a_pairing_without_a_match_is_listed() {
    let scratch = with_bots(&[("c/a.wasm", "spinner"), ("c/b.wasm", "tracker")]);
    scratch.run("tournament c --seed 7 --matches 6 --out run").exits(0);
    let listed = scratch.run("replay run b a --json").exits(0).json();
    for listed in listed["matches"].as_array().unwrap() {
        let played =
            scratch.run(&format!("replay run b a --match {} --json", listed["match"])).json();
        let seat = listed["seat"].as_u64().unwrap() as usize;
        assert_eq!([&played["seed"], &played["ticks"]], [&listed["seed"], &listed["ticks"]]);
        assert_eq!(played["bots"][seat]["name"], "b");
        assert_eq!(played["winner"] == seat, listed["result"] == "won");
    }
    scratch.run("replay run a b").exits(0).says("harness replay run a b --match");
    scratch.run("replay run a b --verify").exits(2).says("--match K");
}
