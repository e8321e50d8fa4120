//! Stopping, going on and extending, and the folders that must be left alone.

use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

use tank_core::tournament::Folder;

use super::{builtin, class, class_of, contents};
use crate::support::{Scratch, tank};

/// Only so that a broken harness fails the test instead of hanging it.
const PATIENCE: Duration = Duration::from_secs(300);

/// The roster is the first. Each is four bytes of length, its content, and eight of checksum.
fn whole_blocks(journal: &[u8]) -> usize {
    fn after_block<'a>(blocks: &&'a [u8]) -> Option<&'a [u8]> {
        let (length, rest) = blocks.split_first_chunk()?;
        rest.get(u32::from_le_bytes(*length) as usize + 8..)
    }
    let blocks = journal.strip_prefix(b"tank-harness-results 1\n");
    std::iter::successors(blocks, after_block).skip(1).count()
}

/// Kills a tournament once its journal of this number holds results.
fn kill_while_playing(scratch: &Scratch, command: &str, journal: u32) {
    let mut command = scratch.command(&shlex::split(command).unwrap());
    let mut child: Child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let (path, began) = (scratch.path(&format!("run/unfinished/{journal:06}.bin")), Instant::now());
    // The file grows during a write, and a kill just then rightly loses that block.
    let has_results = || std::fs::read(&path).is_ok_and(|journal| whole_blocks(&journal) > 1);
    while !has_results() && child.try_wait().unwrap().is_none() && began.elapsed() < PATIENCE {
        std::thread::sleep(Duration::from_millis(10));
    }
    let ended = child.try_wait().unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(ended, None, "it ended before the kill");
    assert!(has_results(), "it saved nothing while it played");
}

#[test]
fn a_killed_run_ends_with_the_bytes_of_an_unbroken_one() {
    // One job plays the pairings in order of name, and the first match of `stuck` would take hours.
    // So each run saves the pairings before that one, and cannot end before it is killed.
    let scratch = class_of("tank", &["hunter", "kiter"]);
    let stuck = tank("(loop $ever (br $ever))");
    scratch.write("class/stuck.wasm", &stuck);
    let rules = "--matches 400 --fuel 1000000000000 --json";
    let command = format!("tournament class {rules} --jobs 1");
    kill_while_playing(&scratch, &format!("{command} --out run"), 1);
    scratch.run("replay run hunter kiter --match 0").exits(2).says("not finished");
    scratch.write("class/random.wasm", builtin("tank", "random"));
    kill_while_playing(&scratch, &format!("{command} --out run"), 2);
    for copy in ["class/stuck".into(), format!("run/bots/{}", tank_arena::sha256_hex(&stuck))] {
        std::fs::remove_file(scratch.path(&format!("{copy}.wasm"))).unwrap();
    }

    // As if the second kill had come in mid-write.
    let journal = std::fs::read(scratch.path("run/unfinished/000002.bin")).unwrap();
    scratch.write("run/unfinished/000002.bin", &journal[..journal.len() - 3]);
    scratch.write("run/.partial-abc", "half of the standings");
    let resumed = scratch.run(&format!("{command} --out run")).exits(0).says("played already");

    let seed = resumed.json()["seed"].clone();
    let unbroken = scratch.run(&format!("tournament class {rules} --seed {seed} --out whole"));
    assert_eq!(resumed.stdout, unbroken.exits(0).stdout);
    assert_eq!(contents(&scratch.path("run")), contents(&scratch.path("whole")));
}

#[test]
fn whatever_file_is_lost_or_damaged_is_made_again() {
    let scratch = class();
    let command = "tournament class --seed 7 --matches 4 --out run";
    scratch.run(command).exits(0);
    let whole = contents(&scratch.path("run"));
    let results = std::fs::read(scratch.path("run/results.bin")).unwrap();
    let mut flipped = results.clone();
    flipped[results.len() - 12] ^= 1;
    for damaged in [&results[..0], &results[..100], &results[..results.len() - 1], &flipped] {
        scratch.write("run/results.bin", damaged);
        scratch.run("replay run hunter kiter --match 0").exits(2).says("damaged");
        scratch.run(command).exits(0);
        assert_eq!(contents(&scratch.path("run")), whole);
    }
    for file in whole.keys().filter(|&file| file != "run.json" && file != "results.bin") {
        std::fs::remove_file(scratch.path(&format!("run/{file}"))).unwrap();
    }
    scratch.run(command).exits(0).says("0 to go");
    assert_eq!(contents(&scratch.path("run")), whole);
}

