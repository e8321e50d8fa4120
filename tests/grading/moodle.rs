//! Files go to and from Moodle as it reads and writes them.

use tank_games::{Seed, Stream};

use super::*;

const HEADER: &str = "\u{feff}Identifier,\"Full name\",\"Email address\",Status,Group,Grade,\"Maximum grade\",\"Grade can be changed\",\"Last modified (submission)\",\"Last modified (grade)\",\"Feedback comments\"\n";
const SUBMITTED: &str = "Submitted for grading -  - ";
const LATE: &str = "[late]\npenalty_percent = 50";

/// Each row is a status and a group. The maximum is 15.
fn worksheet(rows: &[(&str, &str)]) -> String {
    let row = |((status, group), id): (&(&str, &str), u32)| {
        format!(
            "\"Participant {id}\",\"Student 00{id}\",s{id}@example.org,\"{status}\",\"{group}\",,15.00,Yes,-,-,\n"
        )
    };
    HEADER.to_owned() + &String::from_iter(rows.iter().zip(1..).map(row))
}

fn folder(id: u32, file: &str) -> String {
    format!("Student 00{id}_{id}_assignsubmission_file/{file}")
}

fn with_late_penalty(files: &[(String, Vec<u8>)], export: &str) -> Graded {
    let scratch = Graded::folder(files, export);
    scratch.write("late.toml", LATE);
    Graded::run(scratch, "--contest late.toml")
}

fn upload_rows(graded: &Graded) -> Vec<Vec<String>> {
    let table = csv::Reader::from_path(graded.scratch.path("upload.csv")).unwrap();
    table.into_records().map(|row| row.unwrap().iter().map(Into::into).collect()).collect()
}

