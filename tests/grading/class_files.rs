//! A class remembers the files that it was given.

use super::*;

const GRADE: &str = "grade canvas --matches 40 --json";

/// 1002, whose row is the last, mails a bot that passes, and the lab is worth 50 points.
fn graded() -> (Scratch, Ran) {
    let scratch = small_class();
    scratch.write("mailed.wasm", tank("kiter", 2));
    scratch.write("decided.csv", "student,file,reason\ns002,./mailed.wasm,the upload failed");
    scratch.write("lab.toml", "[rubric]\npassed = 30\n[grading]\ntank_matches = 40");
    let flags =
        "--seed s --contest lab.toml --overrides decided.csv --gradebook canvas.csv --column 12";
    let ran = scratch.run(&format!("{GRADE} {flags}")).exits(0);
    (scratch, ran)
}

#[test]
fn a_forgotten_flag_changes_no_grade_and_no_rank() {
    let (scratch, first) = graded();
    assert_eq!(column(&first, "points").pop().unwrap(), "50.0");
    assert_eq!(rows(&scratch.run(GRADE).exits(0).says("as last time")), rows(&first));
    let played = scratch.run("tournament canvas --qualify --matches 2 --json").exits(0).json();
    assert!(played["standings"].to_string().contains("étudiante002_1002"), "{played}");

    let appeal = scratch.run("grade canvas --matches 40").exits(0).stdout;
    let appeal = commands(&appeal).pop().unwrap().replace("student001_1001", "1002");
    assert_eq!(rows(&scratch.run(&format!("{appeal} --json")))[0]["points"], 50.0);
}

#[test]
fn an_appeal_without_the_flags_gives_the_row_of_the_class() {
    let (scratch, first) = graded();
    for (name, at) in [("s001", 0), ("1002", rows(&first).len() - 1)] {
        let appeal = scratch.run(&format!("grade canvas --only {name} --json"));
        for key in ["name", "points", "wins"] {
            assert_eq!(rows(&appeal)[0][key], rows(&first)[at][key], "{name}: {key}");
        }
    }
}

#[test]
fn an_appeal_repeats_the_flags_of_the_last_grading_and_a_printed_command_its_own() {
    let scratch = small_class();
    let flags = "--seed s --max-ticks 900 --fuel 90000";
    scratch.run(&format!("tournament canvas {flags} --matches 20 --finals 4 --out run")).exits(0);
    let grade = |flags: &str| scratch.run(&format!("grade canvas {flags}")).exits(0);
    let printed = commands(&grade("--seed s --matches 30").stdout).pop().unwrap().to_owned();
    let earlier = rows(&scratch.run(&format!("{printed} --json")));
    let last = rows(&grade(&format!("{flags} --matches 40 --run run --json"))).remove(0);
    assert!(last["extra_credit"].as_f64() > Some(0.0) && last["wins"] != earlier[0]["wins"]);

    // A trial on the public seed is not the grading that anybody appeals against.
    grade("--seed practice --matches 2");
    let moved = Scratch::new();
    std::fs::rename(scratch.path(""), moved.path("course")).unwrap();
    let appeal = |flags| moved.run(&format!("grade course/canvas --only 1001 --json {flags}"));
    let repeated = appeal("").says("--max-ticks 900 --fuel 90000 --matches 40 --run course/run");
    for key in ["name", "points", "extra_credit", "wins", "draws", "matches"] {
        assert_eq!(rows(&repeated)[0][key], last[key], "{key}");
    }
    assert_eq!(rows(&appeal("--matches 10"))[0]["matches"], 10);
    std::fs::remove_dir_all(moved.path("course/run")).unwrap();
    appeal("").exits(2).says("last given course/run, which is gone; give --run");

    std::fs::rename(moved.path("course"), scratch.path("")).unwrap();
    assert_eq!(rows(&scratch.run(&format!("{printed} --json"))), earlier);
    assert_eq!(rows(&grade("--json"))[0]["matches"], 1000);
}

