//! Follows the tutorial and its solution word for word, and holds them to their figures.

use tank_harness::project::Language;

use super::{Student, can_build};
use crate::support::{Ran, Scratch, repo};

const SOLUTION: &str = "docs/instructors/solution.md";

/// Runs a page's commands and saves its programs. Gives the exit code of each `harness grade`.
/// If the page has the `section`, that is all that is followed.
fn follow(student: &Student, page: &str, section: &str) -> Vec<i32> {
    let text = std::fs::read_to_string(repo(page)).unwrap().replace('\r', "");
    let own_section = text.split_once(&format!("\n## {section}\n"));
    let text = own_section.map_or(&*text, |(_, rest)| rest.split("\n## ").next().unwrap());
    let parts: Vec<&str> = text.split("```").skip(1).collect();
    let mut grades = Vec::new();
    for part in parts.chunks(2) {
        let (block, prose) = (part[0], part[1]);
        match block.split_once('\n').unwrap() {
            ("rust" | "python" | "java", code) => student.edit(code),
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
        ["harness", "new", ..] => drop(student.scratch.run(&line["harness ".len()..]).exits(0)),
        ["cd", folder] => assert_eq!(folder, student.folder),
        ["mkdir", folder] => std::fs::create_dir(student.path(folder)).unwrap(),
        ["cp", from, to] => drop(std::fs::copy(student.path(from), student.path(to)).unwrap()),
        ["cargo", "test"] => student.passes_cargo_test(1),
        ["harness", "grade", bot] => {
            let ran = student.run(&format!("grade {bot} --json"));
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
fn each_tutorial_stops_short_of_a_pass_and_its_solution_passes() {
    for (language, page, handed_in) in [
        (Language::Python, "docs/students/tutorial.md", "handin/team-a.py"),
        (Language::Java, "docs/students/tutorial-java.md", "handin/team-a.java"),
        (Language::Rust, "docs/students/tutorial-rust.md", "handin/team-a.wasm"),
    ] {
        if can_build(language, page) {
            let student = Student { scratch: Scratch::new(), folder: "my-bot", language };
            let section = format!("In {}", language.title());
            assert_eq!(follow(&student, page, &section), [1, 1, 1]);
            assert!(student.scratch.path(handed_in).is_file());
            assert_eq!(follow(&student, SOLUTION, &section), [0]);
        }
    }
}

#[test]
fn the_second_tutorial_is_true_and_its_solution_does_better() {
    let (page, language) = ("docs/students/tutorial-beacons.md", Language::Python);
    if can_build(language, page) {
        let student = Student { scratch: Scratch::new(), folder: "collector", language };
        for page in [page, SOLUTION] {
            follow(&student, page, "The second tutorial");
        }
        // The tutorial promises that the search fits in a tick's fuel.
        let check = student.run("check bot.py --json").exits(0).json();
        let trial = &check["checks"][0]["trials"][0];
        assert_eq!(trial["match"]["ending"], "points");
        assert_eq!(trial["fuel"]["overruns"], 0);
    }
}

#[test]
fn the_tutorials_of_the_puzzles_are_true() {
    for (game, folder, grades) in [("snark", "hunter", &[1][..]), ("atlas", "traveller", &[])] {
        let (page, language) = (format!("docs/students/tutorial-{game}.md"), Language::Python);
        if can_build(language, &page) {
            assert_eq!(
                follow(&Student { scratch: Scratch::new(), folder, language }, &page, ""),
                grades
            );
        }
    }
}

#[test]
fn the_readmes_first_bot_plays_and_does_not_pass() {
    if can_build(Language::Python, "the README's bot") {
        let (scratch, readme) = (Scratch::new(), include_str!("../../README.md"));
        scratch.write(
            "bot.py",
            readme.split("```python").nth(1).unwrap().split("```").next().unwrap(),
        );
        assert!(!scratch.run("grade bot.py").exits(1).stdout.contains("fault"));
    }
}
