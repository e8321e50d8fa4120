//! Assistants, sections, lateness by the day, the log, and finding people in a large class.

use super::*;

const SECTIONS: &str = "Student,ID,SIS Login ID,Section,Tank lab (12)\nPoints Possible,,,,100\n\
    Student A,1,a@example.org,Monday,\nStudent B,2,b@example.org,Friday,\nStudent C,10,c@example.org,Friday,\n";

fn hours_ago(hours: i64) -> String {
    (jiff::Timestamp::now() - jiff::SignedDuration::from_hours(hours))
        .strftime("%Y-%m-%dT%H:%M")
        .to_string()
}

#[test]
fn the_staff_try_a_lab_and_are_neither_ranked_nor_graded() {
    let lab = Lab::start(GRADED);
    let red = &lab.enrol(TWO_TEAMS)[0];
    lab.hand_in(red, tank("sitter", "own")).is(201);
    lab.teach("PUT /settings", json!({ "hidden": true, "closed": true })).is(200);
    let (assistant, file) = (lab.add_staff("Assistant A", "assistant"), tank("tracker", "staff"));
    lab.hand_in(&assistant, &file).is(201);
    lab.api(&assistant, "POST /scrimmages", r#"{"opponent": "random"}"#).is(200);
    lab.api(&assistant, "PUT /team", r#"{"public_name": "staff"}"#).is(409);
    let owner = lab.sign_in(json!({ "token": lab.token }));
    lab.browse(&owner, "GET /workbench", json!({})).is(200).says("You are trying this lab");

    assert!(!lab.finished_ladder().to_string().contains(&tank_arena::sha256_hex(&file)));
    assert_eq!(lab.points(), json!({ "red": 20.0 }));
    assert_eq!(lab.people(), ["blue: 1003", "red: 1001 + 1002"]);
    lab.teach("DELETE /members/0", json!({})).is(409);
    lab.teach("PUT /members/1", json!({ "role": "instructor" })).is(409);
    lab.teach("DELETE /members/4", json!({})).is(200);
    lab.api(&assistant, "GET /teams", "").is(401);
}

#[test]
fn a_section_has_its_own_deadline_and_lateness_costs_by_the_day() {
    let lab = Lab::start(&format!("{GRADED}[late]\npercent_per_day = 10"));
    let tokens = lab.enrol(SECTIONS);
    tokens.iter().for_each(|token| drop(lab.hand_in(token, tank("tracker", "own")).is(201)));
    let set = |section: &str, time: String| {
        lab.teach("PUT /deadline", json!({ "time": time, "zone": "UTC", "section": section }))
    };
    set("Fryday", hours_ago(1)).is(400).says("choose from Friday, Monday");
    set("friday", hours_ago(1)).is(200);
    assert_eq!(lab.points(), json!({ "1": 100.0, "10": 90.0, "2": 90.0 }));
    set("", hours_ago(49)).is(200);
    let assistant = lab.add_staff("Assistant A", "assistant");
    let team = format!("PUT /teams/{}", lab.team("10"));
    lab.api(&assistant, &team, r#"{"name": "other"}"#).is(403);
    lab.api(&assistant, &team, json!({ "extension": hours_ago(5) }).to_string()).is(400);
    lab.api(&assistant, &team, json!({ "extension": hours_ago(-1) }).to_string()).is(200);
    assert_eq!(lab.points(), json!({ "1": 70.0, "10": 100.0, "2": 90.0 }));

    // Only the number of days changes.
    set("", hours_ago(25)).is(200);
    lab.teach("GET /results/grades.csv", json!({})).is(409);
    assert_eq!(lab.points()["1"], 80.0);
    lab.save_export();
    let graded =
        lab.scratch.run("grade export.zip --contest lab/contest.toml --json").exits(0).json();
    assert_eq!(graded["grades"][0]["points"], 80.0);
    lab.scratch.write("class/a.wasm", tank("tracker", ""));
    lab.scratch.write("class/a.wasm.late", "");
    lab.scratch
        .run("grade class --contest lab/contest.toml")
        .exits(2)
        .says("how many days late a was");

    // A team has the latest deadline of its members.
    lab.teach("PUT /members/2", json!({ "team": "1", "leave_work": true })).is(200);
    assert_eq!(lab.points()["1"], 90.0);
    lab.api(
        &lab.token,
        "POST /roster",
        SECTIONS.replace("b@example.org,Friday", "b@example.org,Monday"),
    )
    .says("from Friday to Monday");
    assert_eq!(lab.points()["1"], 80.0);

    let log = lab.send(&assistant, "GET /api/v1/log?q=extension", "").json()["log"].take();
    assert_eq!(
        (&log[0]["author"], &log[0]["lab"], &log[1]),
        (&json!("Assistant A"), &json!("lab-1"), &Value::Null)
    );
    let page = lab.send(&assistant, "GET /log", "").is(200);
    [
        "added Student A (1)",
        "deadline of the section &quot;Friday",
        "moved Student B (2)",
        "went from 90 to 80",
        "as an assistant",
    ]
    .into_iter()
    .fold(page, Answer::says);
}

#[test]
fn links_can_be_downloaded_again_with_ids_and_the_present_teams() {
    let lab = Lab::start(CONTEST);
    let tokens = lab.enrol(SECTIONS);
    lab.enrol("team,member\nred,1\nred,2");
    lab.sign_in(json!({ "token": tokens[2], "user": "user-c", "password": PASSWORD }));
    let lab = lab.restart("");
    let row = |at: usize, name: &str, rest: &str| {
        format!("{name},red,{}/sign-in#{},{rest}\n", lab.url, tokens[at])
    };
    let rows = [
        row(0, "Student A,a@example.org", "1,Monday"),
        row(1, "Student B,b@example.org", "2,Friday"),
    ]
    .concat();
    assert_eq!(
        lab.teach("GET /links.csv", json!({})).text().replace('\r', ""),
        format!("name,email,team,link,id,section\n{rows}")
    );
}

#[test]
fn the_class_page_counts_searches_filters_and_sorts() {
    let lab = Lab::start(GRADED);
    let tokens = lab.enrol(SECTIONS);
    lab.hand_in(&tokens[0], tank("tracker", "own")).is(201);
    lab.hand_in(&tokens[2], tank("sitter", "own")).is(201);
    lab.points();
    let shown = |query: &str| {
        let page = lab.page(&lab.token, &format!("/class?{query}")).is(200).text();
        String::from_iter(page.split("<bdi>Student ").skip(1).map(|rest| &rest[..1]))
    };
    for (query, students) in [
        ("", "ABC"),
        ("sort=points", "CAB"),
        ("q=10+STUDENT+c", "C"),
        ("section=Friday", "BC"),
        ("state=missing", "B"),
        ("state=failed&section=Monday", ""),
        ("page=99", "ABC"),
    ] {
        assert_eq!(shown(query), students, "{query}");
    }
    lab.page(&lab.token, "/class")
        .says(">b@example.org</textarea>")
        .says("0, 0, 1, 0, 0, 0, 0, 0, 0, 1");
}

#[test]
fn a_key_that_a_route_does_not_know_is_refused() {
    let lab = Lab::start(CONTEST);
    let red = &lab.enrol(TWO_TEAMS)[0];
    let takes_json = |route: &&tank_server::Route| {
        let is_file = ["roster", "submissions", "sheets", "contest"]
            .iter()
            .any(|word| route.path.contains(word))
            || route.path.ends_with("gradebook");
        route.path.starts_with("/api/")
            && ["POST", "PUT"].contains(&route.method.as_str())
            && !is_file
    };
    for route in tank_server::routes().iter().filter(takes_json) {
        let token = if route.who == tank_server::Who::Player { red } else { &lab.token };
        let path = route.path.replace("{team}", "1").replace("{member}", "1");
        lab.send(token, &format!("{} {path}", route.method), r#"{"colour": 1}"#)
            .is(400)
            .says("unknown field `colour`");
    }
}
