//! Points, challenges and extra credit.

use super::*;

#[test]
fn each_line_of_the_rubric_earns_its_points() {
    let scratch = small_class();
    scratch.write("canvas/student001_1001_59999_hunt.wasm", hunter_of_snarks());
    scratch.write("lab.toml", format!("entries = 'canvas'\n{}", fixture("rubric.toml")));
    let ran = scratch.run("grade lab.toml --json").exits(0);
    assert_eq!(ran.json()["points_possible"], 10.0);
    assert_eq!(column(&ran, "points"), ["9.0", "8.5", "0.0", "2.5", "3.5"]);

    let text = scratch.read("lab.toml").replace('\n', "\r\n").replace("[rubric", "[Rubric");
    let bytes =
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<_>>();
    scratch.write("lab.toml", bytes);
    assert_eq!(scratch.run("grade lab.toml --json").exits(0).stdout, ran.stdout);
}

#[test]
fn a_mistake_in_the_rubric_is_named() {
    let scratch = small_class();
    for (old, new, cause) in [
        ("admitted = 2.5", "admitted = -1", "line 9"),
        ("admitted", "admited", "did you mean admitted?"),
        ("\"sitter\"", "\"sittr\"", "did you mean sitter?"),
        ("percent = 10", "percent = 0.6", "from 1 to 100"),
        ("\"sitter\"", "\"greedy\"", "challenge 1 of the rubric"),
        ("points = 1.5", "points = 1\nmatches = 4", "Snark has no opponent"),
    ] {
        scratch.write("rubric.toml", fixture("rubric.toml").replace(old, new));
        scratch.run("grade canvas --contest rubric.toml").exits(2).says(cause);
    }
}

#[test]
fn the_strict_example_holds_back_points_from_copies_of_the_examples() {
    let scratch = Scratch::new();
    for name in ["hunter", "kiter", "tracker"] {
        scratch.write(&format!("c/{name}.wasm"), builtin("tank", name));
    }
    std::fs::copy(repo("tournaments/strict-rubric.toml"), scratch.path("strict.toml")).unwrap();
    let ran =
        scratch.run("grade c --contest strict.toml --seed practice --matches 100 --json").exits(0);
    assert_eq!(ran.json()["points_possible"], 100.0);
    assert!(rows(&ran).iter().all(|row| row["points"].as_f64().unwrap() < 100.0), "{ran:?}");
}

#[test]
fn extra_credit_stays_apart_and_skips_the_disqualified() {
    let scratch = small_class();
    let played =
        scratch.run("tournament canvas --seed 1 --matches 40 --out run --json").exits(0).json();
    let ranked = [0, 1, 2].map(|at| played["standings"][at]["name"].as_str().unwrap());
    let grade = || scratch.run("grade canvas --contest rubric.toml --run run --json").exits(0);
    let extras = |ran: &Ran| {
        let of = |name| rows(ran).into_iter().find(|row| row["name"] == name).unwrap();
        ranked.map(|name| of(name)["extra_credit"].as_f64().unwrap())
    };
    let before = grade();
    assert_eq!(extras(&before), [3.0, 1.5, 0.0]);
    scratch.write(
        "rubric.toml",
        format!("disqualified = ['{}']\n{}", ranked[0], fixture("rubric.toml")),
    );
    let after = grade().says("disqualified");
    assert_eq!(extras(&after), [0.0, 3.0, 1.5]);
    assert_eq!(column(&after, "points"), column(&before, "points"));
}

