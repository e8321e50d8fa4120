//! The ladder ends as a tournament of the same bots does, whatever happens on the way.

use std::sync::Mutex;
use std::time::Duration;

use tank_games::{Seed, Stream};

use super::*;

/// The teams' public names must be their own.
#[track_caller]
fn assert_is_the_tournament(lab: &Lab, game: Game) {
    let mut ladder = lab.finished_ladder();
    lab.save_export();
    let _ = ["bots", "run"].map(|folder| std::fs::remove_dir_all(lab.scratch.path(folder)));
    let export = std::fs::File::open(lab.scratch.path("export.zip")).unwrap();
    zip::ZipArchive::new(export).unwrap().extract(lab.scratch.path("bots")).unwrap();
    for row in ladder["standings"].as_array_mut().unwrap() {
        let row = row.as_object_mut().unwrap();
        assert_eq!(row.remove("provisional").unwrap(), false);
        if row.remove("example").unwrap() == true {
            let name = row["name"].as_str().unwrap();
            lab.scratch.write(
                &format!("bots/{name}.wasm"),
                tank_core::bots::builtin_wasm(game, name).unwrap(),
            );
        }
    }
    assert_ne!(ladder["seed"], "the-secret-seed");
    let sampled = ladder["matches_each"].as_u64().map(|each| format!("--matches-each {each}"));
    let command = format!(
        "tournament bots --contest lab/contest.toml --seed {} --out run --json {}",
        ladder["seed"],
        sampled.unwrap_or_default()
    );
    assert_eq!(ladder["standings"], lab.scratch.run(&command).exits(0).json()["standings"]);
}

#[test]
fn it_does_in_every_game_with_copies_new_versions_and_people_who_leave() {
    for (game, contest, [weak, strong]) in [
        (Game::Tank, CONTEST, ["spinner", "kiter"]),
        (
            Game::Tank,
            "matches = 2\n[rules.tank]\npreset = 'beacons'\nmax_ticks = 100",
            ["sitter", "seeker"],
        ),
        (Game::Tank, "matches_each = 14\n[rules.tank]\nmax_ticks = 300", ["spinner", "kiter"]),
        (Game::Snark, "game = 'snark'", ["guesser", "stepper"]),
        (
            Game::Atlas,
            "game = 'atlas'\nmatches = 4\n[rules.atlas]\nmax_places = 12",
            ["forgetful", "greedy"],
        ),
    ] {
        let lab = Lab::start(contest);
        let tokens = lab.enrol_named("team,member\nzed,1\nAlpha,2\nmid,3\nleaver,4\nidle,5");
        for (token, mark) in tokens.iter().zip(["same", "same", "own", "gone"]) {
            lab.hand_in(token, variant(game, weak, mark)).is(201);
        }
        assert_is_the_tournament(&lab, game);
        lab.hand_in(&tokens[2], variant(game, strong, "")).is(201);
        lab.teach("DELETE /members/4", json!({})).is(200);
        assert_is_the_tournament(&lab, game);
        for page in ["ladder", "workbench", "guide"] {
            lab.send(&tokens[0], &format!("GET /{page}"), "").is(200);
        }
        let page = lab.send(&tokens[0], "GET /ladder", "").says("Your losses").text();
        let link = page
            .split("href=\"")
            .find(|rest| rest.starts_with("/ladder/match"))
            .unwrap()
            .split('"')
            .next()
            .unwrap();
        let watched =
            lab.send(&tokens[0], &format!("GET {}", link.replace("&amp;", "&")), "").is(200).text();
        assert!(
            tank_core::report::is_viewer(&watched)
                && !watched.contains("zed wins")
                && !watched.contains("zed kills")
        );
    }
}

#[test]
fn a_class_that_grows_past_fifty_bots_is_sampled_and_so_is_its_final() {
    let lab = Lab::start(CONTEST);
    let roster = String::from_iter((0..52).map(|team| format!("t{team},{}\n", 100 + team)));
    let tokens = lab.enrol_named(format!("team,member\n{roster}"));
    let hand_in = |teams: std::ops::Range<usize>| {
        for team in teams {
            lab.hand_in(&tokens[team], tank(["spinner", "kiter", "hunter"][team % 3], "own"))
                .is(201);
        }
        assert_is_the_tournament(&lab, Game::Tank);
        lab.finished_ladder()["matches_each"].take()
    };
    assert_eq!([hand_in(0..30), hand_in(30..52)], [Value::Null, json!(16)]);
    lab.teach("PUT /teams/1", json!({ "public_name": "renamed" })).is(200);
    lab.wait_for("GET /ladder", |ladder| ladder.to_string().contains("renamed"));

    assert_eq!(lab.finish("POST /final", json!({}))["failure"], Value::Null);
    let run = tank_core::tournament::Run::open(&lab.scratch.path("lab/final")).unwrap();
    assert_eq!(run.roster().matches_each, Some(16));
}

