//! Filling an instructor's export.

use super::*;

fn filled(scratch: &Scratch, system: &str, export: impl AsRef<[u8]>) -> Ran {
    scratch.write("export.csv", export);
    let column = if system == "canvas" { "--column 'tank LAB'" } else { "" };
    scratch.run(&format!("grade {system} {QUICK} --gradebook export.csv {column} --csv upload.csv"))
}

/// What is uploaded for the sample: 100 and 0 points, scaled to 12.5. One who has 3 points keeps them.
fn expected(system: &str) -> String {
    fixture(&format!("{system}-upload.csv"))
}

#[test]
fn one_column_is_filled_and_the_unmatched_are_listed() {
    let scratch = small_class();
    let ran = filled(&scratch, "canvas", fixture("canvas.csv")).exits(0);
    let ran = ran.says("without a submission, left as they were:\n  004, Student (1004)\n\n");
    ran.says("without a student:\n  student077_1077").says("Excused").says("scaled from 100");
    assert_eq!(scratch.read("upload.csv"), expected("canvas"));
    assert_eq!(scratch.read("export.csv"), fixture("canvas.csv"));
}

#[test]
fn a_respelt_export_comes_back_in_its_own_spelling() {
    let scratch = small_class();
    for system in ["canvas", "moodle"] {
        let exports = respellings(&fixture(&format!("{system}.csv")));
        let uploads = respellings(&expected(system));
        for ((kind, export), (_, respelt)) in exports.into_iter().zip(uploads) {
            // An upload has no row but its own, and ends each.
            let is_plain = ["no last line end", "empty rows", "title"].contains(&kind);
            let expected = if is_plain { expected(system).into() } else { respelt };
            filled(&scratch, system, export).exits(0);
            let upload = std::fs::read(scratch.path("upload.csv")).unwrap();
            assert!(upload == expected, "{system}, {kind}:\n{}", String::from_utf8_lossy(&upload));
        }
    }
}

#[test]
fn a_translated_worksheet_is_known_by_its_shape() {
    let scratch = small_class();
    let sheet = |first: &str, second: &str| {
        format!(
            "ID;Vollständiger Name;Status;Gruppe;Bewertung;Bestwertung;Kommentar\n\
            Teilnehmer/in1001;Student 001;Abgegeben;1;{first};12,50;\n\
            Teilnehmer/in1002;Étudiante 002;Abgegeben;1;{second};12,50;\n"
        )
    };
    filled(&scratch, "moodle", sheet("", "")).exits(0);
    assert_eq!(scratch.read("upload.csv"), sheet("12,5", "2,5"));
}

#[test]
fn what_is_unclear_is_named_and_nothing_is_written() {
    let (scratch, clean) = (small_class(), fixture("canvas.csv"));
    for (export, cause) in [
        ("name,score\na,1\n".to_owned(), "neither Canvas's header"),
        (String::new(), "it is empty"),
        (clean.replace("Tank lab", "Essay"), "no column \"tank LAB\""),
        (clean.replace("Quiz", "Tank lab"), "several columns"),
        (clean.replace("1002,", "1001,"), "lines 4 and 5 both have the id 1001"),
        (clean.replace("1002,", "1.2E+17,"), "line 5: a spreadsheet has shortened"),
        (clean.replace(",100", ",200"), "no submission belongs to a student"),
        (clean.replace("Test\"", "Test"), "line 9: a quote is never closed"),
        (fixture("moodle.csv").replace("Grade,", "Tank lab,"), "the submissions are from Canvas"),
    ] {
        filled(&scratch, "canvas", export).exits(2).says(cause);
    }
    scratch.run("grade canvas --gradebook canvas.csv").exits(2).says("--column:\n  Quiz (11)\n");
    assert!(!scratch.path("upload.csv").exists());
}

#[test]
fn no_input_is_ever_written_over() {
    let scratch = small_class();
    scratch
        .run("grade moodle --gradebook moodle.csv --csv ./moodle.csv")
        .exits(2)
        .says("your export");
    scratch.run("grade moodle --csv moodle.csv").exits(2).says("--gradebook");
    scratch.run("grade moodle --teams teams.csv --csv teams.csv").exits(2).says("the teams file");
    scratch.run("grade moodle --csv class.zip").exits(2).says("no name for this file");
    assert_eq!(scratch.read("moodle.csv"), fixture("moodle.csv"));
}

#[test]
fn another_export_is_not_replaced() {
    let scratch = small_class();
    let other = fixture("canvas.csv").replace("5f1d3c,Lab A,,", "5f1d3c,Lab A,7,");
    scratch.write("other.csv", &other);
    let grade = format!("grade canvas {QUICK} --gradebook canvas.csv --column 12 --csv other.csv");
    scratch.run(&grade).exits(2).says("would be lost");
    assert_eq!(scratch.read("other.csv"), other);

    scratch.run("tournament moodle --seed 1 --matches 2 --out run").exits(0);
    scratch.write("by-hand.csv", fixture("moodle.csv"));
    let flags = "--gradebook moodle.csv --run run --extra-only --csv by-hand.csv";
    scratch.run(&format!("grade moodle {QUICK} {flags}")).exits(2).says("would be lost");
    assert_eq!(scratch.read("by-hand.csv"), fixture("moodle.csv"));
}
