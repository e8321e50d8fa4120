//! The workbench's debugger, lessons, sparring and examples, and what its pages tell a student.

use tank_core::languages;
use tank_games::Language;

use super::*;
use crate::support::repo;

const BEACONS: &str = "matches = 2\n[rules.tank]\npreset = 'beacons'";
const IDLE: &str = "import tank\ndef maneuver():\n    mine = tank.tick()\n    tank.fire()\n";

fn page(name: &str) -> String {
    std::fs::read_to_string(repo(&format!("docs/{name}.md"))).unwrap()
}

fn programs(page: &str) -> Vec<String> {
    let blocks = page.split("```python\n").skip(1).filter_map(|rest| rest.split("```").next());
    blocks.filter(|code| code.contains("import ")).map(Into::into).collect()
}

impl Lab {
    pub(super) fn ask(&self, token: &str, route: &str, body: Value) -> Value {
        self.api(token, route, body.to_string()).is(200).json()
    }

    pub(super) fn is_done(&self, token: &str, lesson: usize, code: &str) -> bool {
        let mut answer = json!({ "count": { "played": 0, "reached": 0 }, "done": null });
        while answer.get("done") == Some(&Value::Null) {
            answer = self.ask(
                token,
                &format!("POST /lessons/{lesson}/check"),
                json!({ "code": code, "count": answer["count"] }),
            );
        }
        answer["done"] == true
    }
}

#[test]
fn each_lessons_check_fails_the_step_before_it_and_passes_its_own_solution() {
    let solved = programs(&page("instructors/solution"));
    let best_place =
        |code: &str| code.replace("random.choice(places)", "max(places, key=atlas.points)");
    for (name, contest, game, solutions) in [
        ("tutorial", "", Game::Tank, solved[..1].to_vec()),
        ("tutorial-beacons", BEACONS, Game::Tank, solved[1..3].to_vec()),
        ("tutorial-snark", "game = 'snark'", Game::Snark, solved[3..].to_vec()),
        (
            "tutorial-atlas",
            "game = 'atlas'\nmatches = 2",
            Game::Atlas,
            vec![best_place(&programs(&page("students/tutorial-atlas"))[0])],
        ),
    ] {
        let (text, reader, has_beacons) = (
            page(&format!("students/{name}")),
            languages::reader(Language::Python),
            contest == BEACONS,
        );
        assert!(reader.tutorial(game, has_beacons) == text, "run scripts/copy-lessons.sh");
        let Some(lab) = Lab::with_python(contest) else { return };
        let red = &lab.enrol(TWO_TEAMS)[0];
        let starter = reader.starter(game, has_beacons);
        let broken = starter.replace(") -> None:\n", ") -> None:\n    1 / 0\n");
        let steps = [vec![broken, starter.into()], programs(&text), solutions].concat();
        let shown = lab.page(red, "/workbench").is(200).text();
        assert_eq!(shown.matches("class=\"lesson\"").count(), steps.len() - 1, "{name}");
        for command in ["new", "match", "grade", "compare", "check", "debug", "submit"] {
            assert!(
                !shown.contains(&format!("harness {command} ")),
                "{name} sends a student to a terminal"
            );
        }
        for (lesson, [before, own]) in (1..).zip(steps.array_windows()) {
            assert_eq!(
                [before, own].map(|code| lab.is_done(red, lesson, code)),
                [false, true],
                "lesson {lesson} of {name}"
            );
        }
        lab.api(red, "POST /lessons/9/check", json!({ "code": starter }).to_string()).is(400);
    }
}

#[test]
fn the_debugger_repeats_a_run_or_a_loss_on_the_ladder_and_shows_nothing_of_the_opponent() {
    const RIVAL: &str = "import tank\ndef maneuver():\n    blues_secret = tank.tick()\n    1 / (9 - blues_secret)\n";
    let Some(lab) = Lab::with_python(CONTEST) else { return };
    let [red, _, blue] = &lab.enrol_named(TWO_TEAMS)[..] else { panic!() };
    lab.hand_in(red, IDLE).is(201);
    lab.hand_in(blue, RIVAL).is(201);
    lab.finished_ladder();
    let found = lab.ask(red, "GET /ladder/match?opponent=blue&match=1", json!({}));
    lab.hand_in(blue, RIVAL.replace('9', "5")).is(201);

    let mut run = found["match"].clone();
    run["code"] = found["code"].clone();
    let ran = lab.ask(red, "POST /runs", run);
    assert_eq!([&ran["match"], &ran["files"][0]["text"]], [&found["match"], &json!(IDLE)]);
    let debug = |query: Value| {
        let mut body = json!({ "code": found["code"], "match": found["match"] });
        body.as_object_mut().unwrap().extend(query.as_object().unwrap().clone());
        lab.api(red, "POST /debug", body.to_string())
    };
    let (of_tick, of_line) = (
        debug(json!({ "tick": 9 })).is(200).json(),
        debug(json!({ "line": { "file": "bot.py", "line": 4 } })).is(200).json(),
    );
    assert_eq!(of_tick["totals"], json!({ "9": 2 }));
    assert_eq!(of_line["steps"].as_array().unwrap().len(), 9);
    for answer in [ran, of_tick, of_line] {
        assert!(!answer.to_string().contains("blues_secret"), "{answer}");
    }
    debug(json!({})).is(400).says("either");
    let own = lab.ask(blue, "POST /runs", json!({ "code": RIVAL, "opponent": "sitter" }));
    assert_eq!(own["problem"]["variables"], json!({ "blues_secret": "9" }));
}