#[test]
fn a_new_version_has_a_provisional_rank_before_its_matches_are_played() {
    let lab = Lab::start("matches = 100000\n[rules.tank]\nmax_ticks = 300");
    let red = &lab.enrol_named(TWO_TEAMS)[0];
    for name in ["sitter", "kiter"] {
        let sha256 = lab.hand_in(red, tank(name, "own")).json()["sha256"].take();
        let own = |ladder: &Value| {
            ladder["standings"].as_array().unwrap().iter().find(|row| row["name"] == "red").cloned()
        };
        let ladder = lab.wait_for("GET /ladder", |ladder| {
            own(ladder).is_some_and(|row| row["sha256"] == sha256)
        });
        let row = own(&ladder).unwrap();
        assert!(
            row["provisional"] == true
                && ladder["pending"] != 0
                && row["rating_low"] != row["rating_high"],
            "{row}"
        );
    }
    lab.send(red, "GET /ladder", "").says("provisional").says("Your rank over time");
}

#[test]
fn killed_at_random_moments_it_loses_no_receipt() {
    let mut lab = Lab::start(CONTEST);
    let tokens = lab.enrol_named("team,member\na,1\nb,2\nc,3");
    let (receipts, mut luck) = (Mutex::new(Vec::new()), Seed::new("kills").rng(Stream::Setup));
    for round in 0..12 {
        let upload_until_killed = |token: &'_ String| {
            for number in 0..25 {
                let file = tank(
                    ["hunter", "spinner", "tracker"][number % 3],
                    &format!("{round}-{number}-{token}"),
                );
                let bearer = format!("Bearer {token}");
                let Ok(answer) = lab.try_send(
                    "POST /api/v1/submissions?filename=a.wasm",
                    &[("authorization", &bearer)],
                    &file,
                ) else {
                    return;
                };
                receipts.lock().unwrap().push((token.clone(), answer.is(201).json(), file));
            }
        };
        let before = receipts.lock().unwrap().len();
        std::thread::scope(|scope| {
            let uploaders = Vec::from_iter(
                tokens.iter().map(|token| scope.spawn(move || upload_until_killed(token))),
            );
            while receipts.lock().unwrap().len() == before
                && !uploaders.iter().all(|thread| thread.is_finished())
            {
                std::thread::sleep(Duration::from_millis(1));
            }
            std::thread::sleep(Duration::from_micros(luck.below(300_000)));
            let kill = if cfg!(windows) {
                ["taskkill", "/F", "/PID"]
            } else {
                ["sh", "-c", "kill -KILL $0"]
            };
            assert!(
                Command::new(kill[0])
                    .args(&kill[1..])
                    .arg(lab.process.id().to_string())
                    .status()
                    .unwrap()
                    .success()
            );
        });
        lab = lab.restart("");
    }
    let receipts = receipts.into_inner().unwrap();
    assert!(receipts.len() >= 12);
    for (token, receipt, file) in receipts {
        let number = receipt["number"].as_u64().unwrap();
        let listed = lab.api(&token, "GET /submissions", "").json()["submissions"]
            [number as usize - 1]
            .take();
        assert_eq!([&listed["sha256"], &listed["time"]], [&receipt["sha256"], &receipt["time"]]);
        assert!(lab.api(&token, &format!("GET /submissions/{number}/file"), "").body == file);
    }
    assert_is_the_tournament(&lab, Game::Tank);
}

#[test]
fn a_bot_that_cannot_be_loaded_again_leaves_with_its_reason() {
    let lab = Lab::start(CONTEST);
    let [red, _, blue] = &lab.enrol_named(TWO_TEAMS)[..] else { panic!() };
    let file = tank("hunter", "own");
    lab.hand_in(red, &file).is(201);
    lab.finished_ladder();
    lab.scratch.write(&format!("lab/files/{}.wasm", tank_arena::sha256_hex(&file)), "damaged");
    let lab = lab.restart("");
    lab.hand_in(blue, tank("sitter", "own")).is(201);
    assert!(!lab.finished_ladder().to_string().contains("\"red\""));
    lab.send(red, "GET /ladder", "").says("is damaged");
    lab.hand_in(red, &file).is(201);
    assert_is_the_tournament(&lab, Game::Tank);
}
