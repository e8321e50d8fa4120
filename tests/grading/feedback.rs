//! What each student is told.

use std::collections::BTreeMap;

use super::*;

fn files(scratch: &Scratch) -> BTreeMap<String, String> {
    let read = |file: std::io::Result<std::fs::DirEntry>| {
        let name = file.unwrap().file_name().into_string().unwrap();
        (name.clone(), scratch.read(&format!("feedback/{name}")))
    };
    let all = std::fs::read_dir(scratch.path("feedback")).unwrap().map(read);
    all.filter(|(name, _)| !name.starts_with('.')).collect()
}

#[test]
fn each_student_gets_points_a_reason_advice_and_a_match() {
    let scratch = small_class();
    scratch.write(
        "canvas/étudiante002_1002_51002_bot.wasm",
        crate::support::tank("(call $rotateTurret (i32.const 1))"),
    );
    scratch
        .run(&format!(
            "grade canvas {QUICK} --gradebook canvas.csv --column 12 --feedback feedback"
        ))
        .exits(0);
    let said = files(&scratch);
    let of = |id: &str| {
        said.iter().find(|(name, _)| name.ends_with(&format!("{id}-feedback.txt"))).unwrap().1
    };
    for (id, words) in [
        ("1001", "You have 12.5 of 12.5 points."),
        ("1002", "Your instructor gave your grade"),
        ("1002", "never fired"),
        ("1004", "No submission of yours"),
        ("1005", "could not play: no .wasm file, only source code"),
        ("1077", "never turned"),
    ] {
        assert!(of(id).contains(words), "{}", of(id));
    }
    let page = of("1002").split(' ').find(|word| word.ends_with("-match.html")).unwrap();
    assert!(tank_core::report::is_viewer(&said[page]));
    let command =
        commands(of("1002"))[0].replace(" . ", " canvas/étudiante002_1002_51002_bot.wasm ");
    scratch.run(command.trim_end_matches(" --watch")).exits(0).says("random wins");
}

#[test]
fn it_has_no_secret_seed_no_other_name_and_no_private_reason() {
    let scratch = overrides::class();
    scratch
        .write("teams.csv", "team,member\nb-and-d,1002\nb-and-d,1004\na-and-c,1001\na-and-c,1003");
    scratch.write("decided.csv", "student,points,reason\nsa,30,copied from sb");
    let graded =
        Graded::run(scratch, "--teams teams.csv --overrides decided.csv --feedback feedback");
    graded.cells();
    let said = files(&graded.scratch);
    assert_eq!(said.keys().filter(|name| name.ends_with(".txt")).count(), 4);
    let secret = tank_games::Seed::new("secret");
    for (name, text) in &said {
        let others = ["1001", "1002", "1003", "1004"].into_iter().filter(|id| !name.contains(id));
        let others = others.flat_map(|id| [format!("_{id}"), format!("({id})")]);
        let seeds = (0..20).map(|number| secret.series(number).to_string());
        for word in others
            .chain(seeds)
            .chain(["-and-", "copied from", "\"secret\"", "seed secret"].map(String::from))
        {
            assert!(!text.contains(&word), "{name} has {word}");
        }
    }
    assert!(said["A_Student_1001-feedback.txt"].contains("3 of 10 points.\nYour instructor set"));
    assert!(said["D_Étudiante_1004-feedback.txt"].contains("not a zero"));
}

#[test]
fn a_folder_of_feedback_is_replaced_whole_and_any_other_is_refused() {
    let scratch = Scratch::new();
    for name in ["a b", "A_b", "gone"] {
        scratch.write(&format!("c/{name}.wasm"), worth(0));
    }
    let grade = || scratch.run(&format!("grade c {QUICK} --feedback feedback"));
    grade().exits(0);
    std::fs::remove_file(scratch.path("c/gone.wasm")).unwrap();
    grade().exits(0);
    assert_eq!(
        Vec::from_iter(files(&scratch).into_keys()),
        ["A_b-feedback.txt", "a_b-2-feedback.txt"]
    );
    scratch.write("feedback/notes.txt", "mine");
    grade().exits(2).says("holds notes.txt");
    assert_eq!(files(&scratch).len(), 3);
}

#[test]
fn moodles_comments_are_filled_on_request_and_the_instructors_are_kept() {
    let folder = |id| format!("Student 00{id}_{id}_assignsubmission_file");
    let files = [
        (folder(1) + "/bot.wasm", worth(20)),
        (folder(2) + "/bot.wasm", worth(100)),
        (folder(3) + "/<b>.pdf", worth(0)),
    ];
    let export = "Identifier,Full name,Status,Grade,Maximum Grade,Feedback comments\n\
        Participant 1,Student 001,Submitted,,100,\nParticipant 2,Student 002,Submitted,,100,Well done\n\
        Participant 3,Student 003,Submitted,,100,<p>Automatic feedback: old (End of automatic feedback.)</p>\n";
    let graded = Graded::of(&files, export);
    assert_eq!(graded.scratch.read("upload.csv").matches("100 points").count(), 1);
    let graded = graded.again("--comments");
    assert_eq!(graded.cells(), ["20", "100", "0"]);
    let mut upload = csv::Reader::from_path(graded.scratch.path("upload.csv")).unwrap();
    let comments = Vec::from_iter(upload.records().map(|row| row.unwrap()[5].to_owned()));
    assert!(comments[0].contains("20 of 100") && comments[0].contains("It never"), "{comments:?}");
    assert_eq!(comments[1], "Well done");
    assert!(comments[2].contains("(&lt;b&gt;.pdf)"), "{comments:?}");

    let mut graded = graded;
    for own in [
        "See me. Automatic feedback: old (End of automatic feedback.)",
        "Automatic feedback: old (End of automatic feedback.) See me.",
    ] {
        graded.scratch.write("export.csv", export.replace("Well done", own));
        graded = graded.again("--comments");
        let upload = graded.scratch.read("upload.csv");
        assert!(
            upload.contains("See me.")
                && upload.contains("100 of 100")
                && !upload.contains("old ("),
            "{upload}"
        );
    }

    graded.scratch.write("export.csv", export.replace("Feedback comments", "Other"));
    graded.again("--comments").refuses("no column for comments");
    Graded::run(overrides::class(), "--comments").refuses("only Moodle's");
}

#[test]
fn a_team_without_a_bot_is_told_once_and_of_no_files_name() {
    let scratch = overrides::class();
    scratch.write("download.zip", zip(&[("studenta_1001_5001_by-student-a.pdf", worth(0))]));
    scratch.write("teams.csv", "team,member\nred,1001\nred,1002\nblue,1003\nblue,1004");
    let graded = Graded::run(scratch, "--teams teams.csv --feedback feedback");
    assert_eq!(graded.cells(), ["0", "0", "", ""]);
    let said = files(&graded.scratch);
    assert_eq!(said.len(), 4, "{said:?}");
    let text = &said["B_Student_1002-feedback.txt"];
    assert!(text.contains("handed in no .wasm file") && !text.contains("student-a"), "{text}");
}
