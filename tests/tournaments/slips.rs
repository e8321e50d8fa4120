//! A forgotten flag, a wrong folder or an odd name never changes a contest unseen.

use serde_json::{Value, json};

use super::{builtin, class, contents};
use crate::support::Scratch;

fn column(run: &Value, list: &str, key: &str) -> Value {
    run[list].as_array().unwrap().iter().map(|row| row[key].clone()).collect()
}

#[test]
fn going_on_without_the_contest_file_loses_nothing() {
    let scratch = class();
    scratch.write("class/late.wasm", builtin("tank", "tracker"));
    let contest = "entries = 'class'\nmatches = 2\nqualify = true\ndisqualified = ['hunter']\n[grading]\ntank_matches = 2\ntank_win_percent = 0";
    scratch.write("contest.toml", contest);
    scratch.run("tournament contest.toml --out run").exits(0);
    assert!(!scratch.run("tournament contest.toml --out run").exits(0).stderr.contains("warning"));
    let before = contents(&scratch.path("run"));
    scratch.run("tournament class --qualify --out run").exits(0);
    scratch.run("tournament class --out run").exits(0);
    assert_eq!(contents(&scratch.path("run")), before);
    std::fs::remove_file(scratch.path("class/late.wasm")).unwrap();
    let ran = scratch.run("tournament class --out run").exits(0);
    ran.says("no longer in the run: late.").says("Disqualified: hunter");
}

#[test]
fn grades_may_lie_in_a_run_folder_but_replace_none_of_its_files() {
    let scratch = class();
    scratch.run("tournament class --matches 2 --out run --pseudonyms").exits(0);
    let grade = |file: &str| scratch.run(&format!("grade class --matches 2 --csv run/{file}"));
    let before = contents(&scratch.path("run"));
    for file in before.keys().filter(|file| !file.starts_with('.')) {
        grade(file).exits(2).says("in a run folder");
    }
    assert_eq!(contents(&scratch.path("run")), before);
    grade("grades.csv").exits(0);
    grade("grades.csv").exits(0);
}

#[test]
fn a_file_of_another_kind_is_not_replaced() {
    let scratch = Scratch::new();
    scratch.run("match hunter --out saved.json").exits(0);
    for (command, file) in [
        ("match hunter --out", "src/lib.rs"),
        ("match hunter --out", "export.csv"),
        ("replay saved.json --out", "src/main.c"),
        ("replay saved.json --html", "package.json"),
        ("grade hunter --csv", "README.md"),
        ("grade hunter --gradescope", "export.csv"),
    ] {
        scratch.write(file, "mine");
        let ran = scratch.run(&format!("{command} {file}")).exits(2).says("would be lost");
        assert_eq!([ran.stdout, scratch.read(file)], ["", "mine"]);
    }
    for file in ["saved.json", "match.replay", "match.replay"] {
        scratch.run(&format!("match kiter --out {file}")).exits(0);
    }
}

#[test]
fn a_run_is_not_overwritten_by_other_bots_or_a_replay() {
    let scratch = class();
    scratch.run("tournament class --matches 2 --out run").exits(0);
    let before = contents(&scratch.path("run"));
    for name in ["sitter", "spinner"] {
        scratch.write(&format!("other/{name}.wasm"), builtin("tank", name));
    }
    scratch.run("tournament other --out run").exits(2).says("other bots altogether");
    for flag in ["--out run/run.json", "--html run/results.bin"] {
        scratch
            .run(&format!("replay run hunter kiter --match 0 {flag}"))
            .exits(2)
            .says("in a run folder");
    }
    assert_eq!(contents(&scratch.path("run")), before);
}

#[test]
fn submitted_teams_keep_names_that_look_like_canvas_uploads() {
    let scratch = class();
    std::fs::create_dir(scratch.path("teams")).unwrap();
    for (bot, team) in [("kiter", "cs_101_21_a"), ("random", "cs_101_22_b")] {
        scratch.run(&format!("submit class/{bot}.wasm --to teams --name {team}")).exits(0);
    }
    let run = scratch.run("tournament teams --seed 1 --matches 10 --json").exits(0).json();
    assert_eq!(column(&run, "standings", "name"), json!(["cs_101_21_a", "cs_101_22_b"]));
}

#[test]
fn a_bot_without_an_extension_is_listed() {
    let scratch = class();
    scratch.write("class/a.out", builtin("tank", "sitter"));
    scratch.write("class/team-a/bot", builtin("tank", "sitter"));
    scratch.write("class/team-a/Makefile", "all:");
    let ran = scratch.run("tournament class --matches 2").exits(2).says("for 2 entries");
    ran.says("(a.out): not graded: its name must end in .wasm").says("(team-a/bot): not graded");
}

#[test]
fn a_bot_that_a_browser_renamed_is_listed() {
    let scratch = class();
    for name in ["a.wasm.txt", "b.wasm (1)", "hunter.wasm.map"] {
        scratch.write(&format!("class/{name}"), builtin("tank", "sitter"));
    }
    let ran = scratch.run("tournament class --matches 2").exits(2).says("for 2 entries");
    ran.says("(a.wasm.txt): not graded").says("(b.wasm (1)): not graded");
}
