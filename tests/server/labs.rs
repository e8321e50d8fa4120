//! A course of several labs.

use std::io::Write;

use super::*;
use crate::support::repo;

const SNARK: &str = "game = 'snark'";

fn names(lab: &Lab, token: &str) -> Vec<String> {
    let labs = lab.send(token, "GET /api/v1/labs", "").is(200).json()["labs"].take();
    labs.as_array().unwrap().iter().map(|own| own["name"].as_str().unwrap().into()).collect()
}

fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        zip.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

#[test]
fn each_lab_has_its_own_game_teams_work_and_deadline_also_after_a_backup() {
    let lab = Lab::start(GRADED);
    let [red, _, blue] = &lab.enrol(TWO_TEAMS)[..] else { panic!() };
    lab.hand_in(red, tank("tracker", "own")).is(201);
    lab.add_lab("hunt", SNARK);
    assert_eq!(lab.people(), ["blue: 1003", "red: 1001 + 1002"]);
    lab.teach("PUT /members/2", json!({ "team": "blue" }))
        .is(200)
        .says("moved 1002 from red to blue");
    lab.teach("PUT /deadline", json!({ "time": "2001-01-01T00:00", "zone": "UTC" })).is(200);
    lab.hand_in(blue, tank("tracker", "own")).is(422);
    let receipt = lab.hand_in(blue, variant(Game::Snark, "halver", "own")).is(201).json();
    assert_eq!(
        [&receipt["lab"], &receipt["number"], &receipt["late"]],
        [&json!("hunt"), &json!(1), &json!(true)]
    );
    assert_eq!(lab.finish("POST /final", json!({}))["final"]["ranked"], 1);

    let copy = Scratch::new();
    lab.scratch.run(&format!("serve lab --back-up-to '{}'", copy.path("lab").display())).exits(0);
    assert!(copy.path("lab/labs/2/final/results.bin").exists());
    let lab = Lab::open(copy, "");
    assert_eq!(lab.people(), ["blue: 1003", "red: 1001 + 1002"]);
    assert_eq!(lab.points(), json!({ "red": 100.0 }));
    lab.go_to("HUNT");
    assert_eq!(lab.people(), ["blue: 1002 + 1003", "red: 1001"]);
    assert_eq!(lab.points(), json!({ "blue": 100.0 }));
    assert_eq!(lab.finished_ladder()["game"], "snark");

    lab.add_lab("third", GRADED);
    assert_eq!(lab.people(), ["blue: 1002 + 1003", "red: 1001"]);
}

#[test]
fn submit_hands_in_to_the_lab_of_its_address() {
    let lab = Lab::start(CONTEST);
    let red = &lab.enrol(TWO_TEAMS)[0];
    lab.run_course(
        "POST /labs",
        json!({ "name": "Lab 2 & more", "contest": CONTEST, "hidden": false }),
    )
    .is(201);
    lab.go_to("Lab%202%20%26%20more");
    lab.scratch.write("bot.wasm", tank("sitter", "own"));
    lab.scratch
        .run(&format!("submit bot.wasm --to {}{}/versions#{red}", lab.url, lab.base()))
        .exits(0)
        .says("Lab 2 & more");
    lab.api(red, "GET /submissions/1/file", "").is(200);
    assert_eq!(lab.send(red, "GET /", "").header("location"), format!("{}/workbench", lab.base()));
    lab.go_to("");
    lab.api(red, "GET /submissions/1/file", "").is(404);
}

