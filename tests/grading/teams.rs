//! The teams file.

use super::*;

const GRADE: &str = "grade canvas --seed secret --matches 40 --teams teams.csv --json";

#[test]
fn a_team_has_one_entry_and_every_member_is_credited() {
    let scratch = small_class();
    let ran =
        scratch.run(&format!("{GRADE} --gradebook canvas.csv --column 12 --replace")).exits(0);
    assert_eq!(column(&ran, "name"), ["student003_1003", "student077_1077", "team-a", "équipe-b"]);
    let cells = imported(&fixture("canvas.csv"), &scratch.read("canvas-filled.csv"));
    assert_eq!(cells[1..], ["12.5", "2.5", "EX", "12.5", "2.5", ""]);
    let ran =
        scratch.run("tournament moodle --teams teams.csv --seed 1 --matches 2 --json").exits(0);
    ran.says("\"team-a\"").says("\"équipe-b\"");
}

#[test]
fn a_file_that_is_named_for_its_team_credits_members_by_login_or_name() {
    let scratch = small_class();
    scratch.write("handed-in/Team-A.wasm", tank("tracker", 0));
    scratch.write("teams.csv", "Team,Member 1,Member 2\nteam-a,s001,Student 004\nteam-b,s002,\n");
    let flags = "--teams teams.csv --gradebook canvas.csv --column 12";
    scratch
        .run(&format!("grade handed-in {QUICK} {flags}"))
        .exits(0)
        .says("no member of this team");
    let cells = imported(&fixture("canvas.csv"), &scratch.read("canvas-filled.csv"));
    assert_eq!(cells[1..], ["12.5", "3.00", "EX", "12.5", "", ""]);
}

#[test]
fn a_respelt_teams_file_gives_the_same_grades() {
    let scratch = small_class();
    let clean = scratch.run(GRADE).exits(0).stdout;
    let mut files = respellings(&fixture("teams.csv"));
    files.push(("a row a team", "Team,Members\nteam-a,1001 1004\néquipe-b,1002,1005".into()));
    files.push((
        "Canvas's groups",
        "name,canvas_user_id,user_id,group_name\nA,1001,9,team-a\nB,1002,8,équipe-b\nC,1003,7,\nE,1005,6,équipe-b".into(),
    ));
    for (kind, bytes) in files {
        scratch.write("teams.csv", bytes);
        assert_eq!(scratch.run(GRADE).exits(0).stdout, clean, "{kind}");
    }
}

#[test]
fn an_unclear_teams_file_is_refused_with_the_cause() {
    let scratch = small_class();
    scratch.write("canvas/student001_1088_59999_bot.wasm", tank("sitter", 0));
    for (file, cause) in [
        ("team-a,1001\n", "no header"),
        ("team,member\na,1001\nb,1001\n", "in both a (line 2) and b (line 3)"),
        ("team,member\n,1001\na,1002\n", "line 2: 1001 has no team"),
        ("team,member\na,Student 001\n", "could be student001 (1001) or student001 (1088)"),
        ("team,member\na,4242\n", "none of its members"),
    ] {
        scratch.write("teams.csv", file);
        scratch.run(GRADE).exits(2).says("teams.csv").says(cause);
    }
}

#[test]
fn a_moodle_groups_number_is_not_taken_for_a_students() {
    let scratch = Scratch::new();
    scratch.write("groups/Team A_72_assignsubmission_file/bot.wasm", tank("tracker", 0));
    scratch.write("groups/Team B_71_assignsubmission_file/bot.wasm", tank("sitter", 0));
    let sheet = |[a, b]: [&str; 2]| {
        format!(
            "Identifier,Full name,Group,Grade,Maximum Grade\nParticipant 71,Student 001,Team A,{a},100\n\
            Participant 72,Student 002,Team B,{b},100\nParticipant 73,Student 003,Team A,{a},100\n"
        )
    };
    scratch.write("sheet.csv", sheet(["", ""]));
    scratch.write("teams.csv", "team,member\nTeam A,71\nTeam A,73\nTeam B,72\n");
    for flags in ["", "--teams teams.csv"] {
        scratch.run(&format!("grade groups {QUICK} --gradebook sheet.csv {flags}")).exits(0);
        assert_eq!(scratch.read("sheet-filled.csv"), sheet(["100", "20"]), "{flags}");
    }
}

