//! A person is known by id, and a name never decides whose work or grade something is.

use super::*;

const NAMESAKES: [(u32, &str); 2] = [(1001, "Student A"), (2001, "Student A")];
const THREE: [(u32, &str); 3] = [(1, "Student A"), (2, "Student B"), (3, "Student C")];

#[test]
fn a_namesake_with_another_id_is_another_person() {
    for later in [gradebook(&NAMESAKES[1..]), "team,name,id\nblue,Student A,2001".into()] {
        let lab = Lab::start(GRADED);
        let first = lab.enrol("team,name,id\nred,Student A,1001");
        lab.hand_in(&first[0], tank("tracker", "own")).is(201);
        let second = lab.enrol(&later);
        assert_eq!(lab.api(&second[0], "GET /submissions", "").json()["submissions"], json!([]));
        assert_eq!(lab.cells(&gradebook(&NAMESAKES)), ["100", ""]);
        lab.hand_in(&second[0], tank("sitter", "own")).is(201);
        assert_eq!(lab.cells(&gradebook(&NAMESAKES[1..])), ["20"]);
    }
}

#[test]
fn a_teams_file_adds_nobody_to_a_team_that_has_work() {
    let lab = Lab::start(GRADED);
    lab.hand_in(&lab.enrol("team,member\nTeam 1,1")[0], tank("tracker", "own")).is(201);
    lab.enrol("team,member\nTeam 2,3");
    let added = lab.api(&lab.token, "POST /roster", "team,member\nTeam 1,2\nTeam 1,3").is(200);
    let added = added.says("2 works alone for now").says("3 stays in their team").json();
    let newcomer = added["members"][0]["token"].as_str().unwrap();
    lab.api(newcomer, "GET /submissions/1/file", "").is(404);
    lab.hand_in(newcomer, tank("sitter", "own")).is(201);
    assert_eq!(lab.cells(&gradebook(&THREE)), ["100", "20", ""]);

    // Student 3 was the second to be enrolled.
    lab.teach("PUT /members/2", json!({ "team": "Team 1" })).is(200);
    assert_eq!(lab.cells(&gradebook(&THREE)), ["100", "20", "100"]);
}

#[test]
fn a_misspelt_name_is_listed_and_enrols_nobody() {
    let lab = Lab::start(CONTEST);
    lab.enrol(gradebook(&[(1, "Student Alpha"), (2, "Student Bravo")]));
    let file = "team,member\nred,Student Alpha\nred,Student Brvao";
    let added = lab.api(&lab.token, "POST /roster", file).is(200);
    added.says("Line 3: Student Brvao is not in the class").says("did you mean Student Bravo (2)?");
    assert_eq!(lab.people(), ["2: 2", "red: 1"]);
}

#[test]
fn teams_with_names_that_look_alike_are_graded_apart() {
    for [one, other] in [["Team_1", "Team 1"], ["win", "win.zip"], ["a/b", "a?b"], ["x", "x.wasm"]]
    {
        let lab = Lab::start(GRADED);
        let tokens = lab.enrol(format!("team,member\n{one},1\n{other},2"));
        lab.hand_in(&tokens[0], tank("tracker", "own")).is(201);
        lab.hand_in(&tokens[1], tank("sitter", "own")).is(201);
        assert_eq!(lab.cells(&gradebook(&THREE)), ["100", "20", ""]);
        assert_eq!(lab.finish("POST /final", json!({}))["final"]["ranked"], 2);

        lab.save_export();
        let graded = lab.scratch.run("grade export.zip --contest lab/contest.toml --json").json();
        for (name, points) in [(one, 100.0), (other, 20.0)] {
            let row = graded["grades"].as_array().unwrap().iter().find(|row| row["name"] == name);
            assert_eq!(row.unwrap()["points"], points);
        }
    }
}

#[test]
fn an_override_for_a_team_goes_to_the_team() {
    for team in ["red", "1", "Student A"] {
        let lab = Lab::start(GRADED);
        let tokens = lab.enrol(gradebook(&THREE));
        lab.enrol(format!("team,id\n{team},2\n{team},3"));
        for token in &tokens[..2] {
            lab.hand_in(token, tank("sitter", "own")).is(201);
        }
        lab.set_sheet("overrides", &format!("team,points,reason\n{team},70,shown in class"));
        assert_eq!(lab.cells(&gradebook(&THREE)), ["20", "70", "70"], "{team}");
    }
}

