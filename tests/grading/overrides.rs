//! The instructor's decisions, and what late work costs.

use super::*;

const HEADER: &str = "student,file,points,late_excused,reason";
const LATE: &str = "--contest late.toml --overrides decided.csv";

/// Out of 10: 1001 passes late, 1002 has a bot that passes and one that fails, 1003 fails, and
/// 1004 handed nothing in.
pub fn class() -> Scratch {
    let files = [
        ("studenta_LATE_1001_5001_bot.wasm", worth(100)),
        ("studentb_1002_5002_good.wasm", tank("hunter", 2)),
        ("studentb_1002_5003_old.wasm", worth(20)),
        ("studentc_1003_5004_bot.wasm", tank("spinner", 3)),
    ];
    let export = "Student,ID,SIS Login ID,Section,Tank lab (12)\nPoints Possible,,,,10\n\
        \"A, Student\",1001,sa,1,\n\"B, Student\",1002,sb,1,\n\"C, Student\",1003,sc,1,\n\"D, Étudiante\",1004,sd,1,\n";
    let scratch = Graded::folder(&files, export);
    scratch.write("late.toml", "[late]\npenalty_percent = 10\npenalty_points = 25\nranked = false");
    scratch
}

fn decided(rows: &str, flags: &str) -> Graded {
    let scratch = class();
    scratch.write("decided.csv", format!("{HEADER}\n{rows}"));
    scratch.write("teams.csv", "team,member\nred,1001\nred,1004\n");
    scratch.write("mailed.wasm", worth(100));
    Graded::run(scratch, &format!("{LATE} {flags}"))
}

#[test]
fn late_work_loses_its_penalty_and_never_goes_below_zero() {
    let graded = decided("", "");
    assert_eq!(graded.cells(), ["6.5", "", "2", ""]);
    assert!(graded.ran.stdout.contains("late, -35"), "{}", graded.ran.stdout);
    graded.scratch.write("late.toml", "[late]\npenalty_points = 500");
    let graded = graded.again(LATE);
    assert_eq!(graded.cells()[0], "0");
    graded.scratch.write("late.toml", "[late]\npenalty_percent = 0.1");
    graded.again(LATE).refuses("such as 10 for a tenth");

    let plain = small_class();
    plain.write("late.toml", "[late]\npenalty_percent = 10");
    plain
        .run(&format!("grade moodle {QUICK} --contest late.toml"))
        .exits(2)
        .says("only the assignment's grading worksheet says who was late");
}

#[test]
fn each_kind_of_decision_counts_and_is_told_with_its_reason() {
    let rows = "sa,,,yes,ill\n1002,good.wasm,,,asked by mail\nStudent C,,55.5,,appeal\n1004,,80,,shown in class";
    let graded = decided(rows, "");
    assert_eq!(graded.cells(), ["10", "10", "5.55", "8"]);
    let said = &graded.ran.stdout;
    assert!(
        ["excused: ill", "override: asked by mail", "from 20: appeal"]
            .iter()
            .all(|text| said.contains(text)),
        "{said}"
    );
    assert!(!graded.ran.stderr.contains("decision"), "{}", graded.ran.stderr);
    let appeal =
        commands(said).into_iter().find_map(|command| command.rsplit_once("--only")).unwrap().0;
    graded.scratch.run(&format!("{appeal} --only 1003")).says("Points: 55.5 of 100");

    decided("1001,,90,,no penalty on top\n1002,,50,,split\n1004,./mailed.wasm,,,by mail", "")
        .fills(&["9", "5", "2", "10"]);
    decided("1002,studentb_1002_5003_old.wasm,,,the later", "").fills(&["6.5", "2", "2", ""]);
}

#[test]
fn a_team_shares_a_decision_and_a_member_can_have_other_points() {
    decided("red,,,yes,ill", "--teams teams.csv").fills(&["10", "", "2", "10"]);
    decided("red,,,yes,ill\nsd,,30,,did little", "--teams teams.csv").fills(&["10", "", "2", "3"]);
    decided("sa,,,yes,ill", "--teams teams.csv").refuses("name red");
}

