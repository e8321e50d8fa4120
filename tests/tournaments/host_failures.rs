//! A bot that the host fails to load moves nobody's rank.

use std::io::{Cursor, Write};

use super::{builtin, class, class_of, contents};
use crate::support::Scratch;

/// Packs `class/` as `class.zip`, in which these entries were damaged on the way and cannot be read.
fn download(scratch: &Scratch, damaged: &[&str]) {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    let stored =
        zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    for file in contents(&scratch.path("class")).keys() {
        zip.start_file(file, stored).unwrap();
        zip.write_all(&std::fs::read(scratch.path("class").join(file)).unwrap()).unwrap();
    }
    let mut bytes = zip.finish().unwrap().into_inner();
    for name in damaged {
        let wasm = builtin("tank", name);
        let start = bytes.windows(wasm.len()).position(|window| window == wasm).unwrap();
        bytes[start + wasm.len() / 2] ^= 1;
    }
    scratch.write("class.zip", bytes);
}

#[test]
fn a_new_run_keeps_its_matches_and_has_no_standings_until_it_is_whole() {
    let scratch = class_of("tank", &["hunter", "kiter", "random", "tracker"]);
    download(&scratch, &["tracker"]);
    let command = "tournament class.zip --seed 7 --matches 4 --json --out";
    let ran = scratch.run(&format!("{command} run")).exits(2);
    let ran = ran.says("download it again").says("--out run").says(r#"disqualified = ["tracker"]"#);
    assert_eq!(ran.stdout, "");
    for file in ["standings.json", "standings.csv", "results.bin", "site"] {
        assert!(!scratch.path("run").join(file).exists(), "{file}");
    }
    download(&scratch, &[]);
    scratch.run(&format!("{command} run")).exits(0).says("12 matches are played already; 12 to go");
    scratch.run(&format!("{command} whole")).exits(0);
    assert_eq!(contents(&scratch.path("run")), contents(&scratch.path("whole")));
}

#[test]
fn a_finished_run_stays_as_it_was() {
    let scratch = class();
    let grading = "[grading]\ntank_matches = 2\ntank_win_percent = 0";
    scratch
        .write("c.toml", format!("entries = 'class.zip'\nmatches = 4\nqualify = true\n{grading}"));
    download(&scratch, &[]);
    scratch.run("tournament c.toml --out run").exits(0);
    let before = contents(&scratch.path("run"));
    for damaged in [&["hunter"][..], &["hunter", "kiter"]] {
        download(&scratch, damaged);
        let ran = scratch.run("tournament c.toml --out run").exits(2).says("failed to load");
        assert!(!ran.stderr.contains("no longer in the run"), "{}", ran.stderr);
        assert_eq!(contents(&scratch.path("run")), before);
    }

    download(&scratch, &["hunter"]);
    scratch.write("c.toml", format!("disqualified = ['hunter']\n{}", scratch.read("c.toml")));
    let run = scratch.run("tournament c.toml --out run --json").exits(0).json();
    assert_eq!(run["standings"].as_array().unwrap().len(), 2);
}

#[test]
fn shards_that_lack_a_bot_do_not_merge() {
    let scratch = class_of("tank", &["hunter", "kiter", "random", "tracker"]);
    download(&scratch, &["tracker"]);
    let play_shards = |code| {
        for index in 1..=2 {
            let flags = format!("--seed 7 --matches 4 --shard {index}/2 --out s{index}");
            scratch.run(&format!("tournament class.zip {flags}")).exits(code);
        }
    };
    play_shards(2);
    scratch.run("merge s1 s2 --out run").exits(2).says("unfinished");
    assert!(!scratch.path("run").exists());
    download(&scratch, &[]);
    play_shards(0);
    assert_eq!(scratch.run("merge s1 s2 --out run --json").exits(0).json()["matches"], 24);

    scratch.write("class/sitter.wasm", builtin("tank", "sitter"));
    download(&scratch, &["sitter"]);
    play_shards(2);
    scratch.run("merge s1 s2 --out run").exits(2).says("unfinished");
    download(&scratch, &[]);
    play_shards(0);
    assert_eq!(scratch.run("merge s1 s2 --out run --json").exits(0).json()["matches"], 40);
}

#[test]
fn a_class_in_which_no_bot_was_graded_writes_nothing() {
    let scratch = class_of("tank", &["hunter"]);
    download(&scratch, &["hunter"]);
    let command = "grade class.zip --seed secret --matches 2 --json --csv grades.csv";
    assert_eq!(scratch.run(command).exits(2).says("graded no bot").stdout, "");
    scratch.write("class/notes.wasm", "not a bot");
    download(&scratch, &["hunter"]);
    scratch.run(command).exits(2).says("graded no bot");
    assert!(!scratch.path("grades.csv").exists());
    scratch.write("class/kiter.wasm", builtin("tank", "kiter"));
    download(&scratch, &["hunter"]);
    scratch.run(command).exits(0).says("hunter has no points");
}

#[test]
#[cfg(unix)]
fn a_compiler_that_fails_is_the_hosts_failure() {
    use tank_core::tournament::{Destination, TournamentRequest, play};

    let scratch = class();
    let play_with = |compiler: &str| {
        let (compiler, cache) = (Some(compiler.into()), Some(scratch.path("cache")));
        let options = tank_arena::Options { jobs: 1, compiler, cache, ..crate::support::options() };
        let request = TournamentRequest {
            contest: Default::default(),
            out: Destination::Folder(scratch.path("run")),

            shard: None,
            kept: Default::default(),
            sandbox: tank_arena::Sandbox::new(options).unwrap(),
        };
        play(&crate::support::class_in(&scratch.path("class")), request, &())
            .map(|report| report.run.bots().len())
            .map_err(|error| error.kind)
    };
    let failed = Err(tank_core::error::ErrorKind::Host);
    assert_eq!(play_with("false"), failed);
    assert_eq!(play_with(crate::support::HARNESS), Ok(3));
    let before = contents(&scratch.path("run"));
    scratch.write("class/late.wasm", builtin("tank", "tracker"));
    assert_eq!(play_with("false"), failed);
    assert_eq!(contents(&scratch.path("run")), before);
    assert_eq!(play_with(crate::support::HARNESS), Ok(4));
}