#[test]
fn a_new_or_changed_bot_plays_only_its_own_pairings() {
    let scratch = class();
    let fresh = |out: &str| {
        scratch.run(&format!("tournament class --seed 7 --matches 10 --json --out {out}"))
    };
    let again = || scratch.run("tournament class --json --out run").exits(0);
    fresh("run").exits(0);

    scratch.write("class/a-late.wasm", builtin("tank", "spinner"));
    again().says("30 matches are played already; 30 to go");
    let with_late = fresh("late").exits(0);
    assert_eq!(contents(&scratch.path("run")), contents(&scratch.path("late")));

    scratch.write("class/kiter.wasm", builtin("tank", "tracker"));
    assert_eq!(
        again().says("30 matches are played already; 30 to go").stdout,
        fresh("changed").stdout
    );

    // The first version's results were kept.
    scratch.write("class/kiter.wasm", builtin("tank", "kiter"));
    assert_eq!(again().says("60 matches are played already; 0 to go").stdout, with_late.stdout);
}

#[test]
fn forgetting_the_pseudonyms_publishes_no_name() {
    let scratch = class();
    scratch.run("tournament class --matches 2 --out run --pseudonyms").exits(0);
    let site = scratch.read("run/site/index.html");
    scratch.run("tournament class --out run").exits(0);
    assert!(scratch.read("run/site/index.html") == site);
    scratch.run("tournament class --out run --real-names").exits(0);
    assert!(scratch.read("run/site/index.html") != site);
}

#[test]
fn a_run_keeps_its_game() {
    let scratch = class_of("snark", &["halver"]);
    scratch.run("tournament class --out run").exits(0);
    scratch.write("class/stray.wasm", builtin("tank", "hunter"));
    scratch.run("tournament class --out run").exits(0).says("1 bot plays another game than snark");
}

#[test]
fn more_matches_add_to_those_played() {
    let scratch = class();
    let play = |matches, out| {
        scratch
            .run(&format!("tournament class --seed 7 --json --matches {matches} --out {out}"))
            .exits(0)
    };
    let few = play(4, "run");
    assert_eq!(
        play(10, "run").says("12 matches are played already; 18 to go").stdout,
        play(10, "fresh").stdout
    );
    assert_eq!(play(4, "run").says("; 0 to go").stdout, few.stdout);
    play(10, "run").says("; 0 to go");
}

#[test]
fn other_conditions_are_refused_and_change_nothing() {
    let scratch = class();
    scratch.write("class/halver.wasm", builtin("snark", "halver"));
    scratch.run("tournament class --seed 7 --matches 2 --out run").exits(0);
    let before = contents(&scratch.path("run"));
    for (flags, message) in [
        ("--seed 8", r#"seed "7", not "8""#),
        ("--max-ticks 500", "max_ticks 2000, not 500"),
        ("--game snark", r#"game "tank", not "snark""#),
        ("--seed 7 --shard 1/2", "a whole tournament, not shard 1/2"),
    ] {
        scratch.run(&format!("tournament class --out run {flags}")).exits(2).says(message);
    }
    scratch.run("tournament run").exits(2).says("is a run folder");
    let held = Folder::claim(&scratch.path("run")).unwrap();
    scratch.run("tournament class --out run").exits(2).says("another harness process");
    drop(held);
    assert_eq!(contents(&scratch.path("run")), before);
}

#[test]
fn an_out_that_holds_something_else_is_left_alone() {
    let scratch = class();
    scratch.write("thesis/run.json", r#"{"mine": true}"#);
    let before = contents(&scratch.path(""));
    for (out, message) in
        [("thesis", "such as run.json"), ("class", "other files"), ("thesis/run.json", "is a file")]
    {
        scratch.run(&format!("tournament class --out {out}")).exits(2).says(message);
    }
    assert_eq!(contents(&scratch.path("")), before);
}

#[test]
#[cfg(unix)]
fn a_full_disk_loses_nothing() {
    use crate::support::{HARNESS, Ran};

    let scratch = Scratch::new();
    scratch.write("class/a.wasm", tank("unreachable"));
    scratch.write("class/b.wasm", tank(""));
    let command = "tournament class --seed 7 --matches 2 --out run";
    let before = scratch.run(command).exits(0).stdout;

    // No file may grow past 4 KiB, so the journal is the first to fail.
    let limited = format!("trap '' XFSZ; ulimit -f 4; exec \"$0\" {command}")
        .replace("--matches 2", "--matches 4000");
    let mut shell = std::process::Command::new("bash");
    shell
        .args(["-c", &limited, HARNESS])
        .current_dir(scratch.path(""))
        .env("HARNESS_CACHE_DIR", "");
    Ran::of(&mut shell).exits(2).says("make room on the disk");
    scratch.run("replay run a b --match 1").exits(0);

    let resumed = scratch.run("tournament class --out run").exits(0);
    assert_ne!(resumed.stdout, before);
    scratch.run("tournament class --seed 7 --matches 4000 --out whole").exits(0);
    assert_eq!(contents(&scratch.path("run")), contents(&scratch.path("whole")));
}
