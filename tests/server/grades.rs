//! The server's grades and final are the command line's.

use super::*;

pub const EXPORT: &str = "Student,ID,SIS Login ID,Section,Tank lab (12)\nPoints Possible,,,,10\n\
    \"A, Student\",1001,sa,1,\n\"B, Student\",1002,sb,1,\n\"C, Student\",1003,sc,1,\n\"D, Student\",1004,sd,1,\n\"E, Student\",1005,se,1,\n";

/// Red passes, the team with a name like Canvas's passes late, and green fails.
fn class() -> (Lab, Vec<String>) {
    let lab = Lab::start(&format!(
        "finals = 3\nfinals_matches = 200\n{}[late]\npenalty_percent = 50",
        CONTEST.replace("max_ticks = 300", "")
    ));
    let tokens = lab
        .enrol("team,member\nred,1001\nred,sb\nbot_1003_5001_x,1004\ngreen,Student C\nidle,1005");
    lab.teach("PUT /deadline", json!({ "time": "2001-01-01T00:00", "zone": "Europe/Paris" }))
        .is(200);
    for team in [1, 3] {
        lab.teach(&format!("PUT /teams/{team}"), json!({ "extension": "2999-01-01T00:00" }))
            .is(200);
    }
    for (token, name) in tokens[1..].iter().zip(["tracker", "hunter", "sitter"]) {
        lab.hand_in(token, tank(name, "own")).is(201);
    }
    (lab, tokens)
}

#[test]
fn the_downloads_are_what_grade_gives_for_the_export() {
    let (lab, tokens) = class();
    let download = |name| lab.teach(&format!("GET /results/{name}"), json!({}));
    download("grades.csv").is(404);
    let results = lab.finish("POST /grading", json!({}));
    assert!(!results["grading"]["flags"].as_array().unwrap().is_empty(), "{results}");
    lab.save_export();
    for command in ["grade", "tournament"] {
        lab.scratch.run(&format!("{command} export.zip")).exits(2).says("its lab's contest file");
    }
    lab.scratch.write(
        "other.toml",
        lab.scratch.read("lab/contest.toml").replace("the-secret-seed", "another"),
    );
    for command in ["grade", "tournament"] {
        lab.scratch
            .run(&format!("{command} export.zip --contest other.toml"))
            .exits(2)
            .says("another seed than the lab");
    }
    std::fs::copy(lab.scratch.path("lab/contest.toml"), lab.scratch.path("contest.toml")).unwrap();
    let graded = lab
        .scratch
        .run("grade export.zip --contest contest.toml --csv grades.csv --json")
        .exits(0)
        .json();
    assert_eq!(download("grades.json").is(200).json(), graded);
    assert_eq!(download("grades.csv").text(), lab.scratch.read("grades.csv"));

    lab.api(&lab.token, "PUT /sheets/gradebook", EXPORT).is(200);
    download("grades.csv").is(409).says("grade it again");
    let failure = lab.finish("POST /grading", json!({ "column": "Quiz" }))["failure"].to_string();
    assert!(failure.contains("no column") && !failure.contains("scratch"), "{failure}");
    lab.finish("POST /grading", json!({}));
    let filled = download("gradebook.csv").is(200).text();
    assert_eq!(crate::support::imported(EXPORT, &filled), ["10", "10", "2", "5", ""]);
    let export = std::fs::File::open(lab.scratch.path("export.zip")).unwrap();
    zip::ZipArchive::new(export).unwrap().extract(lab.scratch.path("unpacked")).unwrap();
    lab.scratch.write("export.csv", EXPORT);
    lab.scratch.run("grade export.zip --contest contest.toml --teams unpacked/teams.csv --gradebook export.csv --csv upload.csv").exits(0);
    assert_eq!(filled, lab.scratch.read("upload.csv"));

    lab.api(&lab.token, "PUT /sheets/overrides", "student,points,reason\nse,70,shown in class")
        .is(200);
    lab.finish("POST /grading", json!({}));
    download("gradebook.csv").says("1005,se,1,7\n");
    lab.send(&lab.token, "GET /class/grades", "")
        .is(200)
        .says("Possible copies")
        .says("shown in class");
    lab.hand_in(&tokens[0], tank("sitter", "new")).is(201);
    download("gradebook.csv").is(409);
}