#[test]
fn a_row_that_is_unclear_stops_the_grading_with_its_line() {
    for (rows, cause) in [
        ("1009,,50,,appeal", "line 2: there is no entry \"1009\""),
        ("1003,,50,,", "no reason"),
        ("1003,,,,appeal", "decides nothing"),
        (",,50,,appeal", "names nobody"),
        ("1003,,150,,appeal", "out of 100"),
        ("1003,,-5,,appeal", "no number of points"),
        ("1003,,80%,,appeal", "no number of points"),
        ("1003,,12,5,,appeal", "more cells than the header"),
        ("1003,,,2 days,ill", "write yes or no"),
        ("1003,,50,,appeal\nsc,,60,,again", "line 3: an earlier row"),
        ("1002,best.wasm,,,asked", "studentb_1002_5002_good.wasm, or start"),
        ("1003,studentb_1002_5002_good.wasm,,,not theirs", "handed in no bot"),
        ("1004,./lost.wasm,,,by mail", "there is no file"),
    ] {
        decided(rows, "").refuses(cause);
    }
    for (sheet, cause) in [
        ("student,late,points,reason\n1001,yes,5,ill", "unclear what the column \"late\" sets"),
        ("student,pionts,late_excused,reason\n1001,5,yes,ill", "unclear what the column"),
        ("name,id,points,reason\nStudent A,1003,5,appeal", "not the same"),
        ("1001,5,appeal", "no header"),
    ] {
        let scratch = class();
        scratch.write("decided.csv", sheet);
        Graded::run(scratch, LATE).refuses(cause);
    }
}

#[test]
fn the_sheet_is_read_as_people_save_it() {
    let mut graded = decided("", "");
    for (kind, sheet) in respellings(&fixture("overrides.csv")) {
        graded.scratch.write("decided.csv", sheet);
        graded = graded.again(LATE);
        assert_eq!(graded.cells(), ["10", "10", "2", "1.25"], "{kind}");
    }
}

#[test]
fn a_late_entry_is_unranked_unless_it_is_excused() {
    let scratch = decided("1002,good.wasm,,,asked\n1004,,80,,shown in class", "").scratch;
    // The first tournament must not know of the rule for late work.
    std::fs::remove_file(scratch.path("download.zip.seed")).unwrap();
    let play = |flags: &str| {
        let command = format!(
            "tournament download.zip --gradebook export.csv {SETTLED} --out run --json {flags}"
        );
        scratch.run(&command).exits(0).json()
    };
    let grade = || {
        scratch.run(&format!("grade download.zip {QUICK} --gradebook export.csv --run run {LATE}"))
    };
    assert_eq!(play("--overrides decided.csv")["standings"].as_array().unwrap().len(), 3);
    grade().exits(2).says("ranks studenta_1001, which is late");

    let played = play(LATE);
    assert_eq!(played["standings"].as_array().unwrap().len(), 2);
    assert_eq!(played["skipped"].as_array().unwrap().len(), 1);
    assert!(played["skipped"][0]["file"].as_str().unwrap().contains("LATE"));
    grade().exits(0).says("late, so it is not ranked");

    scratch.write("decided.csv", fixture("overrides.csv"));
    assert_eq!(play(LATE)["standings"].as_array().unwrap().len(), 3);
    grade().exits(0);
}

#[test]
fn naming_a_file_leaves_the_bots_for_other_games() {
    for file in ["good.wasm", "./mailed.wasm"] {
        let scratch = small_class();
        scratch.write("canvas/student001_1001_59998_good.wasm", worth(100));
        scratch.write("canvas/student001_1001_59999_hunt.wasm", hunter_of_snarks());
        scratch.write("mailed.wasm", worth(100));
        scratch.write("decided.csv", format!("{HEADER}\n1001,{file},,,asked"));
        let ran = scratch
            .run("grade canvas --contest rubric.toml --overrides decided.csv --only 1001 --json");
        assert_eq!(rows(&ran)[0]["challenges"][1]["status"], "passed", "{ran:?}");
        assert!(column(&ran, "file")[0].ends_with(file));
    }
}

