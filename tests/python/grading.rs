//! Scripts in a class: which file counts, handing in, and Gradescope.

use serde_json::Value;
use tank_core::bots::{builtin_wasm, starter_wasm};
use tank_games::Game;

use super::{CHASE, needs_python};
use crate::support::{Ran, Scratch, repo, starter_script, zip_of};

const QUICK: &str = "--seed secret --matches 20 --json";
const IDLE: &str = "import tank\ndef maneuver(): pass\n";
const TEST: &str = "import unittest\nimport tank\nimport bot\n";
const HELPER: &str = "print('no game here')\n";

fn wasm(name: &str) -> &'static [u8] {
    builtin_wasm(Game::Tank, name).unwrap()
}

/// `name file status`, for each row.
fn rows(ran: &Ran) -> Vec<String> {
    let row =
        |row: &Value| ["name", "file", "status"].map(|key| row[key].as_str().unwrap()).join(" ");
    ran.json()["grades"].as_array().unwrap().iter().map(row).collect()
}

#[test]
fn a_folder_mixes_scripts_and_modules() {
    needs_python!();
    let scratch = Scratch::new();
    for (name, bytes) in [
        ("a.py", CHASE.as_bytes()),
        ("b.wasm", wasm("hunter")),
        ("both.py", CHASE.as_bytes()),
        ("both.wasm", wasm("sitter")),
        ("broken.py", b"import tank\nif"),
        ("damaged.py", CHASE.as_bytes()),
        ("damaged.wasm", b"\0asm"),
        ("grade_all.py", HELPER.as_bytes()),
        ("mailed.py.txt", CHASE.as_bytes()),
        ("starter.py", starter_script(Game::Tank).as_bytes()),
    ] {
        scratch.write(&format!("class/{name}"), bytes);
    }
    let ran = scratch.run(&format!("grade class {QUICK}")).exits(0);
    let expected = [
        "a a.py passed",
        "b b.wasm passed",
        "both both.py passed",
        "broken broken.py refused",
        "damaged damaged.py passed",
        "mailed.py.txt mailed.py.txt not_graded",
        "starter starter.py failed",
    ];
    assert_eq!(rows(&ran), expected);
    ran.says("took both.py, and not both.wasm")
        .says("the unchanged starter")
        .says("must end in .py");
}

#[test]
fn a_course_download_gives_each_student_their_script() {
    needs_python!();
    let scratch = Scratch::new();
    let project = |script| {
        let mut files = vec![
            ("p/bot.toml".to_owned(), "version = 1\nname = 'p'\nlanguage = 'python'"),
            ("p/bot.py".into(), script),
            ("p/old.py".into(), CHASE),
            ("p/test_bot.py".into(), TEST),
        ];
        files.extend((0..300).map(|n| (format!("p/venv/lib/site-packages/m{n}.py"), IDLE)));
        zip_of(&files)
    };
    for (name, bytes) in [
        ("s_1001_5001_bot.py", IDLE.into()),
        ("s_1001_5002_bot-1.py", CHASE.into()),
        ("s_1002_5003_project.zip", project(IDLE)),
        ("s_1003_5004_test_bot.py", TEST.into()),
        ("s_1003_5005_tank.py", CHASE.into()),
        ("s_1004_5006_bot.py", HELPER.into()),
        ("s_1005_5007_one.py", CHASE.into()),
        ("s_1005_5008_other.py", IDLE.into()),
        ("s_1006_5009_bot.py", CHASE.into()),
        ("s_1006_5010_bot.wasm", wasm("sitter").to_vec()),
        ("s_1007_5011_bot.py.txt", CHASE.into()),
    ] {
        scratch.write(&format!("canvas/{name}"), bytes);
    }
    let ran = scratch.run(&format!("grade canvas {QUICK}"));
    let expected = [
        "s_1001 s_1001_5002_bot-1.py passed",
        "s_1002 s_1002_5003_project.zip/p/bot.py failed",
        "s_1003 s_1003_5005_tank.py passed",
        "s_1004 s_1004_5006_bot.py refused",
        "s_1005 s_1005_5008_other.py undecided",
        "s_1006 s_1006_5009_bot.py passed",
        "s_1007 s_1007_5011_bot.py.txt not_graded",
    ];
    assert_eq!(rows(&ran), expected);
    ran.says("bot.py imports no game");
}

#[test]
fn a_students_own_folder_has_one_grade() {
    needs_python!();
    let scratch = Scratch::new();
    scratch.write("canvas.csv", std::fs::read(repo("tests/fixtures/course/canvas.csv")).unwrap());
    scratch.write("class/1001/hunter.wasm", wasm("hunter"));
    scratch.write("class/1001/sketch.py", IDLE);
    scratch.write("class/1002/bot.py", CHASE);
    scratch.write("class/1002/test_bot.py", TEST);
    let ran = scratch
        .run(&format!(
            "grade class --gradebook canvas.csv --column 'Tank lab' --csv filled.csv {QUICK}"
        ))
        .exits(0);
    assert_eq!(rows(&ran), ["1001/hunter 1001/sketch.py failed", "1002/bot 1002/bot.py passed"]);
}

