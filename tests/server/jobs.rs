//! Long work can be cancelled, goes on after a restart, and never spoils the last results.

use super::*;

fn results(lab: &Lab) -> Value {
    lab.teach("GET /results", json!({})).json()
}

#[test]
fn a_final_that_fails_or_is_cancelled_leaves_the_published_one() {
    let lab = Lab::start(GRADED);
    let [red, _, blue] = &lab.enrol_named(TWO_TEAMS)[..] else { panic!() };
    lab.hand_in(red, tank("tracker", "own")).is(201);
    lab.hand_in(blue, tank("random", "own")).is(201);
    lab.finish("POST /final", json!({}));
    lab.teach("PUT /final", json!({ "published": true })).is(200);
    let (page, run) =
        (lab.page(red, "/final").is(200).text(), lab.scratch.read("lab/final/standings.json"));

    let set = |key: &str, value: &str| {
        lab.teach("PUT /settings", json!({ "keys": { key: value } })).is(200)
    };
    set("disqualified", "['nobody']");
    assert!(
        lab.finish("POST /final", json!({}))["failure"]
            .to_string()
            .contains("no entry has that name")
    );
    set("disqualified", "[]");
    set("matches", "10000000");
    lab.teach("POST /final", json!({})).is(202).says("has begun");
    lab.wait_for("GET /results", |now| now["running"]["step"]["done"].as_u64() > Some(0));
    lab.teach("POST /grading", json!({})).is(409).says("under way");

    lab.add_lab("two", GRADED);
    lab.hand_in(red, tank("tracker", "own")).is(201);
    lab.teach("POST /grading", json!({})).is(202);
    assert_eq!(results(&lab)["running"]["waiting"], true);
    lab.run_course("DELETE /job", json!({})).is(200);
    lab.wait_for("GET /results", |now| now["grading"].is_object());

    lab.go_to("");
    assert_eq!([&results(&lab)["running"], &results(&lab)["failure"]], [&Value::Null; 2]);
    assert!(
        lab.page(red, "/final").is(200).text() == page
            && lab.scratch.read("lab/final/standings.json") == run
    );
}

#[test]
fn work_that_is_killed_goes_on_to_the_results_of_unbroken_work() {
    let mut lab = Lab::start(
        "seed = 'the-secret-seed'\nmatches = 600\nfinals = 0\n[grading]\ntank_matches = 3000",
    );
    let roster = String::from_iter((0..9).map(|team| format!("t{team},{team}\n")));
    for (at, token) in lab.enrol(format!("team,member\n{roster}")).iter().enumerate() {
        lab.hand_in(token, tank(["random", "spinner", "hunter"][at % 3], &at.to_string())).is(201);
    }
    lab.teach("PUT /settings", json!({ "finished": true })).is(200);
    for route in ["POST /grading", "POST /final"] {
        lab.teach(route, json!({})).is(202);
        lab.wait_for("GET /results", |now| {
            now["running"].is_null() || now["running"]["step"]["done"].as_u64() > Some(3_000)
        });
        lab = lab.restart("");
        assert_eq!(
            lab.wait_for("GET /results", |now| now["running"].is_null())["failure"],
            Value::Null
        );
    }
    lab.save_export();
    let alone = |command: &str| {
        lab.scratch
            .run(&format!("{command} export.zip --contest lab/contest.toml --json"))
            .exits(0)
            .json()
    };
    assert_eq!(lab.teach("GET /results/grades.json", json!({})).json(), alone("grade"));
    assert_eq!(
        serde_json::from_str::<Value>(&lab.scratch.read("lab/final/standings.json")).unwrap(),
        alone("tournament")
    );
}

#[test]
fn grading_again_plays_only_what_has_changed() {
    let lab = Lab::start(GRADED);
    let [red, _, blue] = &lab.enrol(TWO_TEAMS)[..] else { panic!() };
    lab.hand_in(red, tank("sitter", "own")).is(201);
    lab.hand_in(blue, tank("spinner", "own")).is(201);
    let graded = |lab: &Lab| {
        (
            lab.points(),
            lab.teach("GET /results/grades.json", json!({})).text(),
            lab.page(&lab.token, "/class/teams/1").text().matches("class=\"chip\"").count(),
        )
    };
    assert_eq!(graded(&lab), graded(&lab));

    // Results that no match could give show which ones are taken from the last grading.
    let scratch = lab.stop();
    change_database(
        &scratch,
        "UPDATE documents SET bytes = CAST(json_set(CAST(bytes AS TEXT), '$.wins_draws_losses', json('[8,0,0]')) AS BLOB) WHERE name LIKE 'played/%'",
    );
    let lab = Lab::open(scratch, "");
    lab.hand_in(blue, tank("sitter", "new")).is(201);
    assert_eq!(lab.points(), json!({ "blue": 20.0, "red": 100.0 }));
    lab.teach("PUT /settings", json!({ "keys": { "seed": "another" } })).is(200);
    assert_eq!(lab.points(), json!({ "blue": 20.0, "red": 20.0 }));
}
