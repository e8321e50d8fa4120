//! Whose grade a submission is, in each course system's layout.

use super::*;

const WORKSHEET: &str =
    "Identifier,Full name,Email address,Status,Group,Grade,Maximum grade,Grade can be changed\n";
const CANVAS: &str =
    "Student,ID,SIS Login ID,Section,Tank lab (12)\n    Points Possible,,,,100.00\n";

/// A row for each id and group.
fn worksheet(students: &[(u32, &str)]) -> String {
    let row = |&(id, group): &(u32, &str)| {
        let group = group.replace('"', "\"\"");
        format!(
            "Participant {id},Student {id},s{id}@example.org,Submitted,\"{group}\",,100.00,Yes\n"
        )
    };
    WORKSHEET.to_owned() + &String::from_iter(students.iter().map(row))
}

fn canvas(ids: &[u32]) -> String {
    CANVAS.to_owned()
        + &String::from_iter(ids.iter().map(|id| format!("\"S{id}, A\",{id},s{id},A,\n")))
}

fn moodle(folders: &[(&str, u32)], sheet: &str) -> Graded {
    let file = |&(name, points): &(&str, u32)| {
        (format!("{name}_assignsubmission_file/bot.wasm"), worth(points))
    };
    Graded::of(&Vec::from_iter(folders.iter().map(file)), sheet)
}

fn flat(files: &[(&str, u32)], sheet: &str) -> Graded {
    Graded::of(&Vec::from_iter(files.iter().map(|&(name, points)| (name, worth(points)))), sheet)
}

#[test]
fn a_groups_folder_is_found_however_moodle_cleaned_its_name() {
    for (group, folder) in [
        ("Search & Destroy", "Search amp; Destroy"),
        ("Search & Destroy", "Search  Destroy"),
        ("A/B: \"it's\" <3", "AB its lt;3"),
        ("snake_case", "snake case"),
        ("Équipe 1", "E\u{301}quipe 1"),
    ] {
        let sheet = worksheet(&[(71, group), (72, "Blue"), (73, "Red")]);
        moodle(&[(&format!("{folder}_73"), 100), ("Blue_5", 20)], &sheet).fills(&["100", "20", ""]);
    }
}

#[test]
fn a_group_that_the_worksheet_lacks_is_nobodys() {
    let graded =
        moodle(&[("Red_72", 100), ("Blue_5", 20)], &worksheet(&[(71, "Blue"), (72, "Green")]));
    graded.fills(&["20", ""]).says("without a student:\n  Red_72").says("no group \"Red\"");
    // Nor does any other column make it a group.
    let sheet = worksheet(&[(71, ""), (72, "")]);
    moodle(&[("Submitted_72", 100), ("Student 71_71", 20)], &sheet).fills(&["20", ""]);
}

#[test]
fn groups_are_told_apart_by_every_character_that_the_folder_keeps() {
    for [one, other] in [["Group 1.2", "Group 12"], ["red", "Red"], ["Café", "Cafe"]] {
        let (sheet, folders) =
            (worksheet(&[(71, one), (72, other)]), [one, other].map(|name| format!("{name}_5")));
        moodle(&[(&folders[0], 100), (&folders[1], 20)], &sheet).fills(&["100", "20"]);
        moodle(&[(&folders[0], 100)], &sheet).fills(&["100", ""]);
    }
    let sheet = worksheet(&[(71, "A/B"), (72, "AB"), (73, "C")]);
    moodle(&[("AB_5", 100), ("C_6", 20)], &sheet).fills(&["", "", "20"]).says("could be the group");
}

#[test]
fn a_group_may_have_a_students_name() {
    let sheet = worksheet(&[(71, "Student 72"), (72, "Blue")]);
    moodle(&[("Student 72_5", 100), ("Blue_71", 20)], &sheet).fills(&["100", "20"]);
    moodle(&[("Student 72_72", 100), ("Blue_71", 20)], &sheet)
        .fills(&["", "20"])
        .says("or the student");
}

