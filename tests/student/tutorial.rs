//! Follows the tutorial and its solution word for word, and holds them to their figures.

use tank_harness::project::Language;

use super::{Student, can_build};
use crate::support::{Ran, Scratch, repo};

/// Runs a page's commands and saves its programs. Gives the exit code of each `harness grade`.
fn follow(student: &Student, page: &str) -> Vec<i32> {
    let text = std::fs::read_to_string(repo(page)).unwrap().replace('\r', "");
    let parts: Vec<&str> = text.split("```").skip(1).collect();
    let mut grades = Vec::new();
    for part in parts.chunks(2) {
        let (block, prose) = (part[0], part[1]);
        match block.split_once('\n').unwrap() {
            ("rust", code) => student.edit(code),
            ("sh", commands) => {
                let verdicts = commands.lines().filter_map(|line| type_in(student, line, prose));
                grades.extend(verdicts);
            }
            (other, _) => panic!("{page} has a block of {other:?}"),
        }
    }
    grades
}

/// `prose` is what the page goes on to say.
fn type_in(student: &Student, line: &str, prose: &str) -> Option<i32> {
    let claim = |before: &str, after: char| {
        prose.split_once(before).unwrap().1.split(after).next().unwrap()
    };
    match line.split(' ').collect::<Vec<_>>()[..] {
        ["harness", "new", name] => drop(student.scratch.run(&format!("new {name}")).exits(0)),
        ["cd", folder] => assert_eq!(folder, student.folder),
        ["cp", from, to] => drop(std::fs::copy(student.path(from), student.path(to)).unwrap()),
        ["cargo", "test"] => student.passes_cargo_test(1),
        ["harness", "grade", "."] => {
            let ran = student.run("grade . --json");
            assert_eq!(ran.json()["grades"][0]["wins"].to_string(), claim(" wins ", ' '));
            return ran.code;
        }
        ["harness", command, ..] => {
            let mut harness = student.command(line.strip_prefix("harness ").unwrap());
            let ran =
                Ran::of(harness.env("BROWSER", "true").env("TMPDIR", student.scratch.path("")))
                    .exits(0);
            assert!(!ran.stderr.contains("--> src"), "the compiler warned:\n{}", ran.stderr);
            if command == "compare" {
                assert!(ran.stdout.starts_with(claim("It answers \"", '"')), "{}", ran.stdout);
            }
        }
        _ => panic!("this test cannot type {line:?}"),
    }
    None
}

#[test]
fn the_tutorial_stops_short_of_a_pass_and_its_solution_passes() {
    if can_build(Language::Rust, "the tutorial") {
        let student =
            Student { scratch: Scratch::new(), folder: "my-bot", language: Language::Rust };
        assert_eq!(follow(&student, "docs/students/tutorial.md"), [1, 1, 1]);
        assert!(student.scratch.path("handin/team-a.wasm").is_file());
        assert_eq!(follow(&student, "docs/instructors/solution.md"), [0]);
    }
}
