//! From the instructor's files to people, teams and links.

use super::*;
use crate::support::repo;

#[test]
fn a_gradebook_gives_teams_of_one_that_a_teams_file_then_joins() {
    for system in ["canvas", "moodle"] {
        let lab = Lab::start(CONTEST);
        let export = std::fs::read(repo(&format!("tests/fixtures/course/{system}.csv"))).unwrap();
        let added = lab.api(&lab.token, "POST /roster", &export).is(200).json();
        assert_eq!(lab.people(), [1, 2, 3, 4, 5].map(|digit| format!("100{digit}: 100{digit}")));
        assert!(lab.enrol(&export).is_empty());
        let first = &added["members"][0];
        assert!(added["sheet"].as_str().unwrap().contains(first["link"].as_str().unwrap()));
        let token = first["token"].as_str().unwrap();
        lab.hand_in(token, tank("sitter", "")).is(201);
        let names = Vec::from_iter(
            lab.finished_ladder()["standings"]
                .as_array()
                .unwrap()
                .iter()
                .map(|row| row["name"].clone()),
        );
        assert!(names.contains(&first["public_name"]) && !names.contains(&first["team"]));

        let joined = lab
            .api(
                &lab.token,
                "POST /roster",
                "team,member\nred,1001\nred,Student 003\nred,s004\nred,1099",
            )
            .is(200);
        assert_eq!(
            joined.says("which has begun its work").json()["members"].as_array().unwrap().len(),
            1
        );
        assert_eq!(
            lab.people(),
            ["1001: 1001", "1002: 1002", "1005: 1005", "red: 1003 + 1004 + 1099"]
        );
        lab.teach("PUT /members/1", json!({ "team": "RED" })).is(200);
        assert_eq!(lab.api(token, "GET /submissions", "").json()["counting"], 1);
        assert_eq!(lab.people()[2], "red: 1001 + 1003 + 1004 + 1099");
    }
}

#[test]
fn a_teams_file_alone_is_read_where_it_is_clear() {
    for (file, expected) in [
        ("Team;Name;Email\r\nred;\"A, Student\";a@example.org\r\n", Ok("red: a@example.org")),
        ("team,members\nred,\"Student A, Student B\"", Err("one student or several")),
        ("team,members\nred,Student A; Student B", Ok("red: Student A + Student B")),
        ("team,name,id\na/b?,Student A,0042", Ok("a/b?: 42")),
        ("team,member\nhunter,s001", Ok("hunter: s001")),
        ("team,member\nred,s001\nblue,S001", Err("in both red")),
        ("some notes", Err("neither a gradebook export nor a teams file")),
        ("", Err("empty")),
    ] {
        let lab = Lab::start(CONTEST);
        let answer = lab.api(&lab.token, "POST /roster", file);
        match expected {
            Ok(_) => _ = answer.is(200),
            Err(cause) => _ = answer.is(400).says(cause),
        }
        assert_eq!(lab.people(), Vec::from_iter(expected), "{file}");
    }
}

#[test]
fn people_join_by_the_code_only_while_joining_is_open() {
    let lab = Lab::start(CONTEST);
    let join = |code: &str, name: &str| {
        lab.api("", "POST /join", json!({ "code": code, "name": name }).to_string())
    };
    join("", "Student A").is(403);
    let code = lab.teach("PUT /joining", json!({ "open": true })).json()["code"]
        .as_str()
        .unwrap()
        .to_owned();
    join("AAAAA-AAAAA", "Student A").is(403);
    let joined = join(&code.to_lowercase().replace('-', " "), "Student A").is(201).json();
    lab.api(joined["token"].as_str().unwrap(), "GET /submissions", "").is(200);
    join(&code, "student a").is(409).says("in the class already");
    lab.teach("PUT /joining", json!({ "open": false })).is(200);
    join(&code, "Student B").is(403);
}

#[test]
fn unused_links_can_be_replaced_and_public_names_stay_apart() {
    let lab = Lab::start(CONTEST);
    let [used, unused, blue] = &lab.enrol(TWO_TEAMS)[..] else { panic!() };
    let rename =
        |token, name| lab.api(token, "PUT /team", json!({ "public_name": name }).to_string());
    rename(used, "Crimson").is(200);
    rename(blue, "CRIMSON").is(409);
    rename(blue, "planner").is(409);
    assert_eq!(lab.teach("POST /links", json!({})).json()["members"].as_array().unwrap().len(), 1);
    lab.api(unused, "GET /draft", "").is(401);
    lab.api(used, "GET /draft", "").is(200);
}