#[test]
fn a_helper_a_test_a_starter_or_an_earlier_attempt_does_not_displace_a_script() {
    needs_python!();
    const TOOL: &[u8] = b"import tank\nif __name__ == '__main__':\n    print(1)\n";
    const CONSTANTS: &[u8] = b"import tank\nSPEED = 1\n";
    let scratch = Scratch::new();
    for (student, day, file, bytes) in [
        (1, 1, "bot.py", CHASE.as_bytes()),
        (1, 2, "aid.py", CONSTANTS),
        (2, 1, "aid.py", CONSTANTS),
        (2, 1, "a_test.py", TEST.as_bytes()),
        (2, 1, "bot.py", b"import tank\ndef maneuver(: pass"),
        (3, 1, "bot.py", CHASE.as_bytes()),
        (3, 1, "bot.wasm", starter_wasm(Game::Tank)),
        (4, 1, "bot.wasm", wasm("sitter")),
        (4, 2, "bot.py", CHASE.as_bytes()),
        (5, 1, "bot.py", CHASE.as_bytes()),
        (5, 2, "test_aim.py", TOOL),
        (6, 1, "bot.py", CHASE.as_bytes()),
        (6, 2, "tool.py", TOOL),
        (7, 1, "bot.py", IDLE.as_bytes()),
        (7, 2, "bot.toml", b"version = 2\nname = 'p'\nlanguage = 'python'"),
        (7, 2, "bot.py", starter_script(Game::Tank).as_bytes()),
        (7, 2, "mine.py", CHASE.as_bytes()),
    ] {
        scratch.write(&format!("c/Lab_s{student}_attempt_2026-03-0{day}-09-00-00_{file}"), bytes);
    }
    let rows = rows(&scratch.run(&format!("grade c {QUICK}")));
    let ends = Vec::from_iter(rows.iter().map(|row| row.split_once("-00_").unwrap().1));
    assert_eq!(ends[..4], ["bot.py passed", "bot.py refused", "bot.py passed", "bot.py passed"]);
    assert_eq!(ends[4..], ["bot.py passed", "bot.py undecided", "bot.py undecided"]);
}

#[test]
fn loose_scripts_are_judged_as_in_a_zip_with_or_without_teams() {
    needs_python!();
    let scratch = Scratch::new();
    scratch.write("canvas.csv", std::fs::read(repo("tests/fixtures/course/canvas.csv")).unwrap());
    scratch.write("teams.csv", "team,member\nred,1002");
    scratch.write("class/1001/bot.toml", "version = 2\nname = 'p'\nlanguage = 'python'");
    scratch.write("class/1001/bot.py", starter_script(Game::Tank));
    let as_loop =
        CHASE.replace("def maneuver", "def step") + "\nwhile True:\n    step()\n    tank.wait()\n";
    scratch.write("class/1001/attempt.py", as_loop);
    scratch.write("class/1002.py", CHASE);
    scratch.write("class/1003.py", HELPER);
    for teams in ["", "--teams teams.csv"] {
        let book = "--gradebook canvas.csv --column 'Tank lab' --csv filled.csv";
        let ran = scratch.run(&format!("grade class {book} {teams} {QUICK}")).exits(0);
        assert_eq!(rows(&ran)[0], "1001/bot 1001/bot.py undecided");
        ran.says("imports no game: 1003.py");
    }
}

#[test]
fn a_bot_that_imports_no_game_is_named_and_a_tool_is_not() {
    let scratch = Scratch::new();
    scratch.write("class/a.wasm", wasm("hunter"));
    scratch.write("class/forgot.py", "def maneuver():\n    pass\n");
    scratch.write("class/tool.py", "print(1)\n");
    scratch.run(&format!("grade class {QUICK}")).exits(0).says("imports no game: forgot.py;");
}

