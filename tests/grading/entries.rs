//! Folders, zips and downloads: who gets a row, and which file stands for them.

use super::class::{self, System};
use super::*;

#[test]
fn a_class_of_150_goes_from_zip_to_gradebook() {
    for (system, choice) in [(System::Canvas, class::COLUMN), (System::Moodle, "Grade")] {
        let scratch = Scratch::new();
        scratch.write("class.zip", zip(&class::download(system, 150)));
        scratch.write("export.csv", class::gradebook(system, 150, false));
        let ran = scratch.run(&format!(
            "grade class.zip {QUICK} --gradebook export.csv --column '{choice}' --csv upload.csv --json"
        ));
        let ran = ran.exits(0).says("only source code").says("only a PDF").says("of 2 files, took");
        let [blank, filled] =
            [false, true].map(|is_filled| class::gradebook(system, 150, is_filled));
        assert_eq!(imported(&blank, &scratch.read("upload.csv")), imported(&blank, &filled));

        let rows = rows(&ran);
        for student in 0..150 {
            let ending = format!("_{}", class::id(student));
            let row = rows.iter().find(|row| row["name"].as_str().unwrap().ends_with(&ending));
            let expected =
                class::work(student).1.map(|points| (points.into(), class::is_late(student)));
            assert_eq!(
                row.map(|row| (row["points"].as_f64().unwrap(), row["late"] == true)),
                expected
            );
        }
        let missing = ran.json()["gradebook"]["students_without_submission"].clone();
        assert_eq!(missing.as_array().unwrap().len() + rows.len(), 150);
    }
}

#[test]
fn a_class_in_moodles_groups_goes_from_zip_to_gradebook() {
    let export = |is_filled| class::gradebook(System::MoodleGroups, 60, is_filled);
    let graded = Graded::of(&class::download(System::MoodleGroups, 60), &export(false));
    assert_eq!(graded.cells(), imported(&export(false), &export(true)));
}

#[test]
fn a_zip_and_its_unpacked_folder_give_the_same_bytes() {
    for system in [System::Canvas, System::Moodle] {
        let (scratch, files) = (Scratch::new(), &class::download(system, 150)[..20]);
        scratch.write("class.zip", zip(files));
        for (path, bytes) in files {
            // As macOS stores an accent.
            scratch.write(&format!("class/{}", path.replace('É', "E\u{301}")), bytes);
        }
        let [zipped, unpacked] = ["class.zip -j 1", "class -j 3"]
            .map(|entries| scratch.run(&format!("grade {entries} {QUICK} --json")).exits(0).stdout);
        assert_eq!(zipped, unpacked);
        let played =
            scratch.run("tournament class.zip --seed 1 --matches 2 --json").exits(0).json();
        let counts = ["standings", "skipped"].map(|key| played[key].as_array().unwrap().len());
        assert_eq!(counts, [5, 3]);
    }
}

#[test]
fn a_note_names_the_files_that_were_not_taken() {
    let scratch = Scratch::new();
    for (mark, file) in ["bot_v1.wasm", "bot_v2.wasm"].into_iter().enumerate() {
        scratch.write(&format!("class/.A_77_assignsubmission_file/{file}"), tank("sitter", mark));
    }
    let ran = scratch.run(&format!("grade class {QUICK} --json")).exits(0);
    ran.says("bot_v1.wasm, and not .A_77_assignsubmission_file/bot_v2.wasm");
}

