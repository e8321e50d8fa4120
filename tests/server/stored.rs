//! Folders and exports that releases stored. They are never made again.

use super::*;
use crate::support::repo;

#[test]
fn a_folder_of_format_1_opens_whole_and_a_newer_one_is_refused() {
    let (scratch, sample) = (Scratch::of_fixture("server-v1"), repo("tests/fixtures/server-v1"));
    let expected: Value = serde_json::from_str(&scratch.read("answers.json")).unwrap();
    let lab = Lab::open(scratch, "");
    let token = expected["token"].as_str().unwrap();
    for (route, answer) in expected["answers"].as_object().unwrap() {
        let given = lab
            .api(if route.ends_with("teams") { &lab.token } else { token }, route, "")
            .is(200)
            .json();
        assert!(holds(&given, answer), "{route} gives {given}");
    }
    lab.api(token, "GET /submissions/1/file", "").is(200).says("import tank");
    lab.send(token, "GET /versions", "").says("set_aside");

    let Lab { served, scratch } = lab;
    drop(served);
    let mut database = std::fs::read(sample.join("lab/lab.sqlite")).unwrap();
    // The last byte of SQLite's `user_version`.
    database[63] = 99;
    scratch.write("newer/lab.sqlite", database);
    scratch.write("newer/contest.toml", scratch.read("lab/contest.toml"));
    scratch.run("serve newer --listen 127.0.0.1:0").exits(2).says("install a newer harness");
}

#[test]
fn the_links_and_sessions_of_format_2_go_on_until_a_password_is_set() {
    let scratch = Scratch::of_fixture("server-v2-graded");
    let [link, session] =
        ["a-link", "a-session"].map(|secret| tank_arena::sha256_hex(secret.as_bytes()));
    let month_ago = jiff::Timestamp::now().as_millisecond() - 30 * 24 * 3_600_000;
    change_database(
        &scratch,
        &format!(
            "UPDATE members SET token = '{link}' WHERE id = 1; INSERT INTO sessions VALUES ('{session}', '{link}', {month_ago})"
        ),
    );
    let lab = Lab::open(scratch, "");
    let fresh = lab.sign_in(json!({ "token": "a-link" }));
    let old = format!("{}=a-session", fresh.split_once('=').unwrap().0);
    lab.browse(&old, "GET /workbench", json!({})).is(200);
    lab.browse(&old, "PUT /api/v1/password", json!({ "user": "user-a", "password": PASSWORD }))
        .is(200);
    lab.api("a-link", "GET /draft", "").is(401);
}

#[test]
fn a_folder_of_format_3_keeps_its_passwords_tokens_and_crashes() {
    let lab = Lab::open(Scratch::of_fixture("server-v3"), "");
    let stored: Value = serde_json::from_str(&lab.scratch.read("answers.json")).unwrap();
    let text = |key: &str| stored[key].as_str().unwrap();
    let cookie = lab.sign_in(json!({ "user": text("user"), "password": text("password") }));
    lab.browse(&cookie, "GET /versions", json!({})).is(200).says("crashed");
    let given = lab.api(text("program_token"), "GET /submissions", "").is(200).json();
    assert!(holds(&given, &stored["submissions"]), "{given}");
    lab.api(text("used_link"), "GET /draft", "").is(401);
    lab.api(text("open_link"), "GET /draft", "").is(200);
}

#[test]
fn a_migration_that_is_killed_part_way_is_done_again_whole() {
    const PAIRINGS: u32 = 300_000;
    let scratch = Scratch::of_fixture("server-v1-graded");
    // So many rows make the migration write to the database's log for long before it commits.
    let rows = format!(
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < {PAIRINGS}) INSERT INTO pairings SELECT -i, 0, hex(zeroblob(50)) FROM n"
    );
    change_database(&scratch, &rows);
    let format = || {
        let database = rusqlite::Connection::open(scratch.path("lab/lab.sqlite")).unwrap();
        database.query_row("PRAGMA user_version", [], |row| row.get::<_, u32>(0)).unwrap()
    };
    for written in [1 << 20, 8 << 20] {
        let mut server = serve_command(&scratch, "--listen 127.0.0.1:0").spawn().unwrap();
        let has_written =
            || scratch.path("lab/lab.sqlite-wal").metadata().is_ok_and(|log| log.len() > written);
        while !has_written() && server.try_wait().unwrap().is_none() {
            std::thread::yield_now();
        }
        server.kill().unwrap();
        server.wait().unwrap();
        assert!([1, 4].contains(&format()));
    }
    let stored: Value = serde_json::from_str(&scratch.read("results.json")).unwrap();
    let lab = Lab::open(scratch, "");
    let results = lab.teach("GET /results", json!({})).json();
    assert!(holds(&results["grading"]["grades"], &stored["grading"]["grades"]), "{results}");
    assert_eq!([&results["grading"]["stale"], &results["final"]["stale"]], [false; 2]);
    assert_eq!(lab.run_course("GET /labs", json!({})).json()["labs"].as_array().unwrap().len(), 1);
}

