//! Answering an appeal: a team's page, decisions, and the sheets.

use super::*;
use crate::support::Ran;

const EXPORT: &str = "Student,ID,SIS Login ID,Section,Tank lab (12)\nPoints Possible,,,,50\nStudent A,1001,a,1,\nStudent B,1002,b,1,\nStudent C,1003,c,1,\n";

#[test]
fn decisions_add_up_follow_their_people_and_can_be_withdrawn() {
    let lab = Lab::start(&format!("{GRADED}[late]\npenalty_percent = 50"));
    let [red, _, blue] = &lab.enrol(TWO_TEAMS)[..] else { panic!() };
    for (token, name) in [(red, "tracker"), (red, "sitter"), (blue, "tracker")] {
        lab.hand_in(token, tank(name, "own")).is(201);
    }
    lab.teach("PUT /deadline", json!({ "time": "2001-01-01T00:00", "zone": "UTC" })).is(200);
    assert_eq!(lab.cells(EXPORT), ["5", "5", "25"]);

    let assistant = lab.add_staff("Assistant A", "assistant");
    let decide = |body: Value| lab.api(&assistant, "POST /teams/1/decisions", body.to_string());
    decide(json!({ "points": 10 })).is(400).says("give the reason");
    decide(json!({ "points": 101, "reason": "too kind" })).is(400).says("out of 100");
    decide(json!({ "version": 3, "reason": "no such" })).is(404);
    decide(json!({ "member": 3, "points": 1, "reason": "another team's" })).is(400);
    let first =
        decide(json!({ "version": 1, "reason": "the wrong file came last" })).is(201).json();
    lab.teach("GET /results/grades.csv", json!({})).is(409);
    assert_eq!(lab.cells(EXPORT), ["25", "25", "25"]);

    lab.set_sheet("overrides", "team,late_excused,reason\nred,yes,ill");
    lab.set_sheet("overrides", "student,points,reason\n1003,80,shown in class");
    lab.api(&lab.token, "PUT /sheets/overrides", "student,points,reason\n1003,80,shown in class")
        .says("added 0 decisions");
    lab.teach("PUT /teams/1", json!({ "name": "crimson" })).is(200);
    assert_eq!(lab.cells(EXPORT), ["50", "50", "40"]);
    lab.page(&lab.token, "/class/grades")
        .says("the wrong file came last")
        .says(">ill<")
        .says("shown in class")
        .says("In the gradebook, of 50");

    lab.teach(&format!("DELETE /decisions/{}", first["id"]), json!({})).is(200);
    lab.teach("PUT /members/3", json!({ "team_id": 1, "leave_work": true }))
        .is(200)
        .says("the versions stay with blue");
    assert_eq!(lab.cells(EXPORT), ["10", "10", "40"]);
    decide(json!({ "comment": "Well done." })).is(201);
    lab.teach("GET /results/grades.csv", json!({})).is(200);
    lab.run_course("GET /log?q=withdrew", json!({})).says("version 1 counts");
}

#[test]
fn a_sheet_is_checked_at_once_and_a_bad_one_changes_nothing() {
    let lab = Lab::start(GRADED);
    lab.hand_in(&lab.enrol(TWO_TEAMS)[0], tank("tracker", "own")).is(201);
    lab.api(&lab.token, "PUT /sheets/gradebook", EXPORT).is(200).says("3 students, from Canvas");
    for (route, body, cause) in [
        ("gradebook", "some words", "gradebook"),
        ("gradebook?filename=a.csv", "", "is empty"),
        ("overrides?filename=a.csv", "", "is empty"),
        ("overrides", "team,points,reason\nblue,5,fine\nrde,5,a slip", "line 3"),
        ("overrides", "team,points,reason\nblue,5,fine\nred,500,too many", "out of 100"),
    ] {
        lab.api(&lab.token, &format!("PUT /sheets/{route}"), body).is(400).says(cause);
    }
    assert_eq!(lab.teach("GET /sheets/gradebook", json!({})).text(), EXPORT);
    assert_eq!(lab.teach("GET /decisions", json!({})).json()["decisions"], json!([]));
}

#[test]
fn a_teams_page_has_its_code_its_changes_its_reasons_and_the_very_matches_that_were_graded() {
    const FIRST: &str =
        "import tank\n\ndef maneuver():\n    tank.rotateTurret(tank.LEFT)\n    tank.fire()\n";
    let Some(lab) = Lab::with_python(GRADED) else { return };
    // One name comes before the opponent's, and one after, which decides the seats.
    let [early, late] = &lab.enrol("team,member\nazure,Student A\nscarlet,Student B")[..] else {
        panic!()
    };
    let second = FIRST.replace("tank.fire()", "tank.fire() if tank.tick() < 90 else 1 / 0  # <b>");
    for (token, code) in [(early, FIRST), (early, &second), (late, &second)] {
        lab.hand_in(token, code).is(201);
    }
    lab.points();
    lab.save_export();
    let assistant = lab.add_staff("Assistant A", "assistant");
    let page = |path: &str| lab.page(&assistant, path).is(200);
    page("/class/teams/1")
        .says("# &lt;b&gt;")
        .says("20 of 100 points")
        .says("ZeroDivisionError")
        .says("Side by side");
    assert_eq!(
        page("/class/teams/1?version=2&against=1").text().matches("class=\"marked\"").count(),
        1
    );
    page("/class/teams/1/match?version=1&opponent=sitter&seed=7").says("sitter");
    page("/class/copies?a=1&b=2")
        .says("by <bdi>Student A")
        .says("by <bdi>Student B")
        .says("class=\"marked\"");

    let match_in = |page: &str| {
        ["\"seed\":", "\"result\":"]
            .map(|key| page.split_once(key).unwrap().1.split([',', '}']).next().unwrap().to_owned())
    };
    for (team, name) in [(1, "azure"), (2, "scarlet")] {
        for number in 0..4 {
            let line = format!(
                "grade export.zip --contest lab/contest.toml --only {name} --watch {number}"
            );
            let mut command = lab.scratch.command(&Vec::from_iter(line.split(' ')));
            let ran = Ran::of(command.env("BROWSER", "true").env("TMPDIR", lab.scratch.path("")))
                .exits(0);
            let saved =
                std::fs::read_to_string(ran.stderr.trim().rsplit_once("open ").unwrap().1).unwrap();
            let watched = page(&format!("/class/teams/{team}/match?task=0&match={number}")).text();
            assert_eq!(match_in(&watched), match_in(&saved));
        }
    }
    lab.page(&assistant, "/class/teams/1/match?task=0&match=8").is(400);
}

#[test]
fn a_comment_that_goes_with_a_decision_is_shown_once_that_counts() {
    let lab = Lab::start(GRADED);
    let red = &lab.enrol(TWO_TEAMS)[0];
    lab.hand_in(red, tank("sitter", "own")).is(201);
    lab.finish("POST /grading", json!({}));
    lab.teach("PUT /release", json!({ "released": true })).is(200);
    let decide = |body| lab.teach("POST /teams/1/decisions", body).is(201);
    decide(json!({ "points": 55, "reason": "appeal", "comment": "Accepted." }));
    decide(json!({ "comment": "Well tried." }));
    let shown = || lab.api(red, "GET /grade", "").is(200).says("Well tried.").text();
    assert!(!shown().contains("Accepted."));
    lab.finish("POST /grading", json!({}));
    assert!(shown().contains("Accepted."));
}
