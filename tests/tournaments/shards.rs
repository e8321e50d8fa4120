//! Shards, and merging them.

use super::{builtin, class, class_of, contents};

#[test]
fn merged_shards_are_the_bytes_of_one_run() {
    let fields =
        [("tank", ["hunter", "kiter", "sitter"]), ("snark", ["guesser", "halver", "stepper"])];
    for (game, names) in fields {
        let scratch = class_of(game, &names);
        scratch.write("class/notes.wasm", "not wasm");
        let grading =
            "[grading]\ntank_matches = 20\ntank_win_percent = 50\nsnark_kill_percent = 50";
        scratch.write(
            "contest.toml",
            format!("entries = 'class'\nseed = 7\nmatches = 12\nqualify = true\n{grading}"),
        );
        let whole = scratch.run("tournament contest.toml --out whole --json").exits(0);
        for index in 1..=3 {
            let shard = scratch
                .run(&format!("tournament contest.toml --shard {index}/3 --out s{index} --json"));
            let share = shard.exits(0).json()["matches"].as_f64().unwrap()
                / whole.json()["matches"].as_f64().unwrap();
            assert!((0.3..0.36).contains(&share), "{share}");
        }
        std::fs::remove_dir_all(scratch.path("class")).unwrap();
        for _ in 0..2 {
            assert_eq!(
                scratch.run("merge s3 s1 s2 --out run --json").exits(0).stdout,
                whole.stdout
            );
            assert_eq!(contents(&scratch.path("run")), contents(&scratch.path("whole")));
        }
    }
}

#[test]
fn shards_take_a_late_entry_and_may_be_empty() {
    let scratch = class_of("tank", &["hunter", "kiter"]);
    let play = |flags: &str| {
        scratch.run(&format!("tournament class --seed 7 --matches 2 --json {flags}")).exits(0)
    };
    let play_shards = || [1, 2].map(|index| play(&format!("--shard {index}/2 --out s{index}")));
    play_shards();
    assert_eq!(scratch.run("merge s1 s2 --out run --json").exits(0).stdout, play("").stdout);

    scratch.write("class/a-late.wasm", builtin("tank", "random"));
    assert!(play_shards().iter().any(|ran| ran.stderr.contains("2 matches are played already")));
    assert_eq!(scratch.run("merge s1 s2 --out run --json").exits(0).stdout, play("").stdout);
}

#[test]
fn merge_names_what_is_wrong_and_writes_nothing() {
    let scratch = class();
    let play = |flags: &str| scratch.run(&format!("tournament class --matches 4 {flags}")).exits(0);
    play("--seed 7 --shard 1/3 --out s1");
    play("--seed 7 --shard 2/3 --out s2");
    play("--seed 7 --shard 2/3 --out s2-again");
    play("--seed 7 --shard 3/3 --out unfinished");
    std::fs::remove_file(scratch.path("unfinished/results.bin")).unwrap();
    play("--seed 8 --shard 3/3 --out other-seed");
    play("--seed 7 --shard 3/4 --out other-count");
    play("--seed 7 --shard 3/3 --fuel 5000 --out other-rules");
    play("--seed 7 --out whole");
    scratch.write("class/kiter.wasm", builtin("tank", "tracker"));
    play("--seed 7 --shard 3/3 --out other-bot");

    for (third, message) in [
        ("", "shard 3/3 is missing"),
        ("s2-again", "shard 2/3 is repeated, in s2-again and s2"),
        ("unfinished", "shard 3/3 in unfinished is unfinished"),
        ("other-seed", r#"other-seed is foreign: unlike s1, it has seed "8", not "7""#),
        ("other-count", "4 shards, not 3"),
        ("other-rules", "fuel 5000, not 100000"),
        ("other-bot", "another version of kiter"),
        ("whole", "whole is a whole tournament"),
        ("class", "class is not a run folder"),
    ] {
        scratch.run(&format!("merge {third} s1 s2 --out run")).exits(2).says(message);
    }
    assert!(!scratch.path("run").exists());
    scratch.run("replay s1 hunter kiter --match 0").exits(2).says("harness merge");
}

#[test]
fn shards_of_another_engine_merge_only_with_each_other() {
    let scratch = class();
    let play = |flags: &str| {
        scratch.run(&format!("tournament class --seed 7 --matches 4 --json {flags}")).exits(0)
    };
    let change_engine = |shard: &str| {
        let file = format!("{shard}/run.json");
        let engine = format!(r#""engine": {}"#, tank_games::ENGINE_VERSION);
        scratch.write(&file, scratch.read(&file).replace(&engine, r#""engine": 999"#));
    };
    play("--shard 1/2 --out s1");
    play("--shard 2/2 --out s2");
    change_engine("s2");
    scratch.run("merge s1 s2 --out run").exits(2).says("it has engine version 999");
    change_engine("s1");
    // The site would have to play matches again.
    let merged = scratch.run("merge s1 s2 --out run --json").exits(2).says("standings are saved");
    assert_eq!(merged.json()["standings"], play("").json()["standings"]);
    scratch.run("replay run hunter kiter --match 0").exits(2).says("engine version 999");
}

#[test]
fn a_shard_needs_a_seed_and_a_place_in_the_count() {
    let scratch = class();
    scratch.run("tournament class --shard 1/2").exits(2).says("needs a seed");
    for shard in ["0/2", "3/2"] {
        scratch
            .run(&format!("tournament class --seed 7 --shard {shard}"))
            .exits(2)
            .says("1/2 to 2/2");
    }
}
