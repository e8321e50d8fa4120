//! A term's fourth lab, beside three that are over, against the same lab alone.

use crate::client::Served;
use crate::{classic_bot, common, rush, start, work};

const STUDENTS: usize = 400;
const CONTEST: &str = include_str!("../../../tournaments/classic.toml");

/// Everyone hands in and is graded, on few matches since only what is stored matters here.
fn hold_lab(server: &Served, tokens: &[String], number: usize) {
    let teach = |route, body: &str| server.api(&server.token, route, body);
    teach("PUT /settings", r#"{"keys": {"grading.tank_matches": "10"}}"#).is(200);
    for (team, token) in tokens.iter().enumerate() {
        server.hand_in(token, classic_bot(team, 10 + number)).is(201);
    }
    teach("POST /grading", "{}").is(202);
    server.wait_for("GET /results", |results| results["running"].is_null());
    teach("PUT /release", r#"{"released": true}"#).is(200);
    teach("PUT /settings", r#"{"finished": true}"#).is(200);
}

fn peak_mb(earlier_labs: usize) -> f64 {
    println!("{STUDENTS} students, after {earlier_labs} finished labs");
    let (server, tokens, _folder) = start("classic", STUDENTS);
    for number in 0..earlier_labs {
        hold_lab(&server, &tokens, number);
        server.add_lab(&format!("lab-{}", number + 2), CONTEST);
    }
    rush(&server, &tokens, classic_bot);
    work(&server, &tokens, classic_bot);
    common::peak_mb(server.process.id()).unwrap_or_default()
}

pub fn run() {
    let (alone, in_course) = (peak_mb(0), peak_mb(3));
    println!(
        "peak memory: {in_course:.0} MB against {alone:.0} MB, which is {:.2} times (target: 1.3 or less)",
        in_course / alone
    );
}