#[test]
fn sparring_gives_matches_that_a_run_repeats_and_every_example_has_its_source() {
    for (contest, opponent, matches) in [
        (CONTEST, json!("hunter"), 40),
        (BEACONS, json!("seeker"), 40),
        ("game = 'snark'", Value::Null, 100),
    ] {
        let Some(lab) = Lab::with_python(contest) else { return };
        let red = &lab.enrol_named(TWO_TEAMS)[0];
        let code = lab.ask(red, "GET /draft", json!({}))["text"].take();
        let sparred = lab.ask(
            red,
            "POST /spar",
            json!({ "code": code, "opponent": opponent, "first": matches - 3 }),
        );
        assert_eq!(sparred["matches"], matches);
        let mut lost =
            sparred["results"].as_array().unwrap().iter().find(|own| own["points"] == 0.0).unwrap()
                ["match"]
                .clone();
        lost["code"] = code;
        let result = lab.ask(red, "POST /runs", lost)["result"].to_string();
        assert!(
            result.contains(
                &opponent.as_str().map_or(") wins".into(), |name| format!("{name} wins"))
            ),
            "{result}"
        );

        let page = lab.page(red, "/workbench").text();
        let names = Vec::from_iter(
            page.split("data-example=\"").skip(1).filter_map(|rest| rest.split('"').next()),
        );
        assert!(names.len() >= 3);
        for name in names {
            let source =
                lab.ask(red, &format!("GET /examples/{name}"), json!({}))["files"][0].take();
            assert!(
                source["path"].as_str().unwrap().starts_with(name)
                    && source["text"].as_str().unwrap().len() > 80
            );
        }
        lab.api(red, "GET /examples/strategist", "").is(404);
    }
}

#[test]
fn a_team_is_told_which_version_counts_what_lateness_costs_and_whether_its_draft_differs() {
    let Some(lab) = Lab::with_python(&format!("{CONTEST}\n[late]\npenalty_percent = 10")) else {
        return;
    };
    let [red, _, blue] = &lab.enrol(TWO_TEAMS)[..] else { panic!() };
    let told = |token| lab.api(token, "GET /draft", "").is(200);
    let set_deadline = |time: &str| {
        lab.teach("PUT /deadline", json!({ "time": time, "zone": "Europe/Paris" })).is(200)
    };
    set_deadline("2999-01-01T10:00");
    told(red).says("Nothing is handed in yet.").says("Due 1 Jan 2999, 10:00 CET.");
    lab.hand_in(red, IDLE).is(201);
    told(red).says("Version 1 is the one that is graded.").says("draft is older than version 1");
    let ask = |text: &str| lab.api(red, "POST /submissions?filename=bot.py&ask=true", text);
    let starter = told(red).json()["text"].as_str().unwrap().to_owned();
    assert_eq!(ask(&starter).is(200).json(), json!({ "submitted": false, "newer": 1 }));
    lab.api(red, "PUT /draft", json!({ "text": IDLE, "revision": 0 }).to_string())
        .says("the same as version 1.");
    let edited = format!("{IDLE}# edited");
    lab.api(red, "PUT /draft", json!({ "text": edited, "revision": 1 }).to_string())
        .says("changes that are not handed in");
    ask(&edited).is(201);

    set_deadline("2001-01-01T10:00");
    lab.hand_in(blue, IDLE).is(201);
    lab.hand_in(blue, format!("{IDLE}# more")).is(201);
    for page in ["/versions", "/workbench"] {
        lab.page(blue, page)
            .says("Version 2 is the one that is graded. It is late")
            .says("Late work loses 10% of its points.");
    }
    assert_eq!(lab.api(blue, "POST /submissions/1/restore", "").is(201).json()["restored"], 1);
}

#[test]
fn the_rules_have_the_whole_rubric_and_fuel() {
    let contest = "[rubric]\nadmitted = 15\n[[rubric.challenges]]\nopponent = 'hunter'\npoints = 7\npercent = 40\nmatches = 50";
    let lab = Lab::start(contest);
    let page = lab.page(&lab.enrol(TWO_TEAMS)[0], "/guide").is(200);
    for words in [
        "15 points</b> if you hand in",
        "win 750 of 1,000",
        "7 points</b> if you defeat the hunter tank: win 20 of 50",
        "10, 6, 3 points",
        "A tick has 100,000",
    ] {
        assert!(page.text().contains(words), "{words}");
    }
}
