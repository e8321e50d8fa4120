//! Downloads and files in the forms that schools and students give them.

use super::defaults::{CANVAS, canvas};
use super::*;

const SCRIPT: &str = include_str!("../python/bots/chase.py");

#[test]
fn gradescopes_export_has_one_entry_for_each_submission_with_its_people() {
    let metadata = "---\nsubmission_11:\n  :submitters:\n  - :name: Student A\n    :sid: '1001'\n    :email: sa@example.org\n  - :name: Renamed\n    :sid: 1002\n    :email: sb@example.org\n  \
        :created_at: 2026-03-01 09:00:00.000000000 Z\n  :history:\n  - :number: 1\n    :submitters:\n    - :name: Student D\n\
        submission_12:\n  :submitters:\n  - :name: Student C\n    :sid:\n    :email: sc@example.org\n  :score: 0.0\n";
    let files = [
        ("assignment_7_export/submission_metadata.yml", metadata.into()),
        ("assignment_7_export/submission_11/a.wasm", worth(100)),
        ("assignment_7_export/submission_11/copy/b.wasm", worth(100)),
        ("assignment_7_export/submission_12/bot.wasm", worth(20)),
    ];
    let graded = Graded::run(Graded::folder(&files, CANVAS), "--column 12");
    let played = graded.scratch.run("tournament download.zip --matches 2 --json").exits(0).json();
    assert_eq!(
        [0, 1, 2].map(|row| played["standings"][row]["name"].is_string()),
        [true, true, false]
    );
    graded.fills(&["100", "100", "20", ""]).says("Student A & Renamed_11");
    Graded::run(Graded::folder(&files[..3], CANVAS), "--column 12")
        .refuses("lacks the folder submission_12");
}

#[test]
fn brightspace_gives_each_students_latest_attempt_in_each_known_form() {
    let export = "OrgDefinedId,Username,Last Name,First Name,Tank lab Points Grade <Numeric MaxPoints:10>,End-of-Line Indicator\n#900001,#s1,One,Student,,#\n#900002,#s2,Two,Student,,#\n";
    for [earlier, later, other] in [
        [
            "11-55 - Student One- Mar 1, 2026 900 AM - bot.wasm",
            "11-55 - Student One- Mar 2, 2026 1015 PM - bot.wasm",
            "12-55 - Student Two- Mar 1, 2026 930 AM - bot.wasm",
        ],
        [
            "11-55 - One Student 900001 - Mar 1, 2026 900 AM/bot.wasm",
            "11-55 - One Student 900001 - Mar 1, 2026 100 PM/bot.wasm",
            "12-55 - Two Student 900002 - Mar 1, 2026 930 AM/bot.wasm",
        ],
        [
            "11-55 - Student One - 13 September 2025 1010 AM/bot.wasm",
            "11-55 - Student One - 13 September 2025 310 PM/bot.wasm",
            "12-55 - Student Two - 2 October 2025 930 AM/bot.wasm",
        ],
    ] {
        Graded::of(&[(earlier, worth(20)), (later, worth(100)), (other, worth(20))], export)
            .fills(&["10", "2"]);
    }
}

#[test]
fn blackboards_column_needs_no_word_for_its_display() {
    let file = |login: &str, points| {
        (format!("Lab_{login}_attempt_2026-03-01-09-00-00_bot.wasm"), worth(points))
    };
    let export = "Last Name,First Name,Username,Tank lab [Total Pts: 10] |1234\nOne,Student,s1,\nTwo,Student,s2,\n";
    Graded::of(&[file("s1", 100), file("s2", 20)], export).fills(&["10", "2"]);
}

#[test]
fn a_script_under_another_name_is_never_a_zero() {
    let notebook = serde_json::json!({ "cells": [{ "source": Vec::from_iter(SCRIPT.split_inclusive('\n')) }] });
    for (name, text, advice) in [
        ("bot.txt", SCRIPT, "rename it"),
        ("mybot", SCRIPT, "rename it"),
        ("bot.pyw", SCRIPT, "rename it"),
        ("bot.wasm", SCRIPT, "rename it to end in .py"),
        ("lab.ipynb", &notebook.to_string(), "is a notebook"),
    ] {
        let files =
            [canvas(&[worth(20)]), vec![(format!("bstudent_1002_51002_{name}"), text.into())]]
                .concat();
        let ran = Graded::run(Graded::folder(&files, CANVAS), "--column 12")
            .fills(&["20", "", "", ""])
            .says(advice);
        assert!(!ran.stdout.contains("harness build"), "{}", ran.stdout);
    }
    let scratch = Scratch::new();
    scratch.write("bot.txt", SCRIPT);
    scratch.run("grade bot.txt").exits(2).says("rename it to end in .py");
}

#[test]
fn an_invisible_character_in_an_import_is_named_with_its_line() {
    crate::python::needs_python!();
    let scratch = Scratch::new();
    for (text, number) in [
        ("\n\u{200b}import tank", "U+200B"),
        ("\nimport\u{a0}tank", "U+00A0"),
        ("\nimport ta\u{ad}nk", "U+00AD"),
    ] {
        scratch.write("class/astudent_1001_5001_bot.py", text);
        scratch.run("grade class --matches 2").exits(0).says("line 2").says(number);
    }
}

#[test]
fn a_list_of_names_and_addresses_gives_teams_of_one() {
    let list = "Name,Email\nStudent A,sa@example.org\nStudent B,sb@example.org\n";
    let file = tank_core::sheet::SheetFile::uploaded("list", list.into());
    let listed = tank_core::import::roster::read(&file, &[], &()).unwrap();
    let rows = listed
        .iter()
        .map(|row| (row.person.name.as_str(), row.person.address().unwrap(), row.team.is_none()));
    assert_eq!(
        Vec::from_iter(rows),
        [("Student A", "sa@example.org", true), ("Student B", "sb@example.org", true)]
    );
    let scratch = Graded::folder(&canvas(&[worth(100), worth(20)]), CANVAS);
    scratch.write("list.csv", list);
    Graded::run(scratch, "--column 12 --teams list.csv").fills(&["100", "20", "", ""]);
}

#[test]
fn honest_work_is_not_flagged_for_an_example_or_for_the_courses_starter() {
    crate::python::needs_python!();
    let flags = |scratch: &Scratch, more: &str| {
        scratch.run(&format!("grade class --matches 2 --json {more}")).exits(0).json()["flags"]
            .as_array()
            .unwrap()
            .len()
    };
    let scratch = Scratch::new();
    scratch.write("class/a.py", "import tank\ndef maneuver():\n    tank.move(tank.position().direction_to(tank.enemy_position()))\n    tank.rotateTurret(tank.RIGHT)\n    tank.fire()\n");
    assert_eq!(flags(&scratch, ""), 0);

    let given = include_str!("../python/bots/rich.py").replace("def maneuver", "def given");
    for (name, body) in [
        ("starter", "pass"),
        ("class/a", "tank.move(1)"),
        ("class/b", "tank.rotateTurret(tank.tick() // 9 % 2)"),
    ] {
        scratch.write(&format!("{name}.py"), format!("{given}\ndef maneuver():\n    {body}\n"));
    }
    scratch.write("lab.toml", "starter = 'starter.py'");
    assert_ne!(flags(&scratch, ""), 0);
    assert_eq!(
        ["--starter starter.py", "--contest lab.toml"].map(|more| flags(&scratch, more)),
        [0, 0]
    );
}
