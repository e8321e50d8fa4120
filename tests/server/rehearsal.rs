//! A term in brief: a room, each shipped contest, every language, a deadline, grades, an appeal and a final.

use tank_games::Language;

use super::*;
use crate::support::{has_java, java_runtime, python_runtime};

/// Each with its game, and an example that gets points in it.
const SHIPPED: [(&str, Game, &str); 5] = [
    ("classic", Game::Tank, "hunter"),
    ("strict-rubric", Game::Tank, "hunter"),
    ("beacons", Game::Tank, "pathfinder"),
    ("snark", Game::Snark, "halver"),
    ("atlas", Game::Atlas, "greedy"),
];

#[test]
fn a_room_is_told_how_to_join_and_what_is_not_private() {
    let scratch = Scratch::new();
    let mut command = serve_command(
        &scratch,
        "--room --listen 127.0.0.1:0 --public-url http://laptop.example.invalid:8080",
    );
    command.env("BROWSER", "true").env("TMPDIR", scratch.path("")).env("HOME", scratch.path(""));
    let mut server = command.stdout(std::process::Stdio::piped()).spawn().unwrap();
    let lines = std::io::BufRead::lines(std::io::BufReader::new(server.stdout.take().unwrap()))
        .map(Result::unwrap);
    let told =
        Vec::from_iter(lines.take_while(|line| !line.contains("use a server with TLS"))).join("\n");
    server.kill().and_then(|()| server.wait()).unwrap();
    assert!(told.contains("Nothing is encrypted") && told.matches('█').count() > 100, "{told}");
    let code = told
        .split_once(
            "Students open http://laptop.example.invalid:8080 and join with the class code ",
        )
        .unwrap()
        .1
        .lines()
        .next()
        .unwrap();

    let log = scratch.read("log");
    let page = scratch.read(log.split_once(", open ").unwrap().1.lines().next().unwrap());
    let invitation = page.split_once("/sign-in#").unwrap().1.split('"').next().unwrap();
    assert!(invitation.len() >= 20 && !(told.clone() + &log).contains(invitation), "{told}{log}");

    let lab = Lab::open(scratch, "--room --public-url http://laptop.example.invalid:8080");
    lab.send("", "GET /sign-in", "").is(200).says("not encrypted");
    lab.send(&lab.token, "GET /projector/join", "").is(200).says(code).says("data:image/svg+xml");
    lab.api("", "POST /join", json!({ "code": code, "name": "Student A" }).to_string()).is(201);
    assert!(!lab.restart("").send("", "GET /sign-in", "").text().contains("not encrypted"));
}

#[test]
fn a_term_with_each_shipped_contest_and_every_language() {
    if !has_python(module_path!()) || !has_java(module_path!()) {
        return;
    }
    let lab = Lab::start_with(GRADED, |command| {
        command
            .env("HARNESS_PYTHON_RUNTIME", python_runtime())
            .env("HARNESS_JAVA_RUNTIME", java_runtime());
    });
    let students = lab.enrol("team,member\npython,1\njava,2\nwasm,3\n");
    for (shipped, game, passing) in SHIPPED {
        lab.run_course("POST /labs", json!({ "name": shipped, "shipped": shipped })).is(201);
        lab.go_to(shipped);
        let mut keys = json!({ "matches": "2", "matches_each": "", "finals": "", "qualify": "false", "rubric.challenges": "", "late.penalty_percent": "50" });
        keys["finals_matches"] = json!(if game.is_solo() { "" } else { "100" });
        keys["grading.tank_matches"] = json!("20");
        keys["grading.atlas_matches"] = json!("4");
        lab.teach("PUT /settings", json!({ "keys": keys, "hidden": false })).is(200);
        for (token, language) in students.iter().zip(Language::ALL) {
            let starter =
                tank_core::languages::reader(language).starter(game, shipped == "beacons");
            lab.api(
                token,
                &format!("POST /submissions?filename={}", language.info().main_file),
                starter,
            )
            .is(201);
        }
        lab.teach("PUT /deadline", json!({ "time": "2001-01-01T00:00", "zone": "UTC" })).is(200);
        assert_eq!(
            lab.hand_in(&students[2], variant(game, passing, "own")).is(201).json()["late"],
            true
        );
        let late = lab.points();
        assert!(late["python"] == late["java"] && late["python"].is_number(), "{shipped}: {late}");

        let appeal = json!({ "late_excused": true, "reason": "An appeal" });
        assert!(
            lab.teach(&format!("POST /teams/{}/decisions", lab.team("wasm")), appeal).status < 300
        );
        let points = lab.points();
        assert_eq!(
            points["wasm"].as_f64(),
            late["wasm"].as_f64().map(|half| 2.0 * half),
            "{shipped}"
        );
        let results = lab.finish("POST /final", json!({}));
        assert_eq!(results["final"]["ranked"], 3, "{shipped}: {}", results["failure"]);
        lab.teach("PUT /release", json!({ "released": true })).is(200);
        assert_eq!(
            lab.api(&students[2], "GET /grade", "").is(200).json()["points"],
            points["wasm"]
        );
    }
}
