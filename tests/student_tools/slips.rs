//! Slips at the command line and in a build, each of which is told its fix. And C++.

use std::process::Command;

use tank_harness::project::Language;

use super::{ASC_FOLDER, Student, can_build};
use crate::support::{Ran, Scratch, has, repo, runs, tank};

#[test]
fn a_missing_bot_inside_a_project_is_shown_the_dot() {
    let student = Student::new("tank", Language::Python);
    student.run("match --seed 'a b'").exits(2).says("harness match . --seed 'a b'");
    for command in ["grade", "check", "spar"] {
        student.run(command).exits(2).says(&format!("harness {command} ."));
    }
    assert!(!student.scratch.run("match").exits(2).says("<BOT>").stderr.contains("project"));
}

#[test]
fn a_projects_folder_is_graded_as_its_one_bot_and_never_built() {
    let scratch = Scratch::new();
    scratch.run("new mine --lang c").exits(0);
    scratch.run("grade mine").exits(2).says("cd mine && harness grade .");
    scratch.run("match mine").exits(2).says("`cd mine`");
    scratch.write("mine/mine.wasm", tank("(call $fire)"));
    let ran = scratch.run("grade mine --matches 10").exits(1).says("FAILED").says("never turned");
    assert!(!ran.stderr.contains("this class"), "{}", ran.stderr);
    assert_eq!(
        scratch.run("grade mine --matches 10 --json").exits(1).json()["grades"][0]["name"],
        "mine"
    );
}

#[test]
fn a_crate_that_wants_the_systems_random_numbers_is_pointed_to_the_sdk() {
    if !can_build(Language::Rust, "the hint for rand") {
        return;
    }
    let student = Student::new("tank", Language::Rust);
    // A stand-in, so that the test needs no network. The real one fails in the same way.
    student.write(
        "getrandom/Cargo.toml",
        "[package]\nname = 'getrandom'\nversion = '0.3.0'\nedition = '2021'",
    );
    student.write("getrandom/src/lib.rs", "compile_error!(\"this target is not supported\");");
    let manifest = std::fs::read_to_string(student.path("Cargo.toml")).unwrap();
    student.write(
        "Cargo.toml",
        manifest.replace("[dependencies]", "[dependencies]\ngetrandom.path = 'getrandom'"),
    );
    student.run("build").exits(2).says("cargo remove rand");

    student.write("getrandom/src/lib.rs", "");
    student.edit("a slip of the student's own");
    assert!(!student.run("build").exits(2).stderr.contains("cargo remove"));
}

/// What `check` says of a module that this command builds from the toolchains' fixtures.
fn checked(program: &str, arguments: &str) -> Ran {
    let scratch = Scratch::new();
    let mut command = Command::new(program);
    command.args(arguments.split(' ')).arg("-o").arg(scratch.path("bot.wasm"));
    command.envs([("GOOS", "wasip1"), ("GOARCH", "wasm")]);
    Ran::of(command.current_dir(repo("tests/fixtures/toolchains"))).exits(0);
    scratch.run("check bot.wasm --max-ticks 3").exits(0)
}

#[test]
fn a_module_that_needed_start_is_told_how_to_build() {
    if can_build(Language::Assemblyscript, "a module that needs _start") {
        let asc = repo(ASC_FOLDER).join("asc");
        checked(asc.to_str().unwrap(), "bot.ts --exportStart _start").says("without wasi-shim");
        assert_eq!(checked(asc.to_str().unwrap(), "bot.ts --exportStart _initialize").stderr, "");
    }
    if has(runs("go", &["version"]), "go", "a Go program") {
        checked("go", "build -C go -buildvcs=false").says("-buildmode=c-shared");
    }
}

#[test]
fn emscriptens_growing_memory_is_not_taken_for_a_browser_build() {
    let scratch = Scratch::new();
    let import = r#"(import "env" "emscripten_notify_memory_growth" (func (param i32)))"#;
    scratch.write(
        "bot.wasm",
        wat::parse_str(format!(r#"(module {import} (func (export "maneuver")))"#)).unwrap(),
    );
    let ran = scratch.run("check bot.wasm").exits(1).says("-sALLOW_MEMORY_GROWTH=0");
    assert!(!ran.stdout.contains("browser"));
}

#[test]
fn global_objects_are_built_once_or_check_says_why_not() {
    if !can_build(Language::Cpp, "C++") {
        return;
    }
    checked("clang++", "global.cpp --target=wasm32 -O2 -nostdlib -Wl,--no-entry")
        .says("again in every call");
    assert_eq!(
        checked(
            "clang++",
            "global.cpp --target=wasm32-wasi -O2 -fno-exceptions -mexec-model=reactor"
        )
        .stderr,
        ""
    );

    let student = Student::new("tank", Language::Cpp);
    student.write("src/twice.c", "int twice(int n) { return 2 * n; }");
    student.edit(
        r#"#include <iostream>
        #include <map>
        #include <memory>
        #include <queue>
        #include <string>
        #include <unordered_set>
        #include <vector>
        #include "tank.h"
        using namespace std;
        extern "C" int twice(int);
        struct Brain { map<string, int> calls; int home = xcord(); priority_queue<int> ticks; };
        auto brain = make_unique<Brain>();
        void maneuver() {
            brain->ticks.push(twice(tick()));
            cout << ++brain->calls["all"] << ' ' << brain->ticks.top() << ' ' << xcord() - brain->home << endl;
            move(brain->home < 250 ? 1 : 3);
            if (tick() == 3) vector<int>().at(1);
        }"#,
    );
    student.run("match . sitter --seed 1 --out match.json").exits(0).says("faulted at tick 3");
    let replay = student.run("replay match.json --json").json();
    let log = Vec::from_iter(
        replay["log"]
            .as_array()
            .unwrap()
            .iter()
            .map(|line| line["text"].as_str().unwrap().replace('-', "")),
    );
    assert_eq!(log[..3], ["1 2 0", "2 4 4", "3 6 8"]);
}
