//! A bot whose source is several files.

use super::{CHASE, needs_python};
use crate::support::Scratch;

const MAIN: &str = "import tank\nfrom brain.chase import maneuver\n";

/// A bot that passes, whose logic lies in a package beside it.
fn write_bot(scratch: &Scratch, folder: &str) {
    scratch.write(&format!("{folder}/bot.py"), MAIN);
    scratch.write(&format!("{folder}/brain/__init__.py"), "");
    scratch.write(&format!("{folder}/brain/chase.py"), CHASE);
}

#[test]
fn it_is_graded_alone_in_a_class_and_after_it_is_handed_in() {
    needs_python!();
    let scratch = Scratch::new();
    write_bot(&scratch, "mine");
    write_bot(&scratch, "class/S_71_assignsubmission_file");
    scratch.write("mine/notes.py", "print('never imported')");
    std::fs::create_dir(scratch.path("shared")).unwrap();
    scratch.run("submit mine/bot.py --to shared --name red").exits(0);
    assert!(!scratch.read("shared/red.py").contains("never imported"));
    let grades = ["mine/bot.py", "class", "shared"].map(|bots| {
        let graded =
            scratch.run(&format!("grade {bots} --seed s --matches 20 --json")).exits(0).json();
        let [row] = &graded["grades"].as_array().unwrap()[..] else { panic!("{graded}") };
        (row["points"].as_f64().unwrap(), row["sha256"].clone())
    });
    assert_eq!(grades, [0; 3].map(|_| (100.0, grades[0].1.clone())));
}

#[test]
fn an_error_has_the_file_and_the_line_as_fields() {
    needs_python!();
    let scratch = Scratch::new();
    scratch.write("bot.py", "import tank\nimport helper\n\ndef maneuver():\n    helper.aim()\n");
    scratch.write("helper.py", "# Aiming.\ndef aim():\n    return 1 / 0\n");
    scratch.run("match bot.py sitter --out replay.json").says("\"helper.py\", line 3");
    let replay: serde_json::Value = serde_json::from_str(&scratch.read("replay.json")).unwrap();
    assert_eq!(replay["bots"][0]["language"], "python");
    let fault = &replay["outcome"]["faults"][0];
    assert_eq!(
        (fault["file"].as_str(), fault["line"].as_u64()),
        (Some("helper.py"), Some(3)),
        "{replay}"
    );
}

#[test]
fn one_student_cannot_import_anothers_file_from_a_shared_folder() {
    needs_python!();
    let scratch = Scratch::new();
    scratch.write("class/strong.py", CHASE);
    scratch.write("class/thief.py", "import tank\nfrom strong import maneuver\n");
    let graded = scratch.run("grade class --seed s --matches 20 --json").exits(0).json();
    assert_eq!([0, 1].map(|row| graded["grades"][row]["passed"] == true), [true, false]);
}

#[test]
fn a_stored_bot_of_several_files_still_plays() {
    needs_python!();
    let scratch = Scratch::of_fixture("several-files-v1");
    scratch.run("grade red.py --seed s --matches 20").exits(0).says("PASS");
}

#[test]
fn too_many_files_are_refused() {
    needs_python!();
    let scratch = Scratch::new();
    let imports = (0..64).map(|number| {
        scratch.write(&format!("part{number}.py"), "");
        format!("import part{number}\n")
    });
    scratch.write("bot.py", format!("import tank\n{}", String::from_iter(imports)));
    scratch.run("check bot.py").exits(1).says("a bot may have 64 files");
}

#[test]
fn the_entry_point_may_come_from_another_file() {
    needs_python!();
    let scratch = Scratch::new();
    let mains = [
        "from brain import *",
        "from brain import maneuver as maneuver",
        "import brain\nmaneuver = brain.maneuver",
    ];
    for (id, main) in mains.into_iter().enumerate() {
        scratch.write(&format!("class/S_{id}_assignsubmission_file/bot.py"), main);
        scratch.write(&format!("class/S_{id}_assignsubmission_file/brain.py"), CHASE);
    }
    let graded = scratch.run("grade class --seed s --matches 20 --json").exits(0).json();
    for id in 0..mains.len() {
        let row = &graded["grades"][id];
        assert!(row["passed"] == true && row["needs_decision"].is_null(), "{row}");
        assert!(row["file"].as_str().unwrap().ends_with("bot.py"), "{row}");
    }
}

#[test]
fn a_traceback_names_the_real_files_even_beside_a_helper_called_bot() {
    needs_python!();
    let scratch = Scratch::new();
    for helper in ["aim", "bot"] {
        let main = format!("import tank, {helper}\ndef maneuver():\n    {helper}.aim()\n");
        scratch.write("mine.py", main);
        scratch.write(&format!("{helper}.py"), "def aim():\n    1 / 0\n");
        for command in ["match", "check"] {
            scratch
                .run(&format!("{command} mine.py"))
                .says("\"mine.py\", line 3, in maneuver")
                .says(&format!("{helper}.aim()"))
                .says(&format!("\"{helper}.py\", line 2, in aim"));
        }
    }
}

#[test]
fn a_helper_can_import_the_main_file() {
    needs_python!();
    let scratch = Scratch::new();
    scratch.write("bot.py", "import tank, aim\nSPEED = 7\ndef maneuver():\n    aim.aim()\n");
    scratch.write("aim.py", "import bot\ndef aim():\n    print('speed', bot.SPEED)\n");
    scratch.run("match bot.py --max-ticks 1").exits(0).says("speed 7");
}

#[test]
fn gradescope_grades_it_from_its_files_or_from_a_zip() {
    needs_python!();
    let scratch = Scratch::new();
    write_bot(&scratch, "loose");
    let files = [("mine/bot.py", MAIN), ("mine/brain/chase.py", CHASE)];
    scratch.write("zipped/mine.zip", crate::support::zip_of(&files));
    for submission in ["loose", "zipped"] {
        let grade = format!("grade {submission} --seed s --matches 20 --gradescope results.json");
        scratch.run(&grade).exits(0);
        let results: serde_json::Value =
            serde_json::from_str(&scratch.read("results.json")).unwrap();
        assert_eq!(results["score"], 100.0, "{results}");
    }
}
