//! Modules as real compilers emit them, with no SDK.

use std::process::Command;

use tank_games::Replay;

use crate::support::{Ran, Scratch, has, has_rust_target, has_wasi_libc, repo, runs};
use crate::tank::{alone, frames};

/// Runs the command in the fixtures' folder, with `OUT` for the module, and plays that for 200 ticks.
fn build_and_play(program: &str, arguments: &str) -> Replay {
    let scratch = Scratch::new();
    let out = scratch.path("bot.wasm");
    let mut command = Command::new(program);
    command.args(arguments.split(' ').map(|word| word.replace("OUT", out.to_str().unwrap())));
    command
        .envs([("GOOS", "wasip1"), ("GOARCH", "wasm")])
        .env("ZIG_LOCAL_CACHE_DIR", scratch.path("zig"));
    Ran::of(command.current_dir(repo("tests/fixtures/toolchains"))).exits(0);
    alone(std::fs::read(out).unwrap(), 200)
}

#[track_caller]
fn assert_logs(replay: &Replay, expected: &[&str]) {
    for start in expected {
        assert!(
            replay.log.iter().any(|line| line.text.starts_with(start)),
            "no {start:?} in {:?}",
            replay.log
        );
    }
}

#[track_caller]
fn assert_spins_to_the_end(replay: &Replay) {
    assert_eq!((&replay.outcome.faults, replay.outcome.ticks), (&vec![], 200));
    let turns = frames(replay)
        .windows(2)
        .filter(|pair| pair[0].tanks[0].gun != pair[1].tanks[0].gun)
        .count();
    assert!(turns > 150, "it turned in {turns} ticks");
}

fn rust(target: &str, source: &str) -> Vec<Replay> {
    if !has(has_rust_target(target), target, "a Rust bot without the SDK") {
        return Vec::new();
    }
    let build = |profile| {
        build_and_play(
            "rustc",
            &format!(
                "{source} --edition 2024 --crate-type cdylib --target {target} -Dwarnings {profile} -o OUT"
            ),
        )
    };
    ["-g", "-O"].map(build).into()
}

#[test]
fn rust_without_wasi_plays_and_its_trap_has_a_backtrace() {
    for replay in rust("wasm32-unknown-unknown", "plain.rs") {
        let fault = &replay.outcome.faults[0];
        assert_eq!((fault.tick, frames(&replay)[8].tanks[0].gun), (9, 106));
        assert!(fault.backtrace.contains(&"plain::turn_for".into()), "{fault:?}");
    }
}

#[test]
fn rust_with_wasi_plays() {
    for replay in rust("wasm32-wasip1", "wasi.rs") {
        assert_logs(&replay, &["slept 60 ms", "order [", "files false"]);
        assert_spins_to_the_end(&replay);
    }
}

fn has_clang() -> bool {
    has(
        runs("clang", &["--version"]) && runs("wasm-ld", &["--version"]),
        "clang or lld",
        "a C bot without the SDK",
    )
}

#[test]
fn c_without_a_library_plays() {
    if has_clang() {
        let replay = build_and_play(
            "clang",
            "bare.c --target=wasm32 -Wall -Wextra -Werror -nostdlib -Wl,--no-entry -o OUT",
        );
        assert_logs(&replay, &["hello"]);
        assert_spins_to_the_end(&replay);
    }
}

#[test]
fn c_with_wasi_libc_plays() {
    if has_clang() && has_wasi_libc("a C bot with the C library") {
        let replay = build_and_play(
            "clang",
            "libc.c --target=wasm32-wasi --sysroot=/usr -Wall -Wextra -Werror -mexec-model=reactor -o OUT",
        );
        assert_logs(&replay, &["slept 60 ms", "angle 0.050", "files false"]);
        assert_spins_to_the_end(&replay);
    }
}

#[test]
fn assemblyscript_plays() {
    let asc = repo("tests/toolchains/node_modules/.bin/asc");
    if has(asc.exists(), "asc", "an AssemblyScript bot without the SDK") {
        let replay = build_and_play(asc.to_str().unwrap(), "bot.ts -o OUT");
        assert_logs(&replay, &["héllo", "numbers 1.5 2", "after 60 ms, drew 0."]);
        let fault = &replay.outcome.faults[0];
        assert_eq!(
            (fault.tick, fault.message.as_str()),
            (9, "aborted at bot.ts:14:3: nine is too many")
        );
    }
}

#[test]
fn zig_plays() {
    if has(runs("zig", &["version"]), "zig", "a Zig bot") {
        let replay = build_and_play(
            "zig",
            "build-exe bot.zig -target wasm32-wasi -mexec-model=reactor -fno-entry -rdynamic -femit-bin=OUT",
        );
        assert_logs(&replay, &["hello at 1"]);
        assert_spins_to_the_end(&replay);
    }
}

#[test]
fn go_plays() {
    if has(runs("go", &["version"]), "go", "a Go bot") {
        let replay = build_and_play("go", "build -C go -buildvcs=false -buildmode=c-shared -o OUT");
        assert_logs(&replay, &["slept 60 ms", "drew "]);
        assert_spins_to_the_end(&replay);
    }
}