#[test]
fn the_default_group_and_the_old_layout_of_groups_are_graded() {
    let sheet = worksheet(&[(71, "Default group"), (72, "Blue")]);
    moodle(&[("Default group", 100), ("Blue_5", 20)], &sheet).fills(&["100", "20"]);
    moodle(&[("Default group-Student 71_71", 100), ("Blue-Student 72_72", 20)], &sheet)
        .fills(&["100", "20"]);
}

#[test]
fn a_changed_name_keeps_its_grade_where_the_download_is_surely_by_student() {
    let row = |id| format!("Participant {id},Student {id},Submitted,,100\n");
    let sheet = "Identifier,Full name,Status,Grade,Maximum grade\n".to_owned()
        + &[71, 72, 73].map(row).concat();
    let folders = [("New Name_71", 100), ("Student 72_72", 20), ("Student 73_73", 0)];
    moodle(&folders, &sheet)
        .fills(&["100", "20", "0"])
        .says("the worksheet calls this participant Student 71");
    moodle(&[("Red_71", 100), ("Student 72_72", 20)], &sheet).fills(&["", "20", ""]);
    moodle(&[("Red_71", 100), ("Blue_72", 20)], &sheet).refuses("no submission belongs");
}

#[test]
fn canvas_points_are_scaled_in_any_order_of_columns() {
    let sheet = "Tank lab (12),Section,ID,Student\n12.50,,,    Points Possible\n,A,1001,S1 A\n";
    flat(&[("s1a_1001_5001_bot.wasm", 100)], sheet).fills(&["12.50", "12.5"]);
}

#[test]
fn a_scale_is_never_a_maximum() {
    let rows = |scale: &str| {
        format!(
            "Participant 71,Student 71,1,,\"{scale}\"\nParticipant 72,Student 72,1,,\"{scale}\"\n"
        )
    };
    for sheet in [
        format!("Identifier,Full name,Group,Grade,Scale\n{}", rows("0   1   2   3   4   5")),
        format!("Identifier,Full name,Group,Grade,Scale\n{}", rows("100")),
        format!("Tunniste,Koko nimi,Ryhmä,Arvosana,Asteikko\n{}", rows("100\n200")),
    ] {
        moodle(&[("Student 71_71", 100)], &sheet).refuses("graded on a scale");
    }
}

#[test]
fn drafts_and_locked_rows_are_listed() {
    let sheet = worksheet(&[(71, ""), (72, "")]).replacen("Submitted", "Draft (not submitted)", 1);
    let sheet = sheet.strip_suffix("Yes\n").unwrap().to_owned() + "No\n";
    let ran = moodle(&[("Student 71_71", 100), ("Student 72_72", 20)], &sheet).fills(&["100", ""]);
    ran.says("never submitted:\n  Student 71 (71)\n")
        .says("Locked in Moodle, left as they were:\n  Student 72 (72)\n");
}

#[test]
fn blind_marking_is_graded_but_gets_no_file_of_extra_credit() {
    let sheet = "Identifier,Status,Grade,Maximum grade\nParticipant 71,Submitted,,100\nParticipant 72,Submitted,,100\n";
    let graded = moodle(&[("Participant_71", 100), ("Participant_72", 20)], sheet);
    graded.scratch.run("tournament download.zip --seed 1 --matches 2 --out run").exits(0);
    let graded = graded.again("--run run");
    assert!(!graded.scratch.path("upload-extra-credit.csv").exists());
    graded.fills(&["100", "20"]).says("until identities are revealed");
}

#[test]
fn moodles_extra_credit_has_no_decimal_comma_and_says_how_to_import_it() {
    let sheet = worksheet(&[(71, ""), (72, "")]).replace(',', ";").replace("100.00", "100,00");
    let graded = moodle(&[("Student 71_71", 100), ("Student 72_72", 20)], &sheet);
    graded.scratch.write("lab.toml", "[rubric]\nextra_credit = [2.5]\n");
    graded.scratch.run("tournament download.zip --seed 1 --matches 4 --out run").exits(0);
    let graded = graded.again("--run run --contest lab.toml");
    assert!(graded.scratch.read("upload-extra-credit.csv").contains("s71@example.org,2.5\n"));
    graded.ran.exits(0).says("First add a grade item").says("tick \"Extra credit\"");
}