/// Opens a sample, which must give the answers that were stored with it.
fn answers_as_before(sample: &str) -> Lab {
    let lab = Lab::open(Scratch::of_fixture(sample), "");
    let stored: Value = serde_json::from_str(&lab.scratch.read("answers.json")).unwrap();
    for asked in stored.as_array().unwrap() {
        let [token, route] = ["token", "route"].map(|key| asked[key].as_str().unwrap());
        let given = lab.api(token, route, "").is(200).json();
        assert!(holds(&given, &asked["answer"]), "{route} gives {given}");
    }
    lab
}

#[test]
fn a_folder_of_format_5_keeps_its_course_system_its_key_and_what_it_sent() {
    let lab = answers_as_before("server-v5");
    assert_eq!(lab.send("", "GET /lti/jwks", "").text(), lab.scratch.read("keys.json").trim());
}

#[test]
fn a_folder_of_format_4_keeps_its_labs_staff_decisions_grades_log_and_job() {
    let lab = answers_as_before("server-v4");
    lab.go_to("two");
    let results = lab.wait_for("GET /results", |results| results["running"].is_null());
    assert_eq!(results["grading"]["grades"][0]["points"], 100.0);
}

/// Later releases may add keys.
fn holds(given: &Value, stored: &Value) -> bool {
    match (given, stored) {
        (_, Value::Object(keys)) => keys.iter().all(|(key, value)| holds(&given[key], value)),
        (Value::Array(ours), Value::Array(theirs)) => {
            ours.len() == theirs.len() && ours.iter().zip(theirs).all(|(a, b)| holds(a, b))
        }
        _ => given == stored,
    }
}

#[test]
fn stored_grades_stay_current_until_something_changes() {
    for sample in ["server-v1-graded", "server-v2-graded"] {
        let mut lab = Lab::open(Scratch::of_fixture(sample), "");
        let stored: Value = serde_json::from_str(&lab.scratch.read("results.json")).unwrap();
        for _ in 0..2 {
            let mut results = lab.teach("GET /results", json!({})).json();
            for summary in ["grading", "final"] {
                assert_eq!(results[summary]["stale"], false, "the {summary} of {sample}");
                results[summary]["fingerprint"] = stored[summary]["fingerprint"].clone();
            }
            assert!(holds(&results, &stored), "{sample} gives {results}");
            for name in ["grades.csv", "grades.json", "gradebook.csv"] {
                let given = lab.teach(&format!("GET /results/{name}"), json!({})).is(200);
                assert_eq!(given.text(), lab.scratch.read(&format!("downloads/{name}")));
            }
            lab.send(&lab.token, "GET /class/grades", "").is(200).says("shown in class");
            lab.send(&lab.token, "GET /final", "").is(200);
            lab = lab.restart("");
        }
        lab.teach("PUT /members/2", json!({ "team": "" })).is(200);
        lab.teach("GET /results/grades.csv", json!({})).is(409);
        lab.teach("PUT /members/2", json!({ "team": "red" })).is(200);
        lab.finish("POST /grading", json!({ "extra_credit": true }));
        let filled = lab.teach("GET /results/gradebook.csv", json!({})).is(200);
        assert_eq!(filled.text(), lab.scratch.read("downloads/gradebook.csv"));
    }
}

#[test]
fn grades_that_were_stale_before_an_upgrade_stay_so() {
    let scratch = Scratch::of_fixture("server-v1-graded");
    let contest = scratch.read("lab/contest.toml").replace("passed = 80.0", "passed = 70.0");
    scratch.write("lab/contest.toml", contest);
    Lab::open(scratch, "").teach("GET /results/grades.csv", json!({})).is(409);
}

#[test]
fn stored_exports_are_graded_as_they_were() {
    let grade = |sample: &str, flags: &str| {
        let scratch = Scratch::of_fixture(sample);
        let export = std::fs::File::open(scratch.path("export.zip")).unwrap();
        zip::ZipArchive::new(export).unwrap().extract(scratch.path("unpacked")).unwrap();
        let flags = format!("--contest lab/contest.toml --gradebook gradebook.csv {flags}");
        scratch.run(&format!("grade export.zip {flags} --csv filled.csv")).exits(0);
        ["filled.csv", "downloads/gradebook.csv"].map(|upload| scratch.read(upload))
    };
    // The first had neither the overrides nor the ranks.
    let [filled, _] = grade("server-v1-graded", "--teams unpacked/teams.csv");
    let cells = filled.lines().skip(2).map(|row| row.rsplit(',').next().unwrap());
    assert_eq!(Vec::from_iter(cells), ["8.7", "8.7", "1.74", "7.61", "8.7"]);
    let [filled, stored] = grade("server-v2-graded", "");
    assert_eq!(filled, stored);
}
