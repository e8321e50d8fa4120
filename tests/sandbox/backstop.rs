//! A compile that fails is the host's failure, for that bot alone.

use std::process::Command;

use tank_arena::{Arena, LoadError, Options};

use super::misbehaving;
use crate::support::{HARNESS, Ran, Scratch, tank};
use crate::tank::rules;

fn arena_with(compiler: impl Into<std::path::PathBuf>) -> Arena {
    let options = Options { jobs: 2, compiler: Some(compiler.into()), ..Options::default() };
    Arena::new(&tank_arena::Sandbox::new(options).unwrap(), rules(1)).unwrap()
}

#[test]
fn a_compile_that_dies_leaves_that_entry_not_graded() {
    assert!(matches!(arena_with("false").load("bot", tank("")), Err(LoadError::NotGraded(_))));
}

#[test]
fn a_compile_ends_when_its_processor_time_is_used_up() {
    let scratch = Scratch::new();
    // The real compiler, with one second in place of the 30 that it must have been given. A shell
    // writes it, since a file that this process had open for writing may not be run just yet.
    let script = format!(r#"#!/bin/sh\n[ "$4" = 30 ] && exec "{HARNESS}" "$1" "$2" "$3" 1 "$5"\n"#);
    let mut write = Command::new("sh");
    write.args(["-c", r#"printf %b "$0" > hasty && chmod +x hasty"#, &script]);
    Ran::of(write.current_dir(scratch.path(""))).exits(0);

    // Within every bound on the shape of code, and half a minute's work for the compiler.
    let nest =
        format!("{} (call $fire) {}", "loop ".repeat(60), "(br_if 0 (call $id)) end ".repeat(60));
    let functions = format!("(func {})", nest.repeat(16)).repeat(300);
    let slow = crate::support::tank_module(&format!(r#"(func (export "maneuver")) {functions}"#));

    let arena = arena_with(scratch.path("hasty"));
    let Err(LoadError::NotGraded(why)) = arena.load("slow", slow) else { panic!("it was loaded") };
    assert!(why.contains("seconds of processor time"), "{why}");
    assert!(arena.load("quick", tank("")).is_ok());
}

#[test]
#[cfg(target_os = "linux")]
fn bots_still_compile_once_the_harness_is_deleted_or_replaced() {
    let scratch = Scratch::new();
    scratch.write("bot.wasm", tank(""));
    let play = "match bot.wasm bot.wasm --seed 7 --json";
    let expected = scratch.run(play).exits(0).stdout;
    for change in ["rm copy", "cp /bin/false new && mv new copy"] {
        // It is started from an open file, so the change is sure to come before any compile.
        let script = format!(r#"cp "$0" copy && exec 3<copy && {change} && exec /dev/fd/3 {play}"#);
        let mut shell = Command::new("sh");
        shell.args(["-c", &script, HARNESS]).env("HARNESS_CACHE_DIR", "");
        assert_eq!(Ran::of(shell.current_dir(scratch.path(""))).exits(0).stdout, expected);
    }
}

#[test]
#[cfg(target_os = "linux")]
fn the_compilers_memory_cap_ends_it() {
    use std::io::Write;
    use std::process::Stdio;
    let (_, greedy, _) =
        misbehaving::slow_to_compile().into_iter().find(|bot| bot.0 == "live-locals").unwrap();
    let compiles = |wasm: &[u8]| {
        let mut worker = Command::new(HARNESS);
        worker
            .args([tank_arena::COMPILE_ARGUMENT, "64", "64", "600", "0"])
            .env("RUST_BACKTRACE", "0");
        let mut child = worker
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(wasm).unwrap();
        child.wait().unwrap().success()
    };
    assert!(compiles(&tank("")));
    assert!(!compiles(&greedy));
}