#[test]
fn the_grades_page_has_the_command_that_repeats_a_final_whose_length_the_server_chose() {
    let lab = Lab::start("matches = 2");
    let tokens = lab.enrol("team,member\na,1\nb,2\nc,3");
    for (token, bot) in tokens.iter().zip(["tracker", "sentry", "spinner"]) {
        lab.hand_in(token, tank(bot, "own")).is(201);
    }
    lab.finish("POST /final", json!({}));
    lab.save_export();
    let page = lab.page(&lab.token, "/class/grades").is(200).text().replace("&#x2f;", "/");
    let command = page.split_once("<pre>harness tournament").unwrap().1.split('<').next().unwrap();
    assert!(command.contains("--finals-matches"), "{command}");
    let played = lab.scratch.run(&format!("tournament{command} --out run --json")).exits(0).json();
    let stored = lab.scratch.read("lab/final/standings.json");
    assert_eq!(serde_json::from_str::<Value>(&stored).unwrap(), played);
}

#[test]
fn the_final_is_hidden_until_it_is_published_and_has_only_public_names() {
    let (lab, tokens) = class();
    lab.teach("PUT /teams/3", json!({ "public_name": "emerald" })).is(200);
    lab.teach("PUT /final", json!({ "published": true })).is(409);
    lab.teach("POST /grading", json!({ "extra_credit": true }))
        .is(409)
        .says("play the final first");
    assert_eq!(lab.finish("POST /final", json!({}))["final"]["ranked"], 3);
    let seen_by = |token: &str| lab.send(token, "GET /final", "");
    seen_by(&lab.token).is(200);
    seen_by(&tokens[0]).is(403);
    lab.teach("PUT /final", json!({ "published": true })).is(200);
    seen_by("").is(401);
    let page = seen_by(&tokens[0]).is(200).says("\"emerald\"").text();
    assert!(!page.contains("\"green\"") && !page.contains("the-secret-seed"));

    lab.save_export();
    let played = lab
        .scratch
        .run("tournament export.zip --contest lab/contest.toml --out run --json")
        .exits(0)
        .json();
    assert_eq!(
        serde_json::from_str::<Value>(&lab.scratch.read("lab/final/standings.json")).unwrap(),
        played
    );
    let grades =
        lab.finish("POST /grading", json!({ "extra_credit": true }))["grading"]["grades"].take();
    let winner = grades
        .as_array()
        .unwrap()
        .iter()
        .find(|row| row["name"] == played["standings"][0]["name"])
        .unwrap();
    assert_eq!(winner["extra_credit"], 10.0);

    assert_eq!(lab.finish("POST /final", json!({}))["grading"]["stale"], false);
    seen_by(&tokens[0]).is(403);

    let excuse = json!({ "late_excused": true, "reason": "Ill" });
    assert!(lab.teach("POST /teams/3/decisions", excuse).status < 300);
    lab.teach("GET /export.zip", json!({})).is(409).says("extra credit");

    let contest = lab.scratch.read("lab/contest.toml");
    lab.scratch.write("lab/contest.toml", contest.replace("the-secret-seed", "another-seed"));
    lab.restart("").teach("POST /grading", json!({ "extra_credit": true })).is(409);
}

#[test]
fn a_grade_given_by_hand_is_kept_unless_the_instructor_says_otherwise() {
    let (lab, _) = class();
    let export = EXPORT.replace("sa,1,", "sa,1,8.5");
    assert_eq!(lab.cells(&export), ["8.5", "10", "2", "5", ""]);
    lab.send(&lab.token, "GET /class/grades", "")
        .says("which was kept")
        .says("report 3 changed grades");
    lab.finish("POST /grading", json!({ "replace": true }));
    let upload = lab.teach("GET /results/gradebook.csv", json!({})).text();
    assert_eq!(crate::support::imported(&export, &upload)[0], "10");
}

#[test]
fn the_final_plays_finals_until_no_prize_rests_on_luck() {
    let lab = Lab::start(
        "matches = 2\nfinals_matches = 100\n[grading]\ntank_matches = 2\n[rules.tank]\nmax_ticks = 100\n",
    );
    let roster = String::from_iter((0..8).map(|team| format!("t{team},{team}\n")));
    for (at, token) in lab.enrol(format!("team,member\n{roster}")).iter().enumerate() {
        lab.hand_in(token, tank("random", &at.to_string())).is(201);
    }
    assert_eq!(lab.finish("POST /final", json!({}))["failure"], Value::Null);
    let run: Value = serde_json::from_str(&lab.scratch.read("lab/final/standings.json")).unwrap();
    assert_eq!(run["finals"]["finalists"], 8);
    assert_eq!(
        lab.finish("POST /grading", json!({ "extra_credit": true }))["failure"],
        Value::Null
    );
}

#[test]
fn a_new_lab_does_not_take_an_examples_seed() {
    let lab = Lab::start("seed = 'classic-example'\n");
    let kept = lab.scratch.read("lab/contest.toml");
    assert!(kept.contains("seed = ") && !kept.contains("example"), "{kept}");
    let scratch = lab.stop();
    scratch.write("lab/contest.toml", "seed = 'classic-example'");
    Lab::open(scratch, "").teach("POST /grading", json!({})).is(409).says("from an example");
}