#[test]
fn a_run_from_before_a_decision_gives_no_extra_credit() {
    let scratch = decided("1002,old.wasm,,,asked", "").scratch;
    let common = format!("download.zip --gradebook export.csv {LATE}");
    let play = || scratch.run(&format!("tournament {common} {SETTLED} --out run")).exits(0);
    let grade = || scratch.run(&format!("grade {common} {QUICK} --run run"));
    play();
    for (rows, name) in [
        ("1002,good.wasm,,,asked", "studentb_1002"),
        ("1002,good.wasm,,,asked\n1001,,,yes,ill", "studenta_1001"),
    ] {
        scratch.write("decided.csv", format!("{HEADER}\n{rows}"));
        grade()
            .exits(2)
            .says(&format!("that now counts for {name}; give its tournament's command again"));
        play();
        grade().exits(0);
    }
}

#[test]
fn a_teammates_late_copy_or_report_costs_nothing() {
    let on_time = ("studentd_1004_5001_bot.wasm", worth(100));
    for (late, rows) in [
        (("studenta_LATE_1001_5002_bot.wasm", worth(100)), ""),
        (("studenta_LATE_1001_5002_copy.wasm", worth(100)), "red,copy.wasm,,,asked"),
        (("studenta_LATE_1001_5002_report.pdf", worth(0)), "red,./mailed.wasm,,,by mail"),
    ] {
        let scratch = decided(rows, "").scratch;
        scratch.write("download.zip", zip(&[on_time.clone(), late]));
        Graded::run(scratch, &format!("{LATE} --teams teams.csv")).fills(&["10", "", "", "10"]);
    }
}

#[test]
fn a_late_mark_that_marks_nothing_is_warned_of() {
    let scratch = Scratch::new();
    scratch.write("c/a.wasm", worth(20));
    scratch.write("c/a.wasm.LATE", "");
    let grade = || scratch.run(&format!("grade c {QUICK}")).exits(0);
    assert!(!grade().stderr.contains("marked late"));
    assert_eq!(column(&scratch.run(&format!("grade c {QUICK} --json")), "late"), ["true"]);
    scratch.write("c/a.late", "");
    grade().says("no bot is marked late by a.late;");
}

#[test]
fn a_mailed_file_is_as_late_as_the_bot_that_it_stands_for() {
    let scratch = decided("red,./mailed.wasm,,,by mail", "").scratch;
    let helper = ("studentd_1004_5001_aid.py", b"import tank".to_vec());
    scratch.write("download.zip", zip(&[helper, ("studenta_LATE_1001_5002_bot.wasm", worth(20))]));
    Graded::run(scratch, &format!("{LATE} --teams teams.csv")).fills(&["6.5", "", "", "6.5"]);
}

#[test]
fn a_tournament_takes_points_that_are_out_of_a_rubric_which_it_was_not_given() {
    let scratch = decided("1002,good.wasm,,,asked\n1003,,150,,appeal", "").scratch;
    scratch.run("tournament download.zip --matches 2 --overrides decided.csv").exits(0);
}

#[test]
fn a_column_titled_team_names_a_team_and_never_a_student() {
    for team in ["red", "1003"] {
        let scratch = class();
        scratch.write("teams.csv", format!("team,member\n{team},1001\n{team},1004\n"));
        scratch.write("decided.csv", format!("team,points,reason\n{team},70,appeal"));
        Graded::run(scratch, "--teams teams.csv --overrides decided.csv")
            .fills(&["7", "", "2", "7"]);
    }
}