#[test]
fn a_team_may_have_a_students_id_as_its_name() {
    let lab = Lab::start(CONTEST);
    let tokens = lab.enrol(super::grades::EXPORT);
    let place = |member: u32, team: &str| {
        _ = lab.teach(&format!("PUT /members/{member}"), json!({ "team": team })).is(200)
    };
    lab.hand_in(&tokens[0], tank("sitter", "a")).is(201);
    place(1, "");
    place(2, "1001");
    place(3, "1001");
    assert_eq!(lab.people()[0], "1001: 1001 + 1002 + 1003");
    place(1, "");
    place(3, "Solo");
    for _ in 0..2 {
        lab.enrol("team,member\n1004,1005");
        let expected =
            ["1001: 1002", "1001 (alone): 1001", "1004: 1005", "1004 (alone): 1004", "Solo: 1003"];
        assert_eq!(lab.people(), expected);
    }
    place(1, "1001");
    lab.hand_in(&tokens[2], tank("sitter", "c")).is(201);
    lab.api(&lab.token, "PUT /sheets/gradebook", super::grades::EXPORT).is(200);
    lab.api(&lab.token, "PUT /sheets/overrides", "student,points,reason\n1001,70,shown").is(200);
    lab.finish("POST /grading", json!({}));
    lab.teach("GET /results/gradebook.csv", json!({}))
        .says("sa,1,7\n")
        .says("sb,1,2\n")
        .says("sc,1,2\n");
}

#[test]
fn work_and_extensions_outlast_changes_to_the_roster() {
    let lab = Lab::start(CONTEST);
    let tokens = lab.enrol(super::grades::EXPORT);
    lab.teach("PUT /deadline", json!({ "time": "2001-01-01T00:00", "zone": "UTC" })).is(200);
    lab.teach("PUT /teams/2", json!({ "extension": "2999-01-01T00:00" })).is(200);
    lab.api(&lab.token, "POST /roster", "team,member\nred,1002\nred,1003")
        .says("which has an extension");
    lab.teach("PUT /members/2", json!({ "team": "red" }))
        .is(409)
        .says("an extension that red lacks");
    lab.teach("DELETE /members/2", json!({})).is(200);
    let back = lab.enrol(super::grades::EXPORT);
    assert_eq!(lab.hand_in(&back[0], tank("sitter", "b")).json()["late"], false);

    lab.hand_in(&tokens[0], tank("sitter", "a")).is(201);
    lab.teach("DELETE /members/1", json!({})).is(200);
    let notes = lab.finish("POST /grading", json!({}))["grading"]["notes"].to_string();
    assert!(notes.contains("no member, so they are not graded: 1001."), "{notes}");
    lab.api(&lab.enrol(super::grades::EXPORT)[0], "GET /submissions/1/file", "").is(200);
}

#[test]
fn nobody_is_taken_for_another_or_named_in_public() {
    let lab = Lab::start(CONTEST);
    let import =
        |rows: &str| lab.api(&lab.token, "POST /roster", rows).is(200).json()["members"].take();
    let pair = import("member 1,member 2\nStudent One,Student Two");
    assert!(!pair[0]["public_name"].as_str().unwrap().contains("One"), "{pair}");
    import("team,name,email\nred,Student A,a@example.org");
    assert_eq!(
        import("team,name,email\nblue,Student A,b@example.org")[0]["email"],
        "b@example.org"
    );
    let code = lab.teach("PUT /joining", json!({ "open": true })).json()["code"].take();
    for name in ["b", "A, Student"] {
        lab.api("", "POST /join", json!({ "code": code, "name": name }).to_string()).is(409);
    }
}

#[test]
fn only_the_instructor_renames_a_team_in_the_grades() {
    let lab = Lab::start(CONTEST);
    let tokens = lab.enrol(TWO_TEAMS);
    lab.api(&tokens[0], "PUT /team", json!({ "name": "pink" }).to_string()).is(403);
    lab.teach("PUT /teams/1", json!({ "name": "BLUE" })).is(409);
    lab.teach("PUT /teams/1", json!({ "name": "pink" })).is(200);
    assert_eq!(lab.people(), ["blue: 1003", "pink: 1001 + 1002"]);
}
