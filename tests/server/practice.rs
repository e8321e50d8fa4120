//! The workbench's Grade.

use super::*;
use crate::support::repo;

const FIVE_TEAMS: &str = "team,member\na,1\nb,2\nc,3\nd,4\ne,5";
/// Its verdict needs a million matches, which is longer than any test waits.
const ENDLESS: &str =
    "[grading]\ntank_matches = 10000000\ntank_win_percent = 0\n[rules.tank]\nmax_ticks = 1";
const IDLE: &str = "import tank\ndef maneuver():\n    pass\n";
const ATLAS_LOOP: &str =
    "import atlas\ndef take_turn():\n    i = 0\n    while i < 10:\n        x = i\n";

impl Lab {
    fn press(&self, token: &str, query: &str, code: &str) -> Answer {
        self.api(token, &format!("POST /practice{query}"), json!({ "code": code }).to_string())
    }

    /// Asks about a grade until the answer is the one wanted.
    fn follow(&self, token: &str, id: &Value, is_ready: impl Fn(&Value) -> bool) -> Value {
        let ask = || self.api(token, &format!("GET /practice/{id}"), "").is(202).json();
        std::iter::repeat_with(ask).take(2_000).find(is_ready).unwrap()
    }

    fn waits_for_no_grade(&self) {
        let is_idle =
            || self.send(&self.token, "GET /class", "").text().contains(" 0 to check or grade");
        let pause = |_: &bool| std::thread::sleep(std::time::Duration::from_millis(50));
        assert!(std::iter::repeat_with(is_idle).inspect(pause).take(2_000).any(|is_idle| is_idle));
    }
}

fn played(answer: &Value) -> u64 {
    answer["progress"][0]["played"].as_u64().unwrap_or_default()
}

#[test]
fn the_model_solution_of_every_shipped_contest_passes() {
    let shipped = std::fs::read_dir(repo("tournaments")).unwrap().map(|file| file.unwrap().path());
    assert_eq!(shipped.filter(|path| path.is_file()).count(), solutions::all().len());
    for (name, code) in solutions::all() {
        let contest = std::fs::read_to_string(repo(&format!("tournaments/{name}.toml"))).unwrap();
        let Some(lab) = Lab::with_python(&contest) else { return };
        let verdict = lab.press(&lab.enrol(TWO_TEAMS)[0], "", code).is(200).json();
        assert_eq!(
            [&verdict["passed"], &verdict["problem"]],
            [&json!(true), &Value::Null],
            "{name}: {verdict}"
        );
    }
}

#[test]
fn it_counts_as_it_plays_and_keeps_what_it_has_played() {
    let Some(lab) = Lab::with_python(ENDLESS) else { return };
    let [red, _, blue] = &lab.enrol(TWO_TEAMS)[..] else { panic!() };
    let id = lab.press(red, "?wait=false", IDLE).is(202).json()["id"].take();
    let first = played(&lab.follow(red, &id, |answer| played(answer) > 0));
    let later = played(&lab.follow(red, &id, |answer| played(answer) > 4 * first));
    lab.api(blue, &format!("GET /practice/{id}"), "").is(409);

    lab.api(red, &format!("DELETE /practice/{id}"), "").is(200);
    lab.send(&lab.token, "GET /class", "").says(" 0 to check or grade");
    let again = lab.press(red, "?wait=false", IDLE).is(202).json();
    assert!(again["id"] == id && played(&again) >= later, "{again}");

    let other = lab.press(red, "?wait=false", &format!("{IDLE}# more")).is(202).json();
    assert_ne!(other["id"], id);
    lab.api(red, &format!("GET /practice/{id}"), "").is(409).says("press Grade again");
}

#[test]
fn it_stops_when_its_caller_has_gone() {
    let Some(lab) = Lab::with_python(ENDLESS) else { return };
    let (red, body) = (&lab.enrol(TWO_TEAMS)[0], json!({ "code": IDLE }).to_string());
    let mut stream = std::net::TcpStream::connect(lab.url.trim_start_matches("http://")).unwrap();
    let head =
        format!("POST /api/v1/practice HTTP/1.1\r\nHost: lab\r\nAuthorization: Bearer {red}");
    let request = format!("{head}\r\nContent-Length: {}\r\n\r\n{body}", body.len());
    std::io::Write::write_all(&mut stream, request.as_bytes()).unwrap();
    while !lab.send(&lab.token, "GET /class", "").text().contains(" 1 to check or grade") {
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    drop(stream);
    lab.waits_for_no_grade();
}

#[test]
fn endless_loops_are_told_their_line_and_delay_nobody() {
    // With that fuel, no match of a loop ends before the server is killed.
    let contest = "game = 'atlas'\nmatches = 2\n[rules.atlas]\nfuel = 1000000000000";
    let Some(lab) = Lab::with_python(contest) else { return };
    let tokens = lab.enrol(FIVE_TEAMS);
    for token in &tokens[1..] {
        let id = lab.press(token, "?wait=false", ATLAS_LOOP).is(202).json()["id"].take();
        let problem =
            lab.follow(token, &id, |answer| answer["problem"].is_object())["problem"].take();
        assert!(problem["line"] == 4 || problem["line"] == 5, "{problem}");
    }
    assert_eq!(lab.press(&tokens[0], "", solutions::all()[4].1).is(200).json()["passed"], true);
}

#[test]
fn a_loop_gets_its_verdict_and_its_line_after_a_few_matches() {
    let tank = ATLAS_LOOP.replace("atlas", "tank").replace("take_turn", "maneuver");
    let snark = ATLAS_LOOP.replace("atlas", "snark").replace("take_turn", "hunt");
    for (contest, code, result) in [
        ("game = 'atlas'\n[rules.atlas]\nfuel = 300000000", ATLAS_LOOP, "Won 0 of 2 matches"),
        ("game = 'snark'", &snark, "in 0 of 10 cells"),
        ("[rules.tank]\nstuck_ticks = 0", &tank, "Passing takes 750 wins of 1,000"),
    ] {
        let Some(lab) = Lab::with_python(contest) else { return };
        let answer =
            lab.press(&lab.enrol(TWO_TEAMS)[0], "", code).is(200).says(result).says("left out");
        let verdict = answer.json();
        let line = &verdict["problem"]["line"];
        assert!(verdict["passed"] == false && (line == 4 || line == 5), "{verdict}");
    }
}