#[test]
fn php_reads_an_upload_whatever_its_names_comments_and_errors_hold() {
    if !crate::support::has(crate::support::runs("php", &["--version"]), "PHP", module_path!()) {
        return;
    }
    const PIECES: [&str; 12] =
        ["\\", "\\\"", "\"", "\\\\", ",", ";", "'", " ", "é", "学", "<b>", "x"];
    const READ: &str = "$file = fopen($argv[1], 'r'); fread($file, 3); $rows = []; \
        while ($row = fgetcsv($file, 0, ',', '\"', '\\\\')) { $rows[] = $row; } echo json_encode($rows);";
    let mut rng = Seed::new("php").rng(Stream::Setup);
    let mut awkward =
        || String::from_iter((0..6).map(|_| PIECES[rng.below(PIECES.len() as u64) as usize]));
    let (mut sheet, mut files) = (csv::Writer::from_writer(Vec::from(HEADER)), Vec::new());
    for id in 1..=60 {
        let (name, comment) = (
            format!("Student {id} {}", awkward()),
            if id % 3 == 0 { awkward() + "." } else { String::new() },
        );
        sheet
            .write_record([
                &format!("Participant {id}"),
                &name,
                "",
                SUBMITTED,
                "",
                "",
                "15.00",
                "Yes",
                "-",
                "-",
                &comment,
            ])
            .unwrap();
        // The refusal quotes the name of the import.
        let import = String::from_iter(awkward().bytes().map(|byte| format!("\\{byte:02x}")));
        let bot =
            wat::parse_str(format!(r#"(module (import "tank_v1" "{import}" (func)))"#)).unwrap();
        files.push((format!("Student {id}_{id}_assignsubmission_file/bot.wasm"), bot));
    }
    let export = String::from_utf8(sheet.into_inner().unwrap()).unwrap();
    let graded = Graded::run(Graded::folder(&files, &export), "--comments");
    assert_eq!(graded.cells(), ["0"; 60]);
    let read_by_php = |name: &str| {
        let mut php = std::process::Command::new("php");
        let rows = Ran::of(php.args(["-r", READ]).arg(graded.scratch.path(name))).exits(0).json();
        serde_json::from_value::<Vec<Vec<String>>>(rows).unwrap().split_off(1)
    };
    let rows = upload_rows(&graded);
    assert_eq!(read_by_php("upload.csv"), rows);
    assert!(rows.iter().any(|row| row[10].contains("could not play") && row[10].contains("&#92;")));
    assert_ne!(read_by_php("export.csv").iter().filter(|row| row.len() == 11).count(), 60);
}

#[test]
fn each_member_of_a_group_is_late_by_their_own_row() {
    let extension = "Submitted for grading - Extension granted until: Thursday, 24 December 2026, 11:59 PM -  - ";
    let export = worksheet(&[
        ("Submitted for grading - 2 days late -  - ", "Team 3"),
        (extension, "Team 3"),
    ]);
    let graded = with_late_penalty(
        &[("Team 3_3_assignsubmission_file/bot.wasm".into(), worth(100))],
        &export,
    );
    assert_eq!(graded.cells(), ["7.5", "15"]);
    let rows = upload_rows(&graded.again("--contest late.toml --comments"));
    assert_eq!([0, 1].map(|row| rows[row][10].contains("It was late")), [true, false]);
}

#[test]
fn lateness_is_read_in_a_known_language_and_stops_in_any_other() {
    let files = [1, 2].map(|id| (folder(id, "bot.wasm"), worth(100)));
    let export = |status: &str| {
        format!(
            "ID,Vollständiger Name,Status,Bewertung,Bestwertung\nTeilnehmer/in1,Student 001,{status},,\"15,00\"\n\
        Teilnehmer/in2,Student 002,Zur Bewertung abgegeben -  - ,,\"15,00\"\n\
        Teilnehmer/in3,Student 003,Keine Abgabe - Abgabeende überschritten seit: 10 Tage,,\"15,00\"\n"
        )
    };
    with_late_penalty(&files, &export("Zur Bewertung abgegeben - 2 Tage 3 Stunden zu spät -  - "))
        .fills(&["7,5", "15", ""]);
    with_late_penalty(&files, &export("Inlämnad - 2 dagar sent"))
        .refuses("cannot tell from the worksheet who was late");
    Graded::of(&files, &export("Inlämnad - 2 dagar sent")).fills(&["15", "15", ""]);
    let graded = with_late_penalty(&files, &export("").replace("Status", "Tila"));
    graded
        .scratch
        .run("grade download.zip --contest late.toml")
        .exits(2)
        .says("only the assignment's grading worksheet");
    graded.refuses("who was late");
}

#[test]
fn one_upload_in_the_default_group_is_nobodys_grade() {
    let export = worksheet(&[
        (SUBMITTED, "Default group"),
        (SUBMITTED, "Default group"),
        (SUBMITTED, "Red"),
    ]);
    let files = [
        ("Default group_assignsubmission_file/bot.wasm", worth(100)),
        ("Red_1_assignsubmission_file/bot.wasm", worth(20)),
    ];
    let graded = Graded::of(&files, &export);
    assert_eq!(graded.cells(), ["", "", "3"]);
    assert!(
        graded.ran.stdout.contains(
            "Needing a decision, left as they were:\n  Student 001 (1)\n  Student 002 (2)"
        )
    );
    graded.scratch.write("decided.csv", "student,points,reason\n2,100,it is theirs");
    graded.again("--overrides decided.csv").fills(&["", "15", "3"]);
}

#[test]
fn the_export_of_grades_is_a_gradebook_and_the_participants_are_a_teams_file() {
    let export = "\"First name\",\"Last name\",\"ID number\",Institution,\"Email address\",\"Assignment: Tank lab (Real)\",\"Quiz: First (Real)\",\"Course total (Real)\",\"Last downloaded from this course\"\n\
        Student,001,S1,,s1@example.org,-,5.00,5.00,1798679600\nStudent,002,S2,,s2@example.org,-,-,-,1798679600\n\
        Student,Twin,S3,,s3@example.org,-,-,-,1798679600\nStudent,Twin,S4,,s4@example.org,-,-,-,1798679600\n";
    let own = [
        (folder(1, "bot.wasm"), worth(100)),
        ("Student Twin_3_assignsubmission_file/bot.wasm".into(), worth(100)),
    ];
    let graded = Graded::run(Graded::folder(&own, export), "--column 'Tank lab'");
    assert_eq!(
        graded.scratch.read("upload.csv"),
        "\"First name\",\"Last name\",\"ID number\",\"Email address\",\"Assignment: Tank lab (Real)\"\nStudent,001,S1,s1@example.org,100\n"
    );
    graded.ran.says("it could be Twin, Student (s3@example.org) or");

    let groups = [
        ("Red amp; Blue_1_assignsubmission_file/bot.wasm", worth(100)),
        ("Green_2_assignsubmission_file/bot.wasm", worth(20)),
    ];
    let scratch = Graded::folder(&groups, export);
    scratch.write("participants.csv", "\u{feff}\"First name\",\"Last name\",\"Email address\",Groups\nStudent,001,s1@example.org,\"Red & Blue\"\n\
        Teacher,One,teacher@example.org,\nStudent,002,s2@example.org,\"Green, Red & Blue\"\nStudent,Twin,s3@example.org,Green\nStudent,Twin,s4@example.org,\"Red & Blue\"\n");
    let graded = Graded::run(scratch, "--column 'Tank lab' --teams participants.csv");
    assert_eq!(graded.cells(), ["100", "-", "20", "100"]);
    graded.again("--column 'Tank lab'").refuses("Participants page");
    let listed = tank_core::import::roster::read(
        &tank_core::sheet::SheetFile::uploaded("export", export.into()),
        &[],
        &(),
    )
    .unwrap();
    assert_eq!(listed.len(), 4);
}

#[test]
fn feedback_is_a_zip_in_the_folders_that_moodle_takes() {
    let texts = |files: &[(String, Vec<u8>)], export: &str, flags: &str| {
        let scratch = Graded::folder(files, export);
        scratch.write("decided.csv", "student,points,reason\n2,40,did less");
        let graded = Graded::run(scratch, &format!("--feedback feedback {flags}"));
        let graded = graded.again(&format!("--feedback feedback {flags}"));
        graded.cells();
        let mut zip = ::zip::ZipArchive::new(
            std::fs::File::open(graded.scratch.path("feedback.zip")).unwrap(),
        )
        .unwrap();
        zip.extract(graded.scratch.path("unpacked")).unwrap();
        let names = walkdir::WalkDir::new(graded.scratch.path("unpacked"))
            .sort_by_file_name()
            .into_iter()
            .map(|file| file.unwrap().into_path());
        let read = |path: std::path::PathBuf| {
            (
                path.parent().unwrap().file_name().unwrap().to_str().unwrap().to_owned(),
                std::fs::read_to_string(path).unwrap(),
            )
        };
        Vec::from_iter(
            names.filter(|path| path.extension().is_some_and(|end| end == "txt")).map(read),
        )
    };
    let export = worksheet(&[(SUBMITTED, ""); 2])
        .replace("Student 002", "D'Zip_Jr. 002")
        .replace("Status,Group", "Status,Other");
    let each = texts(&[(folder(1, "bot.wasm"), worth(100))], &export, "");
    assert_eq!(
        [&each[0].0, &each[1].0],
        ["D Zip Jr 002_2_assignsubmission_file", "Student 001_1_assignsubmission_file"]
    );
    assert!(each[1].1.contains("You have 15 of 15 points."));

    let files = [("Red amp; Blue_7_assignsubmission_file/bot.wasm".into(), worth(100))];
    let [(name, text)] =
        &texts(&files, &worksheet(&[(SUBMITTED, "Red & Blue"); 2]), "--overrides decided.csv")[..]
    else {
        panic!()
    };
    assert_eq!(name, "Red Blue_7_assignsubmission_file");
    assert!(
        text.contains("can defeat") && !text.contains("points") && !text.contains("Student"),
        "{text}"
    );
}

#[test]
fn a_comment_never_contradicts_its_grade() {
    let files = [1, 2, 3].map(|id| (folder(id, "bot.wasm"), worth(100)));
    let stale = "Automatic feedback: You have 3 of 15 points. (End of automatic feedback.)";
    let export = worksheet(&[(SUBMITTED, ""); 3]).replacen("Yes", "No", 1).replacen(
        ",,15.00,Yes,-,-,",
        &format!(",3.00,15.00,Yes,-,\"Thursday, 31 December 2026, 1:12 AM\",{stale}"),
        1,
    );
    let graded = Graded::run(Graded::folder(&files, &export), "--comments");
    let [row] = &upload_rows(&graded)[..] else {
        panic!("a locked or a graded row is in the upload")
    };
    assert!(row[5] == "15" && row[10].contains("You have 15 of 15 points."), "{row:?}");

    let graded = graded.again("--replace");
    let rows = upload_rows(&graded);
    assert!(
        rows[0][10].contains("You have 15 of 15 points.") && rows[1][10].is_empty(),
        "{rows:?}"
    );
    graded
        .ran
        .says("modified more recently\":\n  Student 002 (2)\n")
        .says("Upload grading worksheet")
        .says("report 2 changed grades");
}

#[test]
fn pasted_text_and_an_unused_second_attempt_are_no_zero() {
    let page =
        b"<html><body><pre>import tank\n\ndef maneuver():\n    tank.fire()</pre></body></html>"
            .to_vec();
    let files = [
        ("Student 001_1_assignsubmission_onlinetext/onlinetext.html".into(), page),
        (folder(3, "bot.wasm"), worth(20)),
    ];
    let export = worksheet(&[(SUBMITTED, ""), ("Reopened - 10 days late", ""), (SUBMITTED, "")]);
    with_late_penalty(&files, &export)
        .fills(&["", "", "3"])
        .says("pasted as text")
        .says("earlier attempt; left as they were:\n  Student 002");
}
