//! Scrimmages, and the workbench's runs and grades.

use super::*;

#[test]
fn a_scrimmage_is_the_match_that_the_command_line_plays() {
    let lab = Lab::start(CONTEST);
    let red = &lab.enrol_named(TWO_TEAMS)[0];
    let ask = |body: Value| lab.api(red, "POST /scrimmages", body.to_string());
    ask(json!({ "opponent": "kiter" })).is(409).says("your team has handed in no bot");
    lab.hand_in(red, tank("sentry", "")).is(201);
    ask(json!({ "opponent": "blue" })).is(409).says("blue has handed in no bot");
    ask(json!({ "opponent": "nobody" })).is(404);
    ask(json!({ "opponent": "kiter", "seat": 2 })).is(400);
    ask(json!({})).is(400);

    lab.scratch.write("red.wasm", tank("sentry", ""));
    lab.scratch
        .run("match red.wasm kiter --seed 7 --contest lab/contest.toml --out match.json")
        .exits(0);
    let expected = lab.scratch.run("replay match.json --json").json();
    assert!(ask(json!({ "opponent": "kiter", "seed": "7" })).is(200).json() == expected);
}

#[test]
fn a_failure_of_the_database_is_not_taken_for_an_unknown_opponent() {
    let lab = Lab::start(CONTEST);
    let red = &lab.enrol_named(TWO_TEAMS)[0];
    change_database(&lab.scratch, "UPDATE members SET name = CAST(x'ff' AS TEXT) WHERE id = 3");
    lab.api(red, "POST /scrimmages", r#"{"opponent": "blue"}"#).is(500).says("database");
}

#[test]
fn an_endless_loop_is_a_fault_unless_the_contest_file_says_otherwise() {
    for (more, faults) in [("", 1), ("stuck_ticks = 0", 0)] {
        let lab = Lab::start(&format!("{CONTEST}{more}")).restart("");
        let red = &lab.enrol_named(TWO_TEAMS)[0];
        lab.hand_in(red, crate::support::tank("(loop (br 0))")).is(201);
        let played = lab.api(red, "POST /scrimmages", r#"{"opponent": "sitter"}"#).is(200).json();
        assert_eq!(played["faults"].as_array().unwrap().len(), faults);
    }
}

#[test]
fn the_editors_text_plays_or_has_its_error_on_a_line() {
    let Some(lab) = Lab::with_python(CONTEST) else { return };
    let red = &lab.enrol_named(TWO_TEAMS)[0];
    let ask = |route, body: Value| lab.api(red, route, body.to_string()).is(200).json();
    for (code, line, words, has_match) in [
        ("import tank\ndef maneuver(:\n", 2, "SyntaxError", false),
        (
            "import tank\ndef aim():\n    return 1 / 0\ndef maneuver():\n    aim()\n",
            3,
            "ZeroDivisionError",
            true,
        ),
        ("import tank\ndef maneuver():\n    while True: pass\n", 3, "stuck", true),
    ] {
        let ran = ask("POST /runs", json!({ "code": code, "opponent": "sitter" }));
        assert_eq!(
            (&ran["problem"]["line"], ran["page"].is_string()),
            (&json!(line), has_match),
            "{}",
            ran["problem"]
        );
        assert!(ran["problem"]["message"].as_str().unwrap().contains(words));
        assert_eq!(ask("POST /practice", json!({ "code": code }))["problem"]["line"], line);
    }

    let code = "import tank\ndef maneuver():\n    tank.move(tank.position().direction_to(tank.enemy_position()))\n    tank.rotateTurret(1)\n";
    lab.scratch.write("bot.py", code);
    let said =
        lab.scratch.run("grade bot.py --contest lab/contest.toml --seed practice").exits(1).stdout;
    let graded = ask("POST /practice", json!({ "code": code }));
    for line in [&graded["result"][0], &graded["advice"][0]] {
        assert!(said.contains(line.as_str().unwrap()), "{line} is not in {said}");
    }
    let mut lost = graded["setbacks"]
        .as_array()
        .unwrap()
        .iter()
        .find(|setback| setback["heading"].to_string().contains("lost"))
        .unwrap()["matches"][0]
        .clone();
    lost["code"] = code.into();
    assert!(
        lab.api(red, "POST /runs", lost.to_string()).json()["result"]
            .as_str()
            .unwrap()
            .starts_with("random wins")
    );
}

#[test]
fn one_teams_long_matches_leave_a_thread_for_the_others() {
    let lab = Lab::start(
        "matches = 2\n[rules.tank]\nstuck_ticks = 0\nmax_ticks = 20\nfuel = 1000000000000",
    );
    let [red, _, blue] = &lab.enrol_named(TWO_TEAMS)[..] else { panic!() };
    lab.hand_in(blue, tank("sitter", "")).is(201);
    // With that fuel, no match of this bot ends before the server is killed.
    lab.hand_in(red, crate::support::tank("(loop (br 0))")).is(201);
    let (bearer, body) = (format!("Bearer {red}"), r#"{"opponent": "sitter"}"#);
    let mut waiting = Vec::new();
    for _ in 0..3 {
        let mut stream =
            std::net::TcpStream::connect(lab.url.trim_start_matches("http://")).unwrap();
        let request = format!(
            "POST /api/v1/scrimmages HTTP/1.1\r\nHost: lab\r\nAuthorization: {bearer}\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        );
        std::io::Write::write_all(&mut stream, request.as_bytes()).unwrap();
        waiting.push(stream);
    }
    while !lab.send(&lab.token, "GET /class", "").text().contains("3 to watch") {
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    lab.api(blue, "POST /scrimmages", body).is(200);
    lab.hand_in(blue, tank("spinner", "")).is(201);
}
