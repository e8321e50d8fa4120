//! A run remembers all that it was told, until it is told otherwise.

use serde_json::Value;

use super::{builtin, contents};
use crate::support::Scratch;

const TOLD: &str = "--contest lab.toml --teams teams.csv --overrides sheets/decided.csv --gradebook export.csv --qualify --matches 200";

/// Red's second file counts, 1003 is disqualified, 1004 does not qualify, and 1005 mailed a bot.
fn class() -> Scratch {
    let (scratch, own) =
        (Scratch::new(), |name, mark: u8| [builtin("tank", name), &[0, 2, 1, mark]].concat());
    let mut export = "Student,ID,SIS Login ID,Section,Tank lab (12)\n".to_owned();
    for (id, bot) in (1001..).zip(["sitter", "hunter", "kiter", "spinner", "sitter"]) {
        scratch.write(&format!("class/private{id}_{id}_5{id}_bot.wasm"), own(bot, b'a'));
        export += &format!("Private {id},{id},s{id},1,\n");
    }
    scratch.write("export.csv", export);
    scratch.write("mailed.wasm", own("champion", b'm'));
    scratch.write("teams.csv", "team,member\nprivate-red,s1001\nprivate-red,s1002");
    scratch.write("sheets/decided.csv", "student,file,reason\ns1005,../mailed.wasm,by mail");
    scratch.write("lab.toml", "disqualified = ['private1003_1003']\nmatches = 4\n[grading]\ntank_matches = 40\n[rules.tank]\nmax_ticks = 1500");
    scratch
}

fn play(scratch: &Scratch, flags: &str) -> Value {
    scratch.run(&format!("tournament class --out run --json {flags}")).exits(0).json()
}

fn ranked(played: &Value) -> usize {
    played["standings"].as_array().unwrap().len()
}

#[test]
fn a_forgotten_flag_changes_nothing() {
    let scratch = class();
    assert_eq!(ranked(&play(&scratch, &format!("{TOLD} --seed 1"))), 2);
    let before = contents(&scratch.path("run"));
    for file in ["teams.csv", "sheets/decided.csv", "export.csv", "mailed.wasm"] {
        std::fs::remove_file(scratch.path(file)).unwrap();
    }
    for flags in ["", "--contest run/rules.toml", "--contest lab.toml --matches 200"] {
        play(&scratch, flags);
        assert!(contents(&scratch.path("run")) == before, "{flags}");
    }
    scratch
        .run("tournament class --out run --contest lab.toml")
        .exits(2)
        .says("asks for less")
        .says("--matches");

    scratch.run("grade class --run run").exits(2).says("--contest");
    let graded = scratch.run("grade class --run run --contest lab.toml --json").exits(0).json();
    let credits = graded["grades"]
        .as_array()
        .unwrap()
        .iter()
        .map(|row| row["extra_credit"].as_f64().unwrap());
    assert_eq!(Vec::from_iter(credits), [6.0, 0.0, 0.0, 10.0]);
}

#[test]
fn it_can_be_told_otherwise() {
    let scratch = class();
    play(&scratch, &format!("{TOLD} --seed 1"));
    scratch.write("open.toml", "qualify = false");
    scratch.run("tournament class --out run --contest open.toml").exits(2).says("--no-qualify");
    assert_eq!([play(&scratch, "--no-qualify"), play(&scratch, "")].each_ref().map(ranked), [3, 3]);
    scratch.write("pardon.toml", "disqualified = []");
    assert_eq!(
        [play(&scratch, "--contest pardon.toml"), play(&scratch, "")].each_ref().map(ranked),
        [4, 4]
    );
}

#[test]
fn the_site_of_a_course_download_has_no_names_unless_they_are_asked_for() {
    let scratch = class();
    let has_names = |run: &str, command: &str| {
        scratch.run(&format!("{command} --out {run}")).exits(0);
        scratch.read(&format!("{run}/site/index.html")).contains("private1002")
    };
    let play = "tournament class --seed 1 --matches 2";
    let shown = ["", "--real-names", "", "--pseudonyms", ""]
        .map(|flag| has_names("run", &format!("{play} {flag}")));
    assert_eq!(shown, [false, true, true, false, false]);
    for shard in [1, 2] {
        scratch.run(&format!("{play} --shard {shard}/2 --out {shard}")).exits(0);
    }
    let shown =
        ["", "--real-names", ""].map(|flag| has_names("merged", &format!("merge 1 2 {flag}")));
    assert_eq!(shown, [false, true, true]);
}

#[test]
fn a_run_of_an_earlier_release_keeps_out_whom_it_disqualified() {
    let scratch = Scratch::of_fixture("run-1");
    let run = tank_core::tournament::Kept::of_run(&scratch.path("")).unwrap();
    assert!(serde_json::to_string(&run).unwrap().contains("\"disqualified\":[\"team-d\"]"));
    let stored =
        tank_core::tournament::Kept::of_run(&crate::support::repo("tests/fixtures/kept-v1"))
            .unwrap();
    assert!(stored.qualifies() && stored.hides_names());
}

#[test]
fn short_finals_never_undo_an_order_that_the_round_robin_settled() {
    let scratch = Scratch::new();
    for (mark, bot) in (b'a'..).zip(["champion", "random", "random", "sitter"]) {
        scratch.write(
            &format!("class/{}.wasm", mark as char),
            [builtin("tank", bot), &[0, 2, 1, mark]].concat(),
        );
    }
    let ranks = |flags: &str| {
        Vec::from_iter(
            play(&scratch, flags)["standings"]
                .as_array()
                .unwrap()
                .iter()
                .map(|row| row["rank"].as_u64().unwrap()),
        )
    };
    assert_eq!(ranks("--seed 1 --matches 200 --finals 4 --finals-matches 2"), [1, 2, 2, 4]);
}