#[test]
fn a_lone_students_versions_go_with_them_or_the_move_asks() {
    let lab = Lab::start(GRADED);
    let tokens = lab.enrol(gradebook(&THREE));
    lab.hand_in(&tokens[0], tank("tracker", "own")).is(201);
    lab.hand_in(&tokens[2], tank("sitter", "own")).is(201);
    lab.teach("PUT /members/1", json!({ "team": "2" })).is(200);
    lab.teach("PUT /members/3", json!({ "team": "2" })).is(409).says("have both handed in");
    assert_eq!(lab.cells(&gradebook(&THREE)), ["100", "100", "20"]);

    lab.teach("PUT /members/3", json!({ "team": "2", "leave_work": true })).is(200);
    assert_eq!(lab.cells(&gradebook(&THREE)), ["100", "100", "100"]);
}

#[test]
fn each_appeal_command_gives_its_rows_points() {
    let lab = Lab::start(GRADED);
    let tokens = lab.enrol("team,member\nred,1\nit's blue,2");
    lab.hand_in(&tokens[0], tank("hunter", "own")).is(201);
    lab.hand_in(&tokens[1], tank("sitter", "own")).is(201);
    lab.set_sheet("gradebook", &gradebook(&THREE));
    lab.set_sheet("overrides", "team,student,points,reason\nit's blue,,70,shown\n,3,50,on paper");
    lab.finish("POST /final", json!({}));
    lab.finish("POST /grading", json!({ "extra_credit": true }));
    lab.save_export();
    lab.scratch.write("contest.toml", lab.scratch.read("lab/contest.toml"));

    let download = |name| lab.teach(&format!("GET /results/{name}"), json!({})).is(200);
    let rows = download("grades.json").json()["grades"].take();
    let sheet = download("grades.csv").body;
    let mut seen = Vec::new();
    for (record, row) in
        csv::Reader::from_reader(&sheet[..]).records().zip(rows.as_array().unwrap())
    {
        let command = record.unwrap().iter().next_back().unwrap().replacen("harness ", "", 1);
        let again = lab.scratch.run(&format!("{command} --json")).json()["grades"][0].take();
        let earned = |row: &Value| ["points", "extra_credit"].map(|key| row[key].as_f64().unwrap());
        assert_eq!(earned(&again), earned(row), "{command}");
        seen.push(earned(row));
    }
    assert_eq!(seen, [[50.0, 0.0], [70.0, 6.0], [100.0, 10.0]]);
}

#[test]
fn an_uploaded_sheet_cannot_name_a_file_on_the_servers_disk() {
    let lab = Lab::start(GRADED);
    lab.hand_in(&lab.enrol(TWO_TEAMS)[0], tank("sitter", "own")).is(201);
    let path = lab.scratch.write("other.wasm", tank("tracker", "own"));
    let sheet = format!("team,file,reason\nred,{},asked", path.display());
    lab.api(&lab.token, "PUT /sheets/overrides", sheet)
        .is(400)
        .says("cannot name a file on a disk");
    assert_eq!(lab.points(), json!({ "red": 20.0 }));
}

#[test]
fn a_change_to_an_export_never_gives_a_student_another_bot() {
    let scratch = Scratch::of_fixture("server-v2-graded");
    let export = std::fs::File::open(scratch.path("export.zip")).unwrap();
    zip::ZipArchive::new(export).unwrap().extract(scratch.path("class")).unwrap();
    let grade =
        |flags: &str| scratch.run(&format!("grade class --contest lab/contest.toml {flags}"));
    scratch.write("teams.csv", "team,member\nred,1003");
    grade("--teams teams.csv").exits(2).says("says who is in which team");
    scratch.write("class/1002.wasm", tank("sitter", "added"));
    let graded = grade("--gradebook gradebook.csv --csv filled.csv --json").exits(0).json();
    assert_eq!(graded["gradebook"]["submissions_without_student"], json!(["1002"]));
    assert_eq!(scratch.read("filled.csv"), scratch.read("downloads/gradebook.csv"));

    let rival = scratch.write("class/red.py", "import tank");
    grade("").exits(2).says("red.py was added or removed");
    std::fs::remove_file(rival).unwrap();
    std::fs::remove_file(scratch.path("class/1004.wasm.late")).unwrap();
    grade("").exits(2).says("1004.wasm.late was added or removed");
    scratch.write(
        "class/class.json",
        scratch.read("class/class.json").replace("\"version\": 1", "\"version\": 2"),
    );
    grade("").exits(2).says("from a newer harness");
}
