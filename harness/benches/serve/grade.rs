//! The workbench's Grade: alone, and for a whole room at once.

use std::thread::scope;
use std::time::Instant;

use serde_json::json;

use crate::client::Served;
use crate::{Times, common, solutions, start};

const ROOM: usize = 40;
const STRONG_BOT: &str = include_str!("../../../tests/python/bots/timekeeper_port.py");

fn time_verdict(server: &Served, token: &str, (what, code): (&str, &str)) {
    let began = Instant::now();
    let verdict =
        server.api(token, "POST /practice", json!({ "code": code }).to_string()).is(200).json();
    let seconds = began.elapsed().as_secs_f64();
    println!("{what}: {} points after {seconds:.1} s; {}", verdict["points"], verdict["result"][0]);
}

pub fn run() {
    println!("target for a model solution: under 15 s");
    for (contest, code) in solutions::all() {
        let (server, tokens, _folder) = start(contest, 1);
        time_verdict(&server, &tokens[0], (contest, code));
    }
    let (server, tokens, _folder) = start("beacons", ROOM);
    time_verdict(&server, &tokens[0], ("beacons, with a port of timekeeper", STRONG_BOT));

    let (began, counts) = (Instant::now(), Times::default());
    let press = |team: usize| {
        let (token, body) = (&tokens[team], json!({ "code": common::beacons_student(team) }));
        let mut answer =
            server.api(token, "POST /practice?wait=false", body.to_string()).is(202).json();
        while answer["progress"][0]["played"].as_u64().unwrap_or_default() == 0 {
            answer =
                server.api(token, &format!("GET /practice/{}", answer["id"]), "").is(202).json();
        }
    };
    scope(|scope| {
        for team in 0..ROOM {
            let (counts, press) = (&counts, &press);
            scope.spawn(move || counts.take(began, || press(team)));
        }
    });
    counts.show(
        "the first count, for a room that presses Grade at once",
        "target: all under 5,000 ms",
    );
}
