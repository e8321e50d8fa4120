//! A lab in Java.

use tank_games::Language;

use super::*;
use crate::java::HANDOUT;
use crate::support::repo;

#[test]
fn a_lab_in_java_has_its_workbench_lessons_and_debugger_and_takes_no_other_language() {
    let Some(lab) = Lab::with_java(GRADED) else { return };
    let red = &lab.enrol(TWO_TEAMS)[0];
    let upload = |name: &str, bytes: Vec<u8>| {
        lab.api(red, &format!("POST /submissions?filename={name}"), bytes)
    };
    upload("Hunter.java", HANDOUT.into()).is(201);
    lab.send(&lab.token, "GET /class/settings", "").is(200).says("Only Java");
    lab.teach("PUT /settings", json!({ "keys": { "rules.languages": "[\"java\"]" } })).is(200);
    upload("bot.wasm", tank("tracker", "own")).is(422).says("takes only Java");
    assert_eq!(lab.finished_ladder().to_string().matches("\"rank\":1").count(), 1);
    lab.page(red, "/workbench")
        .is(200)
        .says("extends Tank")
        .says("Java here")
        .says("angleDifference");

    let ran = lab.ask(red, "POST /runs", json!({ "code": HANDOUT, "opponent": "sitter" }));
    let steps =
        lab.ask(red, "POST /debug", json!({ "code": HANDOUT, "match": ran["match"], "tick": 1 }));
    assert_eq!(steps["totals"], json!({ "1": 4 }));
    let failed = lab.ask(
        red,
        "POST /runs",
        json!({ "code": HANDOUT.replace("fire", "fier"), "opponent": "sitter" }),
    );
    assert_eq!(failed["problem"]["line"], 5, "{failed}");

    let (reader, read) = (tank_core::languages::reader(Language::Java), |path| {
        std::fs::read_to_string(repo(path)).unwrap()
    });
    let page = read("docs/students/tutorial-java.md");
    assert!(reader.tutorial(Game::Tank, false) == page, "run scripts/copy-lessons.sh");
    let (pages, starter) =
        (page + &read("docs/instructors/solution.md"), reader.starter(Game::Tank, false));
    let broken = starter.replace("fire();", "move(1 / 0);");
    let programs = pages.split("```java\n").skip(1).filter_map(|rest| rest.split("```").next());
    let steps = Vec::from_iter([&*broken, starter].into_iter().chain(programs));
    assert_eq!(
        (steps.len(), tank_core::bots::example_script(Language::Java, "tutorial").as_deref()),
        (5, Some(steps[3]))
    );
    for (lesson, [before, own]) in (1..).zip(steps.array_windows()) {
        assert_eq!(
            [before, own].map(|code| lab.is_done(red, lesson, code)),
            [false, true],
            "lesson {lesson}"
        );
    }
}
