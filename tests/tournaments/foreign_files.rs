//! Results of another seed or other rules never count, however they came into the folder.

use super::{class, column, contents, sample};
use crate::support::Scratch;

const RESUME: &str = "tournament class --contest run/rules.toml --out run";

fn copy(scratch: &Scratch, from: &str, to: &str) {
    scratch.write(to, std::fs::read(scratch.path(from)).unwrap());
}

fn edit(scratch: &Scratch, file: &str, from: &str, to: &str) {
    assert!(scratch.read(file).contains(from), "{file} has no {from}");
    scratch.write(file, scratch.read(file).replace(from, to));
}

#[track_caller]
fn is_refused(scratch: &Scratch, commands: &[&str], cause: &str) {
    let before = contents(&scratch.path(""));
    for command in commands {
        scratch.run(command).exits(2).says("is from another run").says(cause).says("undo that");
    }
    assert_eq!(contents(&scratch.path("")), before);
}

#[test]
fn another_runs_results_are_refused_wherever_they_lie() {
    let scratch = class();
    let play = |flags: &str| scratch.run(&format!("tournament class --matches 4 {flags}")).exits(0);
    play("--seed 7 --out run");
    copy(&scratch, "run/results.bin", "own.bin");
    play("--seed 8 --out seed");
    play("--seed 7 --fuel 99999 --out rules");
    scratch.write("stuck.toml", "[rules.tank]\nstuck_ticks = 50");
    play("--seed 7 --contest stuck.toml --out added");
    let commands =
        [RESUME, "replay run hunter kiter --match 0", "grade class --run run --csv g.csv"];
    for (other, cause) in [
        ("seed", r#"seed "8", not "7""#),
        ("rules", "fuel 99999, not 100000"),
        ("added", "stuck_ticks 50, not unset"),
    ] {
        for place in ["run/results.bin", "run/unfinished/000001.bin", "run/retired/old.bin"] {
            copy(&scratch, &format!("{other}/results.bin"), place);
            is_refused(&scratch, &commands, cause);
            std::fs::remove_file(scratch.path(place)).unwrap();
            copy(&scratch, "own.bin", "run/results.bin");
        }
    }
    copy(
        &scratch,
        crate::support::repo("tests/fixtures/run-1/results.bin").to_str().unwrap(),
        "run/results.bin",
    );
    is_refused(&scratch, &commands, "run format 1");

    copy(&scratch, "own.bin", "run/results.bin");
    edit(&scratch, "run/run.json", r#""seed": "7""#, r#""seed": "9""#);
    is_refused(&scratch, &commands, r#"seed "7", not "9""#);
}

#[test]
fn another_runs_verdicts_and_shards_are_refused() {
    let scratch = class();
    scratch.write("c.toml", "entries = 'class'\nmatches = 4\nqualify = true\n[grading]\ntank_matches = 4\ntank_win_percent = 0");
    for flags in ["7 --shard 1/2 --out s1", "7 --shard 2/2 --out s2", "8 --shard 2/2 --out other"] {
        scratch.run(&format!("tournament c.toml --seed {flags}")).exits(0);
    }
    let files = contents(&scratch.path("other"));
    let verdict = files.keys().find(|file| file.starts_with("qualifying/")).unwrap();
    let commands = ["merge s1 s2 --out run", "tournament c.toml --seed 7 --shard 2/2 --out s2"];
    for file in [verdict, "results.bin"] {
        copy(&scratch, &format!("other/{file}"), &format!("s2/{file}"));
        is_refused(&scratch, &commands, r#"seed "8", not "7""#);
        std::fs::remove_file(scratch.path(&format!("s2/{file}"))).unwrap();
        scratch.run(commands[1]).exits(0);
    }
    scratch.run(commands[0]).exits(0);
}

#[test]
fn runs_of_every_format_resume_with_nothing_to_play() {
    for name in ["run-1", "run-1-qualified", "run-2", "run-3", "run-3-finals"] {
        let scratch = sample(name);
        let standings = scratch.read("run/standings.csv");
        // The samples are too short to settle a prize.
        scratch.write("lab.toml", scratch.read("run/rules.toml") + "[rubric]\nextra_credit = []\n");
        let ran = scratch
            .run("grade class --seed secret --matches 2 --run run --contest lab.toml --json");
        assert!(
            column(&ran.exits(0).json()["grades"], "rank").as_array().unwrap().contains(&1.into())
        );
        scratch.run(RESUME).exits(0).says("; 0 to go");
        assert_eq!(scratch.read("run/standings.csv"), standings, "{name}");
    }
}

#[test]
fn results_of_format_1_are_played_again_to_tell_whose_they_are() {
    let commands =
        ["replay run team-a team-b --match 0", "grade class --run run --csv g.csv", RESUME];
    let scratch = sample("run-1");
    edit(&scratch, "run/run.json", r#""seed": "sample""#, r#""seed": "other""#);
    is_refused(&scratch, &commands, "does not end as it says");

    let scratch = sample("run-1");
    edit(&scratch, "run/run.json", r#""max_ticks": 500"#, r#""max_ticks": 501"#);
    is_refused(&scratch, &commands[..2], "does not end as it says");

    // The results that retire are not vouched for, so they are checked when they come back.
    let scratch = sample("run-1");
    scratch.run(&format!("{RESUME} --matches 2")).exits(0);
    std::fs::remove_file(scratch.path("run/results.bin")).unwrap();
    edit(&scratch, "run/run.json", r#""seed": "sample""#, r#""seed": "other""#);
    is_refused(&scratch, &[RESUME], "retired");
}

#[test]
fn a_verdict_of_format_1_is_played_again() {
    let scratch = sample("run-1-qualified");
    let files = contents(&scratch.path("run"));
    for file in files.keys().filter(|file| file.starts_with("qualifying/")) {
        scratch.write(&format!("run/{file}"), r#"{"passed":true,"wins":999,"wins_needed":1}"#);
    }
    scratch.run(RESUME).exits(2).says("is from another run: played again, the qualifying of");
    assert_eq!(contents(&scratch.path("run"))["standings.json"], files["standings.json"]);
}