#[test]
fn a_lab_opens_closes_and_finishes() {
    let lab = Lab::start(CONTEST);
    let [red, _, blue] = &lab.enrol(TWO_TEAMS)[..] else { panic!() };
    lab.add_lab("two", CONTEST);
    let set = |change| lab.teach("PUT /settings", change).is(200);
    for (change, count) in [
        (json!({ "hidden": true }), 1),
        (json!({ "hidden": false, "opens": "2999-01-01T08:00" }), 1),
        (json!({ "opens": "2001-01-01T08:00" }), 2),
    ] {
        set(change);
        assert_eq!((names(&lab, red).len(), names(&lab, &lab.token).len()), (count, 2));
    }
    lab.hand_in(red, tank("hunter", "own")).is(201);
    set(json!({ "closed": true }));
    lab.teach("PUT /deadline", json!({ "time": "2001-02-01T00:00", "zone": "UTC" })).is(200);
    lab.teach(
        &format!("PUT /teams/{}", lab.team("blue")),
        json!({ "extension": "2999-01-01T00:00" }),
    )
    .is(200);
    lab.hand_in(red, tank("sitter", "own")).is(409).says("takes no more hand-ins");
    lab.api(red, "POST /submissions/1/restore", "").is(409);
    lab.hand_in(blue, tank("sitter", "own")).is(201);

    let standings = lab.finished_ladder()["standings"].take();
    set(json!({ "finished": true }));
    lab.hand_in(blue, tank("spinner", "own")).is(409);
    // Other rules would have a ladder that plays start again.
    set(json!({ "keys": { "rules.tank.max_ticks": "5" } }));
    let lab = lab.restart("");
    lab.go_to("two");
    assert_eq!(lab.finished_ladder()["standings"], standings);
    lab.page(red, "/workbench").is(200).says("takes no more hand-ins");
    lab.teach("PUT /settings", json!({ "finished": false })).is(200);
    assert_ne!(lab.finished_ladder()["standings"], standings);
}

#[test]
fn a_change_says_what_it_redoes_before_it_is_made() {
    let lab = Lab::start(GRADED);
    let [red, _, blue] = &lab.enrol(TWO_TEAMS)[..] else { panic!() };
    lab.hand_in(red, tank("hunter", "own")).is(201);
    lab.hand_in(blue, tank("sitter", "own")).is(201);
    lab.finish("POST /final", json!({}));
    lab.points();
    let stored = lab.scratch.read("lab/contest.toml");
    let redoes = |change| {
        lab.teach("PUT /settings?preview=true", change).is(200).json()["redoes"].to_string()
    };
    for (key, value, words) in [
        ("rubric.passed", "30", [false, true, false]),
        ("rules.tank.max_ticks", "99", [true; 3]),
        ("seed", "007", [false, true, true]),
        ("matches", "4", [false; 3]),
    ] {
        let said = redoes(json!({ "keys": { key: value } }));
        assert_eq!(
            ["ladder is played", "graded again", "final must"].map(|words| said.contains(words)),
            words,
            "{key}: {said}"
        );
    }
    assert_eq!(redoes(json!({ "handout": "Read this.", "contest": stored })), "[]");
    for (change, cause) in [
        (json!({ "shipped": "snark" }), "have written bots for tank"),
        (json!({ "keys": { "seed": "practice" } }), "the public one"),
        (json!({ "keys": { "late.penalty_percent": "0,5" } }), "penalty_percent"),
        (
            json!({ "contest": stored.replace("[rules.tank]", "[rules.tank]\npreset = 'beacons'") }),
            "mix its preset",
        ),
        (json!({ "name": "a/b" }), "no slash"),
        (json!({ "colour": "red" }), "unknown field"),
    ] {
        lab.teach("PUT /settings", change).is(400).says(cause);
    }
    assert_eq!(lab.scratch.read("lab/contest.toml"), stored);

    lab.teach("PUT /settings", json!({ "keys": { "rubric.passed": "30", "seed": "another" } }))
        .is(200);
    lab.teach("GET /results/grades.csv", json!({})).is(409);
    assert_eq!(lab.points(), json!({ "blue": 20.0, "red": 50.0 }));
    let log = lab
        .run_course("GET /log", json!({}))
        .says("rubric.passed from 80.0 to 30.0; the seed")
        .says("went from 100 to 50");
    assert!(!log.text().contains("another"));
}