#[test]
fn the_gradebook_settles_a_canvas_name_with_many_numbers() {
    let files = [
        ("s123a_123_5001_20261234_bot.wasm", 100),
        ("s2050a_2050_5002_20261235_bot.wasm", 20),
        ("s1001a_1001_5003_20261236_bot.wasm", 0),
    ];
    flat(&files, &canvas(&[123, 2050, 1001, 5001])).fills(&["100", "20", "0", ""]);
    // User 123 has left the course.
    flat(&files, &canvas(&[2050, 1001, 5001])).fills(&["20", "0", ""]);
    flat(&[("team_1234_1001_5001_bot.wasm", 100)], &canvas(&[1001])).fills(&["100"]);

    let files = [("team_4000_5001_5002_bot.wasm", 100), ("s7a_7_5003_bot.wasm", 20)];
    flat(&files, &canvas(&[4000, 5001, 7])).refuses("named as a group's is");
}

#[test]
fn a_tournament_takes_the_gradebook_to_name_entries_as_grading_does() {
    let files = [("s123a_123_5001_20261234_bot.wasm", 100), ("s7a_7_5002_bot.wasm", 20)];
    let graded = flat(&files, &canvas(&[123, 7]));
    let tournament = "tournament download.zip --seed 1 --matches 4";
    std::fs::remove_file(graded.scratch.path("download.zip.seed")).unwrap();
    graded.scratch.run(tournament).exits(0).says("with the gradebook, its ids decide");
    graded.scratch.run(&format!("{tournament} --gradebook export.csv --out run")).exits(0);
    let graded = graded.again("--run run");
    assert!(graded.scratch.read("upload.csv").contains(",s123,A,100,10\n"));
}

#[test]
fn canvas_groups_anonymous_grading_and_quizzes_are_named() {
    let sheet = canvas(&[1001, 1002, 77]);
    flat(&[("teamrocket_1001_5001_bot.wasm", 100)], &sheet).refuses("give it to --teams");
    let anonymous = [("anon_x7Qp2_5001_bot.wasm", 100), ("LATE_anon_1002_5002_bot.wasm", 20)];
    flat(&anonymous, &sheet).refuses("anonymous grading");
    let quiz = [
        ("s1001a1001_question_77_5001_bot.wasm", 100),
        ("s1002a1002_question_77_5002_bot.wasm", 20),
        ("other9_question_77_5003_bot.wasm", 0),
    ];
    flat(&[("s1001a_1001_5001_hw1_question_2_15_t.wasm", 100)], &sheet).fills(&["100", "", ""]);
    flat(&quiz, &sheet).fills(&["100", "20", ""]).says("it is a quiz upload");
}

#[test]
fn canvas_totals_and_complete_or_incomplete_columns_take_no_points() {
    let sheet = "Student,ID,Section,Tank lab (12),Current Score (2026)\n    Points Possible,,,100,(read only)\n\"S1, A\",1001,A,,\n";
    flat(&[("s1a_1001_5001_bot.wasm", 100)], sheet).fills(&["100"]);
    flat(&[("s1a_1001_5001_bot.wasm", 20)], &sheet.replace("A,,", "A,incomplete,"))
        .refuses("Complete/Incomplete");
}

#[test]
fn a_zipped_top_folder_is_no_student() {
    let sheet = canvas(&[1001, 1002, 2026]);
    for top in ["class", "2026", "labs/week 3"] {
        let files = [
            (format!("{top}/s1001.wasm"), worth(100)),
            (format!("{top}/s1002/bot.wasm"), worth(20)),
        ];
        Graded::of(&files, &sheet).fills(&["100", "20", ""]);
    }
    flat(&[("s1002/1001.wasm", 100)], &sheet).fills(&["", "100", ""]);
}