#[test]
fn without_python_a_script_is_not_graded_and_all_else_plays() {
    let scratch = Scratch::new();
    scratch.write("class/a.py", CHASE);
    scratch.write("class/b.wasm", wasm("hunter"));
    scratch.write("class/c.wasm", wasm("kiter"));
    scratch.write("not-python.wasm", wasm("kiter"));
    let run = |args: &str, runtime: &str| {
        Ran::of(
            scratch.command(&shlex::split(args).unwrap()).env("HARNESS_PYTHON_RUNTIME", runtime),
        )
    };
    run("match class/a.py", "").exits(2).says("this harness has no Python; run install.sh");
    run("match class/a.py", "not-python.wasm").exits(2).says("the Python runtime is damaged");
    run("match class/a.py", "nowhere.wasm")
        .exits(2)
        .says("cannot read the Python runtime nowhere.wasm");
    let ran = run(&format!("grade class {QUICK}"), "");
    assert_eq!(rows(&ran)[..2], ["a a.py not_graded", "b b.wasm passed"]);
    assert_eq!(ran.json()["grades"][0]["points"], Value::Null);
    run("tournament class --out run --matches 2", "").exits(2).says("no standings were written");
    std::fs::create_dir(scratch.path("handin")).unwrap();
    run("submit class/a.py --to handin --name team-a", "").exits(2).says("was not submitted");
}

#[test]
fn too_little_memory_for_python_is_nobodys_zero() {
    needs_python!();
    let scratch = Scratch::new();
    scratch.write("bot.py", CHASE);
    scratch.write("small.toml", "version = 1\n[rules]\nmemory_mib = 8");
    scratch.run("grade bot.py --contest small.toml").exits(2).says("Python needs 32 MiB");
}

#[test]
fn the_last_submission_counts_whatever_its_language() {
    needs_python!();
    let scratch = Scratch::new();
    scratch.write("mine.py", CHASE);
    scratch.write("mine.wasm", wasm("sitter"));
    scratch.write("broken.py", "import tank\nif");
    std::fs::create_dir(scratch.path("handin")).unwrap();
    let submit = |file: &str| scratch.run(&format!("submit {file} --to handin --name team-a"));
    let counted = || rows(&scratch.run(&format!("grade handin {QUICK}")));
    submit("mine.wasm").exits(0);
    submit("mine.py").exits(0).says("team-a.0001.wasm");
    submit("broken.py").exits(1).says("line 2: SyntaxError").says("still in place");
    assert_eq!(counted(), ["team-a team-a.py passed"]);
    scratch.run("submit mine.wasm --to handin --name TEAM-A").exits(2).says("only in case");
    submit("mine.wasm").exits(0).says("team-a.0002.py");
    assert_eq!(counted(), ["team-a team-a.wasm failed"]);
    assert_eq!(scratch.read("handin/.submissions/team-a.0002.py"), CHASE);
    assert!(!scratch.path("handin/team-a.py").exists());
}

#[test]
#[ignore = "compiles Python"]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn the_autograder_compiles_python_when_it_is_built_and_not_for_a_student() {
    needs_python!();
    let scratch = Scratch::new();
    scratch.run("autograder --matches 40").exits(0);
    let file = std::fs::File::open(scratch.path("autograder.zip")).unwrap();
    zip::ZipArchive::new(file).unwrap().extract(scratch.path("source")).unwrap();
    let shell = |script: &str| {
        let mut shell = std::process::Command::new("/bin/sh");
        shell.args(["-c", script]).current_dir(scratch.path(""));
        Ran::of(shell.env_clear().env("PATH", "/usr/bin:/bin")).exits(0)
    };
    shell("cp source/run_autograder . && sh source/setup.sh").says("Compiling Python");
    scratch.write("submission/my bot.py", IDLE);
    assert!(!shell("./run_autograder").stderr.contains("Compiling Python"));
    assert!(scratch.read("results/results.json").contains("'my bot.py'"));
    scratch.write("submission/my bot.py", CHASE);
    shell("./run_autograder");
    let results: Value = serde_json::from_str(&scratch.read("results/results.json")).unwrap();
    assert_eq!(results["score"], 100.0);

    if crate::support::has_java(module_path!()) {
        std::fs::remove_file(scratch.path("submission/my bot.py")).unwrap();
        scratch.write("submission/Bot.java", crate::java::HANDOUT);
        assert!(!shell("./run_autograder").stderr.contains("Compiling"));
        let results = scratch.read("results/results.json");
        assert!(
            results.contains("Bot.java may play") && results.contains("of 40 matches"),
            "{results}"
        );
    }
}

#[test]
fn a_students_script_counts_and_not_the_example_beside_it() {
    needs_python!();
    let scratch = Scratch::new();
    for (name, example) in [("sitter.wasm", "sitter"), ("bot.wasm", "random")] {
        scratch.write(&format!("class/S_{}_assignsubmission_file/bot.py", name.len()), CHASE);
        scratch
            .write(&format!("class/S_{}_assignsubmission_file/{name}", name.len()), wasm(example));
    }
    let ran = scratch.run(&format!("grade class {QUICK}")).exits(0);
    let expected = [11, 8].map(|id| format!("S_{id} S_{id}_assignsubmission_file/bot.py passed"));
    assert_eq!(rows(&ran), expected);
}