#[test]
fn the_gradebook_shows_up_members_that_the_download_cannot() {
    let scratch = small_class();
    scratch.write("canvas.csv", fixture("canvas.csv").replace("004, Student", "001, Student"));
    let grade = format!("{GRADE} --gradebook canvas.csv --column 12");
    scratch.write("teams.csv", "team,member\na,Student 001\n");
    scratch.run(&grade).exits(2).says("could be 001, Student (1001) or 001, Student (1004)");
    scratch.write("teams.csv", "team,member\na,1001\nb,s002@example.org\n");
    let ran = scratch.run(&grade).exits(0);
    assert_eq!(column(&ran, "file")[1], "étudiante002_1002_51002_bot.wasm");
    assert_eq!(column(&ran, "name")[1], "b");
}

#[test]
fn no_extra_credit_is_lost_to_another_name_or_a_late_entry() {
    let scratch = small_class();
    scratch.run(&format!("tournament canvas --teams teams.csv {SETTLED} --out run")).exits(0);
    let grade = format!("grade canvas {QUICK} --gradebook canvas.csv --column 12 --run run");
    // A run of an earlier release has not kept its teams.
    std::fs::remove_dir_all(scratch.path("run/kept")).unwrap();
    scratch.run(&grade).exits(2).says("ranks the bot of").says("the same --teams");
    assert!(!scratch.path("canvas-filled.csv").exists());

    let grade = format!("{GRADE} --run run");
    assert!(!scratch.run(&grade).exits(0).stdout.contains("came after the tournament"));
    let on_time = scratch.write("canvas/student078_1078_51078_bot.wasm", tank("kiter", 78));
    scratch.run(&grade).exits(2).says("the file that now counts for student078_1078");
    std::fs::rename(on_time, scratch.path("canvas/student078_LATE_1078_51078_bot.wasm")).unwrap();
    let notes = column(&scratch.run(&grade).exits(0), "notes");
    assert_eq!(notes.iter().filter(|note| note.contains("came after the tournament")).count(), 1);
}

#[test]
fn extra_credit_needs_the_same_teams_and_can_leave_the_lab_alone() {
    let scratch = small_class();
    scratch.run(&format!("tournament canvas {SETTLED} --out run")).exits(0);
    scratch.write("teams.csv", "team,member\na,1001\n");
    scratch.run(&format!("{GRADE} --run run")).exits(2).says("with the same --teams");

    scratch.write("canvas.csv", fixture("canvas.csv").replace("7.50,,", "7.50,A-,"));
    let grade = format!("grade canvas {QUICK} --gradebook canvas.csv --column 12 --run run");
    scratch.run(&grade).exits(0).says("Had another grade");
    scratch.run(&format!("{grade} --extra-only")).exits(0);
    let filled = scratch.read("canvas-filled.csv");
    assert!(!filled.contains("Tank lab") && filled.contains("Contest extra credit"), "{filled}");
    scratch.run(&format!("{} --extra-only", grade.replace("--column 12", "--csv b.csv"))).exits(0);
    assert_eq!(scratch.read("b.csv"), filled);
}

#[test]
fn moodles_extra_credit_alone_is_the_file_that_csv_names() {
    let scratch = small_class();
    scratch.run(&format!("tournament moodle {SETTLED} --out run")).exits(0);
    let grade = format!("grade moodle {QUICK} --gradebook moodle.csv --run run");
    scratch.run(&format!("{grade} --csv both.csv")).exits(0);
    scratch.run(&format!("{grade} --csv bonus.csv --extra-only")).exits(0);
    assert_eq!(scratch.read("bonus.csv"), scratch.read("both-extra-credit.csv"));
}