#[test]
fn a_lab_goes_to_the_next_term_with_its_opponent_starter_and_handout_but_not_its_seed() {
    let Some(lab) = Lab::with_python(CONTEST) else { return };
    // Each new lab draws a seed. `hunter` wins 87% of its matches, so it passes this mark on any seed.
    let pass_mark = "seed = 'the-secret-seed'\nmatches = 4\n[grading]\ntank_matches = 40\ntank_win_percent = 25\n";
    let contest =
        format!("{pass_mark}[[rubric.challenges]]\nopponent = 'staff/boss.wasm'\npoints = 5");
    let file = zip_of(&[
        ("two/lab.toml", contest.as_bytes()),
        ("two/staff/boss.wasm", &tank("sitter", "")),
        ("__MACOSX/two/._lab.toml", b""),
    ]);
    lab.send(&lab.token, "POST /api/v1/labs?name=two&filename=two.zip", file).is(201);
    lab.go_to("two");
    lab.teach("PUT /settings", json!({ "starter": "import tank\ndef maneuver(:" }))
        .is(400)
        .says("the starter cannot play");
    let starter = "import tank\ndef maneuver():\n    pass  # our own\n";
    lab.teach("PUT /settings", json!({ "starter": starter, "handout": "Read <this>." })).is(200);
    lab.run_course("POST /labs", json!({ "name": "copy", "copy": "two", "hidden": false })).is(201);
    let packed = lab.teach("GET /lab.zip", json!({})).is(200);
    assert!(!packed.text().contains("the-secret-seed"));
    lab.send(&lab.token, "POST /api/v1/labs?name=next&filename=lab.zip&hidden=false", packed.body)
        .is(201);

    let red = &lab.enrol(TWO_TEAMS)[0];
    for name in ["copy", "next"] {
        lab.go_to(name);
        lab.page(red, "/workbench").says("# our own").says("Read &lt;this&gt;.");
        assert!(!lab.teach("GET /settings", json!({})).text().contains("the-secret-seed"));
        lab.hand_in(red, tank("hunter", "own")).is(201);
        assert_eq!(lab.points(), json!({ "red": 105.0 }));
    }
    lab.run_course("DELETE /labs/next", json!({})).is(409);
    lab.run_course("DELETE /labs/two", json!({})).is(200);
    assert_eq!(names(&lab.restart(""), red), ["lab-1", "copy", "next"]);
}

#[test]
fn a_contest_from_a_browser_reads_no_file_of_the_server() {
    let lab = Lab::start(CONTEST);
    let token_file = lab.scratch.path("lab/instructor.token").display().to_string();
    for (contest, cause) in [
        (format!("game = 'atlas'\n[Rules.Atlas]\nDictionary = '{token_file}'"), "was not uploaded"),
        (
            "game = 'atlas'\n[rules.atlas]\ndictionary = '../../instructor.token'".into(),
            "was not uploaded",
        ),
        (
            "[[rubric.challenges]]\nopponent = 'boss.py'\npoints = 5".into(),
            "boss.py was not uploaded",
        ),
        ("teams = 'teams.csv'".into(), "upload the sheets"),
        ("matches = ".into(), "the contest file, line 1"),
    ] {
        let answer = lab
            .run_course("POST /labs", json!({ "name": "two", "contest": contest }))
            .is(400)
            .says(cause);
        assert!(!answer.text().contains(&lab.token) && !answer.text().contains("scratch"));
    }
    lab.run_course("POST /labs", json!({ "name": "LAB-1", "contest": "" })).is(409);
    assert_eq!(names(&lab, &lab.token), ["lab-1"]);
}

#[test]
fn every_shipped_contest_makes_a_lab_and_is_the_file_that_the_manual_shows() {
    let lab = Lab::start(CONTEST);
    for (name, _) in solutions::all() {
        let [shown, built_in] = ["tournaments", "harness/server/contests"]
            .map(|folder| std::fs::read(repo(&format!("{folder}/{name}.toml"))).unwrap());
        assert!(shown == built_in, "copy tournaments/{name}.toml to harness/server/contests");
        lab.run_course("POST /labs", json!({ "name": name, "shipped": name })).is(201);
        lab.go_to(name);
        lab.page(&lab.token, "/class/settings").is(200);
        lab.teach("PUT /settings", json!({ "finished": true })).is(200);
    }
}