#[test]
fn an_appeal_plays_by_the_preset_that_the_class_was_graded_by() {
    let scratch = small_class();
    let class = scratch.run("grade canvas --seed s --preset beacons --matches 20 --json").exits(0);
    let appeal = |flags| rows(&scratch.run(&format!("grade canvas --only 1001 --json {flags}")));
    let results = |row: &Value| ["points", "wins", "draws", "losses"].map(|key| row[key].clone());
    assert_eq!(results(&appeal("")[0]), results(&rows(&class)[0]));
    assert_ne!(results(&appeal("--preset classic")[0]), results(&rows(&class)[0]));

    scratch.write("canvas.seed", fixture("class-v1-graded.seed"));
    assert_eq!(results(&appeal("")[0]), results(&rows(&class)[0]));
}

#[test]
fn a_first_command_that_stops_still_gives_the_class_its_contest_file() {
    let scratch = small_class();
    scratch.write("lab.toml", "[rubric]\npassed = 30");
    scratch.write("other.toml", "[rubric]\npassed = 70");
    for contest in ["lab.toml", "other.toml"] {
        scratch.run(&format!("{GRADE} --seed s --contest {contest} --teams absent.csv")).exits(2);
    }
    let without = scratch.run(GRADE).exits(0).says("--contest lab.toml, as last time");
    assert_eq!(rows(&without), rows(&scratch.run(&format!("{GRADE} --contest lab.toml"))));

    scratch.run("grade absent/ --contest lab.toml").exits(2);
    assert!(!scratch.path("absent.seed").exists());
}

#[test]
fn a_run_follows_the_edits_to_its_classs_contest_file() {
    let (scratch, _) = graded();
    let ranked = || {
        let run = "tournament canvas --qualify --matches 2 --out run --json";
        scratch.run(run).exits(0).json()["standings"].to_string()
    };
    let before = ranked();
    assert!(before.contains("étudiante002_1002"), "{before}");
    let edited = format!("disqualified = [\"étudiante002_1002\"]\n{}", scratch.read("lab.toml"));
    scratch.write("lab.toml", &edited);
    assert!(!ranked().contains("étudiante002_1002"));

    scratch.write("lab.toml", edited + "\ntank_win_percent = 1");
    scratch.run(&format!("{GRADE} --run run")).exits(2).says("pass marks in lab.toml have changed");
    scratch.run("tournament canvas --out run").exits(2).says("other pass marks");
}

#[test]
fn a_file_that_is_gone_stops_the_command_until_its_line_is_taken_out() {
    let (scratch, _) = graded();
    std::fs::remove_file(scratch.path("decided.csv")).unwrap();
    scratch.run(GRADE).exits(2).says("decided.csv, which is gone");
    std::fs::create_dir(scratch.path("decided.csv")).unwrap();
    scratch.run(GRADE).exits(2).says("decided.csv, which is gone");
    scratch.write(
        "canvas.seed",
        scratch.read("canvas.seed").replace("overrides = \"decided.csv\"", ""),
    );
    assert_eq!(column(&scratch.run(GRADE).exits(0), "points").pop().unwrap(), "20.0");
}

#[test]
fn moodles_default_group_is_not_ranked_without_the_worksheet_either() {
    let scratch = Scratch::new();
    for (at, folder) in ["Default group", "Red_1", "Blue_2"].into_iter().enumerate() {
        scratch
            .write(&format!("class/{folder}_assignsubmission_file/bot.wasm"), tank("tracker", at));
    }
    let played = scratch.run("tournament class --matches 2 --json").exits(0).json();
    assert_eq!(played["standings"].as_array().unwrap().len(), 2);
    assert!(played["skipped"].to_string().contains("catch-all"), "{played}");
}

#[test]
fn a_run_does_not_take_the_sheets_that_another_run_was_given() {
    let (scratch, _) = graded();
    let play = |flags: &str| scratch.run(&format!("tournament canvas --matches 2 {flags}"));
    play("--out first").exits(0);
    scratch.write("other.csv", "student,points,reason\ns002,5,another lab");
    play("--out second --overrides other.csv").exits(0);
    play("--out first").exits(2).says("was played with other overrides");
    play("--out first --overrides decided.csv").exits(0);
    scratch.write("decided.csv", scratch.read("decided.csv") + " twice");
    play("--out first").exits(0);
}