#[test]
fn blackboards_latest_attempt_fills_its_gradebook() {
    let row = |login: &str| format!("\"A\",\"Student\",\"{login}\",\"9\",\"Needs Grading\",\"\"\n");
    let sheet = "\"Last Name\",\"First Name\",\"Username\",\"Student ID\",\"Tank lab [Total Pts: 50 Score] |12345\",\"Total [Total Pts: up to 50 Score] |1\"\n".to_owned()
        + &["1001", "1002", "j_1002", "s4"].map(row).concat();
    let files = [
        ("Lab_1_1001_attempt_2026-03-01-09-00-00_a.wasm", 20),
        ("Lab_1_1001_attempt_2026-03-02-09-00-00_b.wasm", 100),
        ("Lab_1_1002_attempt_2026-03-01-09-00-00_bot.wasm", 20),
        ("Lab_1_j_1002_attempt_2026-03-01-09-00-00.txt", 0),
    ];
    let ran = flat(&files, &sheet).fills(&["50", "10", "0", "Needs Grading"]).says("3 entries");
    assert!(!ran.stdout.contains("Had another grade"));
    flat(&files, &sheet.replace("Pts: 50 Score", "PTS: 50 SCORE")).fills(&[
        "50",
        "10",
        "0",
        "Needs Grading",
    ]);
    flat(&files, &sheet.replace("50 Score", "50 Letter")).refuses("not shown as a score");
    let group = flat(&[("Lab_Red_attempt_2026-03-01-09-00-00_bot.wasm", 100)], &sheet);
    group.scratch.write("teams.csv", "team,member\nRed,1001\nRed,s4\n");
    group.again("--teams teams.csv").fills(&["50", "Needs Grading", "Needs Grading", "50"]);
    flat(&files, &canvas(&[1, 1001])).refuses("from Blackboard");
}

#[test]
fn brightspace_goes_by_username_or_name_and_stops_at_namesakes() {
    let sheet = "OrgDefinedId,Username,Last Name,First Name,Tank lab Points Grade <Numeric MaxPoints:100>,End-of-Line Indicator\n\
        #1,#s1,A,Student,,#\n#2,#s2,B,Student,,#\n#3,#s3,C,Student,,#\n#4,#s4,C,Student,,#\n";
    let files = [
        ("101-55 - Student A - Mar 2, 2026 900 AM/bot.wasm", 20),
        ("101-55 - Student A - Mar 2, 2026 1159 PM/bot.wasm", 100),
        ("102-55 - Student B - Mar 2, 2026 900 AM - bot.wasm", 20),
        ("103-55 - Student C - Mar 2, 2026 900 AM/bot.wasm", 100),
        ("104-55 - s4 Student C - Mar 2, 2026 900 AM/bot.rs", 0),
        ("index.html", 0),
    ];
    flat(
        &files,
        &sheet.replace("Points Grade <Numeric MaxPoints:100", "POINTS GRADE <NUMERIC MAXPOINTS:10"),
    )
    .fills(&["10", "2", "", "0"]);
    flat(&files, sheet)
        .fills(&["100", "20", "", "0"])
        .says("it could be C, Student (s3) or C, Student (s4)");
}

#[test]
fn in_brightspace_a_first_name_is_no_username() {
    let sheet = "Username,Tank lab Points Grade <Numeric MaxPoints:100>,End-of-Line Indicator\n#one,,#\n#two,,#\n";
    let file = |name: &str| format!("101-55 - {name} - Mar 2, 2026 900 AM/bot.wasm");
    flat(&[(&file("One Student"), 100)], sheet).refuses("may be a name or a username");
    flat(&[(&file("one Student A"), 100)], sheet).fills(&["100", ""]);
}

#[test]
fn in_blackboard_a_lone_uploads_username_is_in_doubt() {
    let sheet = "Username,Tank lab [Total Pts: 100 Score] |1\ns1,\n";
    let said = |name: &str| {
        let file = format!("{name}_attempt_2026-03-01-09-00-00_bot.wasm");
        flat(&[(&file, 100)], sheet)
            .fills(&["100"])
            .stdout
            .contains("check that the username is s1")
    };
    assert!(said("Lab_j_s1") && !said("Lab_s1"));
}
