//! What students see of their grades, and the grades of all labs together.

use super::*;

const EXPORT: &str = "Student,ID,SIS Login ID,Section,Lab one (1),Lab two (2),Prizes (3),Quiz (4)\nPoints Possible,,,,50,100,0,5\n\
    Student A,1001,a,1,,,,4\nStudent B,1002,b,1,,7,,4\nStudent C,1003,c,1,,,,4\n";

#[test]
fn each_student_sees_only_their_own_grade_and_only_once_it_is_released() {
    let lab = Lab::start(GRADED);
    let [one, other, idle] = &lab.enrol(TWO_TEAMS)[..] else { panic!() };
    let release = |released: bool| lab.teach("PUT /release", json!({ "released": released }));
    lab.hand_in(one, tank("sitter", "own")).is(201);
    release(true).is(409).says("grade the class first");
    lab.points();
    let decision = json!({ "member": 2, "points": 61.5, "reason": "a private reason", "comment": "Only for the second." });
    lab.teach("POST /teams/1/decisions", decision).is(201);
    lab.teach("POST /teams/1/decisions", json!({ "comment": "For both." })).is(201);
    release(true).is(409).says("grade it again");
    lab.points();
    lab.api(one, "GET /grade", "").is(403);
    release(true).is(200);

    let grades = [one, other, idle].map(|token| lab.api(token, "GET /grade", "").is(200).json());
    assert_eq!(
        grades.each_ref().map(|own| own["points"].clone()),
        [json!(20.0), json!(61.5), Value::Null]
    );
    assert_eq!(grades.each_ref().map(|own| own["comments"].as_array().unwrap().len()), [1, 2, 0]);
    assert!(
        grades[0]["advice"].to_string().contains("never")
            && grades[2]["feedback"].to_string().contains("No submission")
    );
    let secret = tank_games::Seed::new("the-secret-seed");
    for path in ["/grade", "/grade/match", "/labs", "/api/v1/grade"] {
        let text = lab.send(one, &format!("GET {path}"), "").is(200).text();
        let hidden = ["the-secret-seed", "a private reason", "61.5 ", "Only for"].map(String::from);
        let mut hidden =
            hidden.into_iter().chain((0..4).map(|number| secret.series(number).as_str().into()));
        assert_eq!(hidden.find(|words| text.contains(words)), None, "{path}");
    }
    lab.page(idle, "/grade/match").is(404);

    lab.hand_in(one, tank("tracker", "own")).is(201);
    assert_eq!(lab.api(one, "GET /grade", "").json()["points"], 20.0);
    lab.points();
    lab.page(one, "/grade").says("You have 100 of 100 points.");
    release(false).is(200);
    lab.page(one, "/grade").is(403);
}

#[test]
fn one_table_and_one_file_cover_all_labs() {
    let lab = Lab::start(GRADED);
    let [red, _, blue] = &lab.enrol(TWO_TEAMS)[..] else { panic!() };
    lab.hand_in(red, tank("sitter", "own")).is(201);
    lab.points();
    lab.add_lab("two", GRADED);
    lab.hand_in(red, tank("sitter", "own")).is(201);
    lab.hand_in(blue, tank("hunter", "own")).is(201);
    lab.finish("POST /final", json!({}));
    lab.finish("POST /grading", json!({ "extra_credit": true }));
    let table = lab.run_course("GET /grades.csv", json!({})).is(200).text();
    assert_eq!(
        Vec::from_iter(table.lines().skip(2)),
        ["1002,1002,,20,,20,6,46", "1003,1003,,,,100,10,110"]
    );
    lab.teach("PUT /release", json!({ "released": true })).is(200);
    lab.send(blue, "GET /labs", "").says("100 of 100").says("+10 extra");

    let download = |query: &str| lab.run_course(&format!("GET /gradebook.csv{query}"), json!({}));
    let choose = |labs| lab.run_course("PUT /gradebook/columns", json!({ "labs": labs })).is(200);
    lab.send(&lab.token, "PUT /api/v1/gradebook", EXPORT).is(200);
    download("").is(400).says("choose one for each lab");
    choose(json!({ "1": { "column": "Lab one" }, "2": { "column": "Lab one (1)" } }));
    download("").is(400).says("give each its own");
    choose(json!({ "2": { "column": "Lab two" } }));
    lab.send(&lab.token, "GET /grades", "")
        .says("for which you chose no column")
        .says("7, and not 20");
    choose(json!({ "2": { "extra_column": "Prizes" } }));
    let rows = |query| {
        Vec::from_iter(
            download(query)
                .is(200)
                .text()
                .lines()
                .map(|row| row.splitn(5, ',').last().unwrap().to_owned()),
        )
    };
    assert_eq!(
        rows(""),
        ["Lab one (1),Lab two (2),Prizes (3)", "50,100,0", "10,20,6", "10,7,6", ",100,10"]
    );
    assert_eq!(rows("?replace=true")[3], "10,20,6");

    lab.hand_in(blue, tank("sitter", "new")).is(201);
    download("").is(409).says("changed in two");
    lab.run_course("GET /grades.csv", json!({})).is(409);
}

#[test]
fn a_published_final_stands_and_shows_the_names_as_they_are_now() {
    let lab = Lab::start(GRADED);
    let [red, _, blue, green] = &lab.enrol_named(format!("{TWO_TEAMS}green,1004"))[..] else {
        panic!()
    };
    lab.hand_in(red, tank("hunter", "own")).is(201);
    lab.hand_in(blue, tank("sitter", "own")).is(201);
    lab.finish("POST /final", json!({}));
    lab.teach("PUT /teams/1", json!({ "name": "zinc", "public_name": "R&D, l'équipe" })).is(200);
    lab.teach("PUT /final", json!({ "published": true })).is(200);
    let page = lab.page(blue, "/final").says("\"R&D, l'équipe\"").text();
    assert!(!page.contains("\"red\"") && !page.contains("stand-in-"));

    lab.hand_in(green, tank("champion", "own")).is(201);
    let credit = |choices| {
        let results = lab.finish("POST /grading", choices);
        Vec::from_iter(
            results["grading"]["grades"]
                .as_array()
                .unwrap()
                .iter()
                .map(|row| row["extra_credit"].as_f64()),
        )
    };
    assert_eq!(credit(json!({ "extra_credit": true })), [6.0, 0.0, 10.0].map(Some));
    assert_eq!(credit(json!({})), [6.0, 0.0, 10.0].map(Some));
    lab.page(&lab.token, "/class/grades")
        .says("name=\"extra_credit\" checked")
        .says("came after the final");

    assert_eq!(lab.finish("POST /final", json!({}))["grading"]["stale"], true);
    assert_eq!(credit(json!({}))[0], Some(3.0));
    lab.hand_in(red, tank("kiter", "own")).is(201);
    lab.teach("POST /grading", json!({})).is(409).says("play the final first");
    assert_eq!(credit(json!({ "extra_credit": false })), [None; 3]);
}