#[test]
fn plain_entries_are_named_by_their_paths() {
    let scratch = Scratch::new();
    let bot = builtin("tank", "sitter");
    for path in
        ["a.wasm", "team-a/bot.WASM", ".git/x.wasm", "target/x.wasm", "b/node_modules/x.wasm"]
    {
        scratch.write(&format!("bots/{path}"), &bot);
    }
    scratch.write("bots/._a.wasm", "litter");
    scratch.write("bots/README.md", "notes");
    scratch.write("bots/hunt.wasm", builtin("snark", "halver"));
    scratch.write("bots/a.zip", zip(&[("p/target/wasm32-wasip1/release/p.wasm", bot)]));
    scratch.run("tournament bots --seed 1 --matches 2 --out bots/run").exits(0);
    let ran = scratch.run("grade bots --matches 2 --json").exits(0);
    let ran = ran.says("1 bot is for another game");
    assert_eq!(column(&ran, "name"), ["a", "a.zip", "team-a/bot"]);
    scratch.run("grade bots --matches 2 --seed practice").says("public seed");
    assert!(!scratch.run("grade bots --matches 2 --seed s").stderr.contains("public"));
}

#[test]
fn the_first_file_that_can_play_is_taken_and_an_example_last() {
    let scratch = Scratch::new();
    scratch.write("c/a_101_5001_bot.wasm", tank("tracker", 1));
    scratch.write("c/a_101_5002_bot-1.wasm", "broken");
    scratch.write("c/b_102_5003_mine.wasm", tank("sitter", 2));
    scratch.write("c/b_102_5004_hunter.wasm", builtin("tank", "hunter"));
    scratch.write("c/c_103_5005_bot.wasm", builtin("snark", "halver"));
    let ran = scratch.run(&format!("grade c {QUICK} --json")).says("and not a_101_5002_bot-1.wasm");
    let files = ["a_101_5001_bot.wasm", "b_102_5003_mine.wasm", "c_103_5005_bot.wasm"];
    assert_eq!(column(&ran, "file"), files);
    assert_eq!(column(&ran, "reason")[2], "it plays snark, not tank");
}

#[test]
fn each_appeal_command_gives_its_row() {
    let scratch = Scratch::new();
    let inner = zip(&[("deep.zip", zip(&[("bot.wasm", tank("spinner", 1))]))]);
    let files = [
        ("it's $(me)_1_assignsubmission_file/p.zip", inner),
        ("=cmd_2_assignsubmission_file/bot.wasm", tank("random", 2)),
        ("-x_3_assignsubmission_file/bot.wasm", builtin("snark", "halver")),
    ];
    scratch.write("my class.zip", zip(&files));
    let class =
        scratch.run(&format!("grade 'my class.zip' {QUICK} --max-ticks 400 --csv g.csv --json"));
    let mut table = csv::Reader::from_path(scratch.path("g.csv")).unwrap();
    let records: Vec<_> = table.records().map(Result::unwrap).collect();
    assert_eq!(records.len(), 3);
    for (record, row) in records.iter().zip(rows(&class)) {
        assert!(record.iter().all(|cell| !cell.starts_with(['=', '+', '-', '@'])), "{record:?}");
        let appeal = commands(&record[record.len() - 1])[0];
        assert_eq!(rows(&scratch.run(&format!("{appeal} --json")).exits(1)), [row]);
    }
}

#[test]
fn copies_are_flagged_and_keep_their_grades() {
    let scratch = Scratch::new();
    let starter = tank_core::bots::starter_wasm(tank_games::Game::Tank);
    scratch.write("c/a.wasm", builtin("tank", "tracker"));
    scratch.write("c/b.wasm", builtin("tank", "tracker"));
    scratch.write("c/rebuilt.wasm", [starter, &[0, 2, 1, b'n']].concat());
    scratch.write("c/own.wasm", crate::support::tank("(call $move (i32.const 2))"));
    let ran = scratch.run(&format!("grade c {QUICK} --json")).exits(0);
    let expected = serde_json::json!([
        {"names": ["a", "b"], "reason": "identical files"},
        {"names": ["rebuilt"], "reason": "plays exactly like the starter"},
        {"names": ["a", "b"], "reason": "the unchanged example tracker"},
    ]);
    let said = |flag: &Value| serde_json::json!({"names": flag["names"], "reason": flag["reason"]});
    assert_eq!(
        Value::from_iter(ran.json()["flags"].as_array().unwrap().iter().map(said)),
        expected
    );
    assert_eq!(column(&ran, "points")[..2], ["100.0", "100.0"]);
}