#[test]
fn extra_credit_has_its_own_column_or_file() {
    let scratch = small_class();
    std::fs::remove_file(scratch.path("canvas/student003_1003_51003_bot.wasm")).unwrap();
    std::fs::remove_dir_all(scratch.path("moodle/Student 003_1003_assignsubmission_file")).unwrap();
    let fill = |system: &str, flags: &str| {
        scratch
            .run(&format!("grade {system} {QUICK} --gradebook {system}.csv --csv up.csv {flags}"))
            .exits(0);
        scratch.read("up.csv")
    };
    for system in ["canvas", "moodle"] {
        scratch
            .run(&format!("tournament {system} --seed 1 --matches 40 --out {system}-run"))
            .exits(0);
    }
    let upload = fill("canvas", "--column 12 --run canvas-run");
    let ends = [
        "Tank lab (12),Contest extra credit",
        "12.50,0",
        "s001,Lab A,12.5,10",
        "s002,Lab A,3.00,6",
        "s005,Lab A,0,0",
    ];
    assert_eq!(upload.lines().count(), ends.len());
    assert!(upload.lines().zip(ends).all(|(row, end)| row.ends_with(end)), "{upload}");
    let upload = fill("canvas", "--run canvas-run --extra-column Quiz");
    assert!(!upload.contains("Quiz") && upload.contains("s001,Lab A,12.5\n"), "{upload}");
    assert!(
        fill("canvas", "--run canvas-run --extra-column Quiz --replace")
            .contains("s001,Lab A,10,12.5\n")
    );

    assert_eq!(fill("moodle", "--run moodle-run"), fill("moodle", ""));
    assert!(scratch.read("up-extra-credit.csv").contains("Student 001,s001@example.org,10\n"));
}

#[test]
fn a_challenge_can_have_the_instructors_bot_and_count_draws_as_half() {
    let scratch = Scratch::new();
    scratch.write("lab/staff/boss.wasm", builtin("tank", "sitter"));
    scratch.write("sitter.wasm", tank("sitter", 1));
    let challenge = |more| {
        format!("[[rubric.challenges]]\nopponent = 'staff/boss.wasm'\nmatches = 10\n{more}\n")
    };
    let challenges = [
        "points = 1\npercent = 50",
        "points = 2\npercent = 50\ndraws = 'Half'",
        "points = 4\npercent = 51\ndraws = 'half'",
    ];
    scratch.write("lab/lab.toml", challenges.map(challenge).concat());
    let grade = |flags: &str| scratch.run(&format!("grade sitter.wasm --matches 2 {flags}"));
    // Two tanks that stand still always draw.
    let said = grade("--contest lab/lab.toml").exits(1).says("Points: 22 of 107");
    said.says("defeat the boss tank (won 0 and drew 10 of 10, needs 5.5 with a draw as half)");

    std::fs::remove_dir_all(scratch.path("lab/staff")).unwrap();
    grade("--contest lab/lab.toml").exits(2).says("challenge 1 of the rubric: there is no file");
}

/// Only this platform's program can run on Gradescope.
#[test]
#[cfg_attr(not(all(target_os = "linux", target_arch = "x86_64")), ignore = "needs Linux on x86-64")]
fn an_autograder_holds_the_opponents_file() {
    let scratch = Scratch::new();
    scratch.write("sitter.wasm", tank("sitter", 1));
    scratch.write("staff/boss.wasm", tank("sitter", 2));
    scratch.write("lab.toml", "[[rubric.challenges]]\nopponent = 'staff/boss.wasm'\npoints = 2\nmatches = 10\npercent = 50\ndraws = 'half'");
    scratch.run("autograder --wasm-only --contest lab.toml --seed secret").exits(0);
    std::fs::remove_dir_all(scratch.path("staff")).unwrap();
    let packed = std::fs::File::open(scratch.path("autograder.zip")).unwrap();
    ::zip::ZipArchive::new(packed).unwrap().extract(scratch.path("source")).unwrap();
    scratch
        .run("grade sitter.wasm --matches 2 --contest source/contest.toml")
        .says("Points: 22 of 102");
}

#[test]
fn an_opponent_that_crashes_is_refused() {
    let scratch = Scratch::new();
    scratch.write("boss.wasm", crate::support::tank("unreachable"));
    scratch.write("lab.toml", "[[rubric.challenges]]\nopponent = 'boss.wasm'\npoints = 5");
    scratch
        .run("grade sitter --contest lab.toml")
        .exits(2)
        .says("faults in 10 of 10 trial matches");
}
